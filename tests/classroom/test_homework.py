"""From a student's ID to the gradebook."""

import json
import zipfile

import pytest

from neuron_lab.classroom.grading import main
from neuron_lab.classroom.hand_ins import read_class_list
from neuron_lab.guide.handouts import for_students
from pages import load_lesson
from tests.classroom.tabs import HOMEWORK, Tab, sheets


def start(student, name="Ann", sheet=HOMEWORK, lang="en"):
    tab = Tab("classroom", f"lang={lang}").open_file(sheet)
    return tab.do("give_id", value=student).do("give_name", value=name).do("begin")


def to_cover(tab):
    return tab.go("classroom", f"scene=shelf&handout={tab.settings.handout}")


def hand_in(student, name="Ann", slip=False, **others):
    tab = start(student, name, **others).do("predict", choice=2).do("go_to_step", step=2)
    tab.do(
        "calculate", value=next(iter(tab.problem.slips.values())) if slip else tab.problem.answer
    )
    tab.do("go_to_step", step=3).set(b=-0.2).do("go_to_step", step=5).do("calculate", value="0,5")
    return to_cover(tab).do("hand_in").file


@pytest.fixture
def grade(tmp_path, capsys):
    def run(files, *options, sheet=HOMEWORK, place="in"):
        (tmp_path / "in").mkdir(exist_ok=True)
        (tmp_path / "sheet.md").write_text(sheet, encoding="utf-8")
        for name, content in files:
            (tmp_path / "in" / name).write_bytes(content)
        paths = tmp_path / place, "--sheet", tmp_path / "sheet.md", "--out", tmp_path / "book"
        main([*map(str, paths), *options], load_lesson)
        return sheets((tmp_path / "book.xlsx").read_bytes())

    return run


def test_numbers_follow_from_the_id_alone():
    def numbers(student, **others):
        return start(student, **others).do("go_to_step", step=2).settings.line

    assert numbers("s007") == numbers(" Ｓ００７ ", lang="zh", name="Bo")
    assert len({numbers(str(student)) for student in range(6)}) > 3


def test_nothing_is_marked_or_shown_on_the_page():
    tab = start("1").do("predict", choice=2)
    assert "data-right" not in tab.html and "Your answer is in" in tab.text
    tab.do("go_to_step", step=2).do("calculate", value=tab.problem.answer).do("show_me")
    assert "data-right" not in tab.html and "covered" in tab.reply["classes"]


def test_answers_outlast_a_reload_and_a_second_tab():
    tab = start("1").do("predict", choice=1)
    other = Tab("perceptron", tab.link, browser=tab.browser)
    assert other.settings.guide_answer == "1"
    other.do("go_to_step", step=2).do("calculate", value=7)
    tab.reload().do("predict", choice=3)
    to_cover(tab).do("forget_answers").undo()
    assert json.loads(tab.do("hand_in").file[1])["answers"] == {"1": "3", "2": "7"}


def test_a_link_to_a_question_asks_for_the_id_first():
    tab = Tab("classroom").open_file(HOMEWORK)
    assert tab.go("perceptron", f"handout={tab.settings.handout}&guide=2").name == "classroom"
    assert "student ID" in tab.do("hand_in").notice


def test_the_gradebook_has_marks_and_slips(grade):
    files = [
        hand_in("007", "张三", lang="zh"),
        hand_in("008", "=1+1", slip=True, sheet=for_students(HOMEWORK)),
    ]
    assert [name for name, _content in files] == ["007-张三-Gates.json", "008-1-1-Gates.json"]
    book = grade(files)
    assert [row[:8] for row in book["Marks"][1:]] == [
        ["007", "张三", 4, 1, 1, 1, "", 1],
        ["008", "=1+1", 3, 1, 0, 1, "", 1],
    ]
    (slip,) = (row for row in book["Slips"] if row[1].startswith("Wrong"))
    assert (slip[0], "bias" in slip[1], *slip[2:]) == ("2. Sum", True, 1, 50)


