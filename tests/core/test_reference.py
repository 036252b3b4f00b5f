import doctest
from pathlib import Path

import nncore

FOLDER = Path(nncore.__file__).parent
REFERENCE = FOLDER.parent / "docs" / "nncore.md"


def test_the_examples_in_the_reference_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, attempted = doctest.testfile(str(REFERENCE), module_relative=False, encoding="utf-8")
    assert failed == 0
    assert attempted > 15


def test_the_reference_names_every_module():
    text = REFERENCE.read_text(encoding="utf-8").partition("## Modules")[2]
    assert [p.stem for p in FOLDER.glob("[a-z]*.py") if f"`{p.stem}`" not in text] == []
