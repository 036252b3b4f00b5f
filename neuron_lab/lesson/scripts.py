"""A standalone script: a lesson's few lines, under the definitions that they use."""

import ast
import io
import zipfile
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

import nncore
from neuron_lab.lesson.parts import Script
from neuron_lab.lesson.state import Download
from neuron_lab.paths import APP_FOLDER, PACKAGE

PRELUDE = {"np": "import numpy as np", "plt": "import matplotlib.pyplot as plt"}


class Definition(NamedTuple):
    source: str
    needs: tuple[str, ...]
    is_import: bool = False


def standalone(script: Script, lesson: str) -> str:
    """The whole script. It needs NumPy and Matplotlib, and nothing of ours."""
    tree = ast.parse(script.body)
    known, seen, used = (
        _definitions(lesson, script.textbook),
        _assigned(tree),
        list[Definition](),
    )

    def add(name: str) -> None:
        if name in known and name not in seen:
            seen.add(name)
            for need in known[name].needs:
                add(need)
            if known[name] not in used:
                used.append(known[name])

    for name in _names(tree):
        add(name)
    imports = "\n".join(sorted((d.source for d in used if d.is_import), reverse=True))
    # Annotations then stay unevaluated, so the order of definitions cannot matter to them.
    head = imports if script.textbook else f"from __future__ import annotations\n\n{imports}"
    blocks = [head, *(d.source for d in used if not d.is_import), script.body.strip()]
    return "\n\n\n".join(blocks) + "\n"


def script_download(script: Script, lesson: str, name: str) -> Download:
    source = standalone(script, lesson).encode()
    if not script.files:
        return Download(f"{name}.py", "text/x-python", source)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for filename, content in {f"{name}.py": source, **script.files}.items():
            archive.writestr(filename, content)
    return Download(f"{name}.zip", "application/zip", packed.getvalue())


def literal(value: Any) -> str:
    """A number, text or array as Python source, exactly. A user's text stays a string."""
    return repr(value.tolist() if isinstance(value, np.ndarray | np.generic) else value)


@cache
def _definitions(lesson: str, textbook: bool) -> dict[str, Definition]:
    """Every top-level name of nncore and of the lesson's maths.py, or of its textbook code."""
    found = {name: Definition(source, (), is_import=True) for name, source in PRELUDE.items()}
    core = sorted(Path(nncore.__file__).parent.glob("[!_]*.py"))
    own = (APP_FOLDER / "pages" / lesson).glob("maths.py")
    plain = [PACKAGE / "textbook/basics.py", *PACKAGE.glob(f"textbook/{lesson}.py")]
    for path in plain if textbook else [*core, *own]:
        source = path.read_text(encoding="utf-8")
        lines = source.splitlines()
        for node in ast.parse(source).body:
            if isinstance(node, ast.Import | ast.ImportFrom):
                found |= _outside_imports(node)
                continue
            first = min(n.lineno for n in [node, *getattr(node, "decorator_list", [])])
            definition = Definition("\n".join(lines[first - 1 : node.end_lineno]), _names(node))
            for name in _assigned(ast.Module([node], [])):
                if found.setdefault(name, definition) != definition:
                    raise NameError(f"{name} is defined twice")
    return found


def _outside_imports(node: ast.Import | ast.ImportFrom) -> dict[str, Definition]:
    module = getattr(node, "module", "")
    if module.startswith(("nncore", "neuron_lab")):
        return {}
    start = f"from {module} import" if module else "import"
    return {
        alias.asname or alias.name: Definition(f"{start} {ast.unparse(alias)}", (), is_import=True)
        for alias in node.names
    }


def _names(node: ast.AST) -> tuple[str, ...]:
    """The names that the code reads, apart from a function's own variables."""
    inside = list(ast.walk(node))
    names = [n for n in inside if isinstance(n, ast.Name)]
    local = {n.arg for n in inside if isinstance(n, ast.arg)}
    local |= {n.id for n in names if isinstance(n.ctx, ast.Store)}
    hidden = local if isinstance(node, ast.FunctionDef) else set()
    return tuple(dict.fromkeys(n.id for n in names if n.id not in hidden))


def _assigned(module: ast.Module) -> set[str]:
    names = set()
    for node in module.body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.add(node.name)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                inside = (n for n in ast.walk(target) if isinstance(n, ast.Name))
                names |= {n.id for n in inside if isinstance(n.ctx, ast.Store)}
    return names
