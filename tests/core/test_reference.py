import doctest
from pathlib import Path

import pytest

import nncore

FOLDER = Path(nncore.__file__).parent
REFERENCE = FOLDER.parent / "docs" / "nncore.md"


@pytest.mark.parametrize("page", [REFERENCE, Path(__file__).with_name("first-examples.txt")])
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, attempted = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert failed == 0
    assert attempted > 15


def test_the_reference_names_every_module():
    text = REFERENCE.read_text(encoding="utf-8").partition("## Modules")[2]
    assert [p.stem for p in FOLDER.glob("[a-z]*.py") if f"`{p.stem}`" not in text] == []
