"""A guide file with a mistake gets a message with its line."""

import re

import pytest

from neuron_lab.guide.loading import checked_guide
from neuron_lab.guide.steps import GuideError
from neuron_lab.lesson.language import use_language
from neuron_lab.paths import APP_FOLDER
from pages import load_lesson

STEP = "## One\nlink: scene=decide\nshow: plane\n\nWords.\n\n"
DO = STEP + "### Do\ngoal: or\nthen: b=-0.2\nhint: Lower.\ndone: Yes.\n\nMake OR.\n"


def read(markdown):
    return checked_guide(load_lesson("perceptron"), markdown)


@pytest.mark.parametrize(
    ("markdown", "line", "cause"),
    [
        ("Only words.", 1, "there is no step"),
        ("## One\n\nWords.", 1, "“link:” is missing"),
        (STEP.replace("show", "shwo"), 3, "“shwo” is unknown"),
        (STEP.replace("plane", "plain"), 3, "“plain” is unknown"),
        (STEP.replace("decide", "decide&w1=1e9"), 2, "out of range: w1"),
        (STEP.replace("decide", "nowhere"), 2, "out of range: scene"),
        (STEP.replace("show: plane", "link: scene=xor"), 3, "given twice"),
        (STEP.replace("show: plane", "start: explode"), 3, "“explode” is unknown"),
        (STEP.replace("Words", "{{w3}}"), 1, "“w3” is unknown"),
        (STEP + "### Guess\n", 7, "Predict, Do, Calculate or Code"),
        (STEP + "### Predict\n- [x] One\n  Yes.\n- [ ] Two\n", 7, "a reply under each"),
        (STEP + "### Calculate\nproblem: product\n", 8, "Choose from: weighted_sum"),
        (STEP + "### Code\nexercise: OR\n", 8, "Choose from: AND"),
        (DO.replace("goal: or", "goal: nor"), 8, "“nor” is unknown"),
        (DO.replace("b=-0.2", "b=low"), 9, "out of range: b"),
        (DO.replace("hint: Lower.\n", ""), 7, "“hint:” is missing"),
        (DO + "### Do\n", 14, "a step of its own"),
        (STEP * 17, 97, "the limit is 16 steps"),
    ],
)
def test_a_mistake_is_named_with_its_line(markdown, line, cause):
    with pytest.raises(GuideError) as caught:
        read(markdown)
    assert str(caught.value).startswith(f"Line {line} of the guide")
    assert cause in str(caught.value)
    with use_language("zh", "perceptron"):
        assert f"第 {line} 行" in str(caught.value)


def test_a_file_from_notepad_reads_the_same():
    (step,) = read(DO.replace("\n", " \r\n"))
    assert (step.text.strip(), step.question.keys["hint"]) == ("Words.", "Lower.")


def test_the_example_in_the_docs_is_a_guide():
    page = (APP_FOLDER / "docs" / "guides.md").read_text(encoding="utf-8")
    steps = read(re.search(r"```markdown\n(.*?)```", page, re.DOTALL)[1])
    assert [step.question.kind for step in steps] == ["do", "predict", "calculate", "code"]
