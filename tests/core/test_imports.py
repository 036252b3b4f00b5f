import ast
import sys
from pathlib import Path

import pytest

import nncore


@pytest.mark.parametrize(
    "path", sorted(Path(nncore.__file__).parent.rglob("*.py")), ids=lambda p: p.name
)
def test_the_core_imports_only_numpy_and_the_standard_library(path: Path) -> None:
    nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
    modules = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    modules += [node.module or "nncore" for node in nodes if isinstance(node, ast.ImportFrom)]
    packages = {module.partition(".")[0] for module in modules}
    assert packages - sys.stdlib_module_names <= {"numpy", "nncore"}
