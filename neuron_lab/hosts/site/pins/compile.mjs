// node compile.mjs FOLDER keep|drop: compiles a folder for Pyodide, and keeps or drops its source.
import { pathToFileURL } from "node:url";

const [, , folder, source] = process.argv;
const { loadPyodide } = await import(pathToFileURL("node_modules/pyodide/pyodide.mjs"));
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/files", folder);
pyodide.runPython(`
from pathlib import Path
from py_compile import PycInvalidationMode, compile

drop = "${source}" == "drop"
for path in list(Path("/files").rglob("*.py")):
    name, target = str(path.relative_to("/files")), f"{path}c" if drop else None
    compile(path, target, name, True, 2 * drop, PycInvalidationMode.UNCHECKED_HASH)
    if drop:
        path.unlink()
`);
