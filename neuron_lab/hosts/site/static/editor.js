// CodeMirror, set up for a few lines of Python. The build bundles it with its packages.
import { indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { indentUnit, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { keymap } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { EditorView, basicSetup } from "codemirror";

export function mountEditor(parent, { code, label, changed, run }) {
  const extensions = [
    keymap.of([{ key: "Mod-Enter", run: () => Boolean(run() ?? true) }, indentWithTab]),
    basicSetup,
    python(),
    indentUnit.of("    "),
    syntaxHighlighting(classHighlighter),
    lintGutter(),
    EditorView.contentAttributes.of({ "aria-label": label }),
    EditorView.updateListener.of((update) => update.docChanged && changed(update.state.doc.toString())),
  ];
  const view = new EditorView({ parent, doc: code, extensions });
  return {
    get code() {
      return view.state.doc.toString();
    },
    set code(insert) {
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
    },
    // With no line, the mark is taken away.
    mark(line, message) {
      const { from, to } = view.state.doc.line(Math.min(line || 1, view.state.doc.lines));
      view.dispatch(setDiagnostics(view.state, line ? [{ from, to, severity: "error", message }] : []));
    },
    close: () => view.destroy(),
  };
}
