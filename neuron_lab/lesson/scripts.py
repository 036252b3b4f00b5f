"""A standalone script: a lesson's few lines, under the definitions that they use."""

import ast
import io
import zipfile
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from neuron_lab.lesson.parts import Script
from neuron_lab.lesson.state import Download
from neuron_lab.paths import PACKAGE

PRELUDE = {"np": "import numpy as np", "plt": "import matplotlib.pyplot as plt"}


class Definition(NamedTuple):
    source: str
    needs: tuple[str, ...]
    is_import: bool = False


def standalone(script: Script, lesson: str) -> str:
    """The whole script. It needs NumPy and Matplotlib, and nothing of ours."""
    tree = ast.parse(script.body)
    known, seen, used = _definitions(lesson), _assigned(tree), list[Definition]()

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
    blocks = [imports, *(d.source for d in used if not d.is_import), script.body.strip()]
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
def _definitions(lesson: str) -> dict[str, Definition]:
    """Every top-level name of the textbook code that the lesson may use."""
    found = {name: Definition(source, (), is_import=True) for name, source in PRELUDE.items()}
    for path in [PACKAGE / "textbook/basics.py", *PACKAGE.glob(f"textbook/{lesson}.py")]:
        source = path.read_text(encoding="utf-8")
        lines = source.splitlines()
        for node in ast.parse(source).body:
            definition = Definition(
                "\n".join(lines[node.lineno - 1 : node.end_lineno]), _names(node)
            )
            for name in _assigned(ast.Module([node], [])):
                if found.setdefault(name, definition) != definition:
                    raise NameError(f"{name} is defined twice")
    return found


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
