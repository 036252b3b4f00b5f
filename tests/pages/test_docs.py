"""The docs: their links open, and their examples do what they say."""

import re
import shutil
import subprocess
import sys

import pytest

from neuron_lab.paths import APP_FOLDER
from tests.learner import Learner
from tests.pages.playing import opened, results, trained

DOCS = APP_FOLDER / "docs"
PAGES = [path.read_text(encoding="utf-8") for path in sorted(DOCS.glob("*.md"))]


@pytest.mark.parametrize(("lesson", "link"), re.findall(r"`/(\w+)\?([^`]+)`", "".join(PAGES)))
def test_every_link_in_the_docs_opens_whole(lesson, link):
    assert Learner(lesson, link).notice == ""


@pytest.mark.parametrize(
    "page", [APP_FOLDER / "README.md", *sorted(DOCS.glob("*.md"))], ids=lambda path: path.name
)
def test_every_file_that_a_page_links_to_is_there(page):
    targets = re.findall(r"\]\((?!http|#)([\w./-]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_xor_is_learnt_only_with_a_hidden_layer():
    assert results(trained(opened("data=xor&hidden="), 200))[1].accuracy < 0.8
    assert results(trained(opened("data=xor&hidden=2&rate=0.1"), 200))[1].accuracy == 1


def test_so_is_the_table():
    learner = opened("scene=data&hidden=")
    learner.upload("table_upload", (DOCS / "growing.csv").read_bytes())
    assert results(trained(learner, 200))[1].accuracy < 0.8
    assert results(trained(learner.do("change_layers", by=1), 400))[1].accuracy == 1


def test_the_example_lesson_passes_the_tests_that_its_page_names(tmp_path):
    page = (DOCS / "adding-a-lesson.md").read_text(encoding="utf-8")
    lesson, info, english, chinese, words, commands = re.findall(r"```\w+\n(.*?)```", page, re.S)
    for folder in "nncore", "neuron_lab", "pages", "assets", "scripts", "tests":
        shutil.copytree(APP_FOLDER / folder, tmp_path / folder)
    shutil.copy(APP_FOLDER / "pyproject.toml", tmp_path)
    course = (tmp_path / "neuron_lab/lesson/course.py").read_text(encoding="utf-8")
    files = {
        "pages/slope.py": lesson,
        "neuron_lab/lesson/course.py": course.replace('LessonInfo("xor', f'{info}LessonInfo("xor'),
        "assets/en/slope.md": english,
        "assets/zh/slope.md": chinese,
        "slope.json": words,
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    for command in commands.splitlines():
        arguments = [sys.executable, *command.split()[1:]]
        done = subprocess.run(arguments, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
    assert int(re.search(r"(\d+) passed", done.stdout)[1]) > 15
