"""Opening, presenting and making a lecture."""

import re

import pytest

from neuron_lab.guide.handouts import for_students, minutes_of, read_handout
from neuron_lab.paths import APP_FOLDER
from pages import load_lesson
from tests.classroom.tabs import HOMEWORK, LECTURE, Tab

STEP = "## One\nlink: /perceptron?scene=decide\n\n"


def begin(text):
    tab = Tab("classroom").open_file(text)
    assert not tab.notice
    return tab.go("perceptron", f"handout={tab.settings.handout}&guide=1&present=1")


def test_a_clicker_walks_across_lessons_and_back():
    tab, places = begin(LECTURE), []
    for by in [1] * 6 + [-1]:
        tab.do("turn", by=by).wait()
        places.append((tab.name, tab.settings.guide))
    assert places == [("perceptron", n) for n in (2, 2, 3, 3)] + [("xor", 4)] * 2 + [places[2]]
    assert tab.settings.present and not any(tab.progress.values())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_a_file_from_another_editor_reads_the_same(encoding):
    text = LECTURE.replace("My own words.", "这一讲从一个神经元开始，再说明它为什么做不了异或。")
    tab = Tab("classroom", "lang=zh").open_file(text.replace("\n", "\r\n").encode(encoding))
    assert tab.state.handout.text == text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Only words.", "there is no step"),
        (STEP.replace("/perceptron", "/nowhere"), "Line 2 of the guide: begin the link"),
        (STEP.replace("scene=decide", "guide=40"), "steps 1 to 12"),
        (STEP.replace("\n\n", "\nminutes: soon\n"), "Line 3 of the guide: “minutes:” needs"),
        (STEP.replace("\n\n", "\nstart: take_code\n"), "“take_code” is unknown"),
        (STEP + "### Write\nfunction: AND\n", "Predict, Do, Calculate or Code"),
        (STEP + "### Calculate\nanswer: __import__('os')\n", "needs a number"),
        (STEP.replace("scene=decide", "handout=lecture-1&guide=7"), "Use Add to lecture"),
        ("## Only words\n", "“link:” is missing"),
        (STEP * 81, "the limit is 80 steps"),
        (STEP + "words\n" * 10_000, "at most 50 kB"),
    ],
    ids=range(11),
)
def test_a_bad_file_is_refused_with_its_cause(text, cause):
    tab = Tab("classroom").open_file(text)
    assert cause in tab.notice and not tab.browser.classwork


@pytest.mark.parametrize(
    "words",
    [
        "<script>alert(1)</script> <img src=//a.example/x>",
        "![x](http://a.example/x) [y](javascript:alert(1)) <http://a.example>",
        r"$\text{<img src=x>}$ $\href{http://a.example}{x}$ $\style{background:url(//a.example)}{x}$",
        r"$\color{red;background:url(//a.example)}{x}$ $\def\a{\a\a}\a$ $\frac{$",
    ],
)
def test_a_lectures_words_stay_text(words):
    question = f"### Predict\n\n{words}\n\n- [x] {words}\n  {words}\n- [ ] No\n"
    tab = begin(
        f"# {words}\n## {words}\nlink: /perceptron\nnotes: {words}\n\n{words}\n\n{question}"
    )
    step = tab.do("predict", choice=0).html
    cover = tab.go("classroom", f"scene=shelf&handout={tab.settings.handout}").set(notes=True).html
    for element in re.findall("<[^>]*>", re.sub(r"'[^']*'", "", step + cover)):
        assert not re.search(r'^<(script|img)|(href|src|style)="[^"]*(example|alert)', element)


def test_a_lecture_is_made_reordered_and_saved():
    tab = Tab("perceptron", "scene=decide&b=-0.3").do("add_to_lecture").do("add_to_lecture")
    tab.go("xor", "guide=2").do("add_to_lecture").go("classroom", "scene=draft")
    first, second = sorted(tab.state.classwork.draft, key=tab.state.classwork.draft.get)
    tab.do("retitle", value="Week 1").do("add_question", key=first).do("move", key=second, by=-1)
    tab.do("empty_draft").undo()
    name, content = tab.do("save_draft").file
    steps = read_handout(content.decode(), "en", load_lesson).steps
    assert (name, [step.lesson for step in steps]) == ("Week-1.md", ["xor", "perceptron"])
    assert "b=-0.3" in steps[1].keys["link"] and len(steps[1].question.choices) == 2


def test_the_students_copy_has_no_key_and_answers_the_same_sheet():
    text = HOMEWORK + LECTURE.partition("\n")[2]
    copy = for_students(text)
    assert not re.search(r"\[x\]|0\.5|Whisper|each hidden neuron", copy)
    own, theirs = (read_handout(each, "en", load_lesson) for each in (text, copy))
    assert own.fingerprint == theirs.fingerprint


def test_the_examples_in_the_docs_open():
    page = (APP_FOLDER / "docs" / "handouts.md").read_text(encoding="utf-8")
    examples = re.findall(r"```markdown\n(.*?)```", page, re.DOTALL)
    assert [read_handout(text, "en", load_lesson).is_homework for text in examples] == [False, True]


def test_a_blank_may_have_the_name_of_a_term():
    tab = Tab("classroom").open_file("## One\nlink: /perceptron?gate=or\n\nIt is {{gate}}.")
    assert "{{" not in tab.go("perceptron", f"handout={tab.settings.handout}&guide=1").text


@pytest.mark.parametrize(
    ("clean", "by_hand"),
    [
        ("notes: Whisper this.", "Notes：Whisper this."),
        ("notes: Whisper this.", "\nnotes: Whisper\nthis."),
        ("notes: Whisper this.\n\nMy own words.", "\nMy own words.\nnotes: Whisper this."),
        (
            "## Elsewhere\nlink: /xor?scene=hidden",
            "##Elsewhere\n\nLink:<http://a/xor?scene=hidden>",
        ),
        ("minutes: 3", "minutes: 3 min"),
        ("### Predict", "### 猜一猜"),
        ("- [ ] One\n- [x] Two", " - [] One\n* [X] Two"),
    ],
)
def test_a_file_written_by_hand_reads_as_a_clean_one(clean, by_hand):
    def meaning(text):
        for step in read_handout(text, "en", load_lesson).steps:
            asked = step.question and (step.question.kind, step.question.choices)
            yield step.keys | {"minutes": minutes_of(step)}, step.text.strip(), asked

    text = "Key: Whisper.\n" + LECTURE.replace(clean, by_hand)
    assert clean in LECTURE and list(meaning(text)) == list(meaning(LECTURE))
    assert "Whisper" not in for_students(text)


def test_a_step_with_only_words_keeps_the_picture():
    tab = begin("## Hello\n## One\nlink: /perceptron?guide=5\n## A break\n\nBack at ten.")
    assert tab.do("go_to_step", step=3).settings.b == -0.3
    assert "Back at ten" in tab.text and 'data-testid="question"' not in tab.html


def test_a_clicker_skips_to_the_end_of_what_is_playing():
    tab = Tab("learning", "scene=rule").do("play_run").do("turn", by=1)
    assert tab.view.stepper.now == tab.view.stepper.last > 1
