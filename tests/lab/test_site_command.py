"""`neuron-lab site` says plainly what is wrong, and touches nothing of the user's."""

import pytest

from neuron_lab.hosts.site import build, runtime


def test_a_folder_with_other_files_is_left_alone(tmp_path):
    (tmp_path / "notes.txt").write_text("mine", encoding="utf-8")
    with pytest.raises(SystemExit, match="holds other files"):
        build.main([str(tmp_path)])
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]


def test_a_missing_npm_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(runtime, "runtime_folder", lambda: tmp_path / "cache")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SystemExit, match=r"npm is missing\. Install Node"):
        build.main([str(tmp_path / "site")])
    assert list(tmp_path.iterdir()) == []
