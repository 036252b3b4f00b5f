import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    // Later syntax is beyond the oldest browsers that the README names.
    languageOptions: { ecmaVersion: 2024, globals: globals.browser },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
  { files: ["**/*.mjs"], languageOptions: { globals: globals.node } },
  {
    // It must run in a browser of any age, to say that the browser is too old.
    files: ["neuron_lab/classroom/arrival.js"],
    languageOptions: { ecmaVersion: 5, sourceType: "script", globals: globals.es2015 },
    rules: { "no-var": "off" },
  },
];