def test_a_stored_score_or_a_changed_id_earns_nothing(grade):
    honest = json.loads(hand_in("1")[1])
    made_up = {"1": "99", "2": "print(1)", "3": "1", "4": "__import__('os'),0,0", "5": "nan"}
    files = [honest | {"id": "2"}, honest | {"id": "3", "answers": made_up, "score": 5}]
    marks = grade((f"{n}.json", json.dumps(file).encode()) for n, file in enumerate(files))["Marks"]
    assert [row[2:8] for row in marks[1:]] == [[3, 1, 0, 1, "", 1], [0, 0, 0, 0, 0, 0]]


def test_trouble_is_named_and_marking_goes_on(grade, tmp_path):
    early, late = hand_in("01", slip=True)[1], hand_in("01")[1]
    files = {
        "early.json": early,
        "late.json": late,
        "notepad.txt": hand_in("02")[1].decode().encode("utf-16"),
        "cut.json": late[:50],
        "deep.json": b"[" * 100_000,
        "huge.json": b" " * 500_000,
        "no-id.json": json.dumps(json.loads(late) | {"id": " "}).encode(),
        "other.json": json.dumps(json.loads(late) | {"handout": "x"}).encode(),
        "bad.zip": b"PK",
        ".DS_Store": b"",
    }
    (tmp_path / "list.csv").write_bytes("名单\n姓名;学号\n甲;1\n\n乙;2\n丙;3\n".encode("gb18030"))
    book = grade(files.items(), "--class-list", str(tmp_path / "list.csv"))
    assert [(row[0], row[2]) for row in book["Marks"][1:]] == [("01", 4), ("02", 4)]
    causes = {
        "early.json": "duplicate of late.json",
        "cut.json": "damaged",
        "deep.json": "damaged",
        "huge.json": "too large",
        "no-id.json": "no student ID",
        "other.json": "another sheet",
        "bad.zip": "zip is damaged",
        "3": "No file",
    }
    problems = dict(book["Problems"][1:])
    assert problems.keys() == causes.keys()
    assert all(cause in problems[name] for name, cause in causes.items())


def test_a_zip_is_marked_and_no_gradebook_is_replaced(grade, tmp_path):
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.writestr("week 1/张三.json", hand_in("1")[1])
    first = grade([], "--lang", "zh", place="all.zip")
    assert first["成绩"][1][2] == 4
    assert grade([], place="all.zip") == first and (tmp_path / "book-2.xlsx").exists()


def test_the_students_copy_cannot_mark(grade):
    with pytest.raises(SystemExit, match="Give your own copy"):
        grade([hand_in("1")], sheet=for_students(HOMEWORK))


def test_two_sheets_from_one_template_are_not_confused(grade):
    next_week = HOMEWORK.replace("1 / 2", "2 / 4")
    book = grade([hand_in("1"), hand_in("2", sheet=next_week)], sheet=HOMEWORK.replace("0.5", "2"))
    assert [(row[0], row[2]) for row in book["Marks"][1:]] == [("1", 3)]
    assert "another sheet" in book["Problems"][1][1]


def test_zips_in_a_zip_are_marked(grade, tmp_path):
    with zipfile.ZipFile(tmp_path / "own.zip", "w") as own:
        own.writestr(*hand_in("1"))
    with zipfile.ZipFile(tmp_path / "all.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(tmp_path / "own.zip", "Ann/own.ZIP")
    assert grade([], place="all.zip")["Marks"][1][2] == 4


@pytest.mark.parametrize("ids", [("002", "003", "004"), ("2", "3", "4")])
def test_row_numbers_are_not_taken_for_ids(tmp_path, ids):
    rows = (f"{number},{student}\n" for number, student in enumerate(ids, start=1))
    (tmp_path / "list.csv").write_text("No,ID\n" + "".join(rows), encoding="utf-8")
    assert read_class_list(tmp_path / "list.csv", {"002"}) == ["002", *ids[1:]]
