"""The lectures and homework sheets that come with the course."""

import re
from urllib.parse import parse_qsl

import numpy as np
import pytest

from neuron_lab.classroom.grading import grade
from neuron_lab.guide.handouts import minutes_of, read_handout, shipped_handouts
from neuron_lab.guide.loading import linked_values, step_settings
from neuron_lab.guide.marking import options
from neuron_lab.lesson.course import PARTS
from neuron_lab.lesson.language import LANGUAGES
from nncore.activations import relu, sigmoid, softmax
from nncore.gradcheck import numerical_gradient
from nncore.losses import cross_entropy
from nncore.network import forward, random_network
from nncore.perceptron import GATE_INPUTS, GATES, Perceptron, rule_update
from nncore.separability import best_neuron
from pages import load_lesson
from tests.classroom.tabs import Tab

LECTURES, SHEETS = ([f"{kind}-{part}" for part in (1, 2, 3)] for kind in ("lecture", "homework"))
WORDS = {"notes", "hint", "done"}


def handout(name, language="en"):
    return read_handout(shipped_handouts(language)[name], language, load_lesson)


def skeleton(step):
    """All but its words."""
    blocks = filter(None, (step, step.question))
    keys = [{k: v for k, v in block.keys.items() if k not in WORDS} for block in blocks]
    return step.lesson, keys, step.question and [c.right for c in step.question.choices]


def decimals(step):
    question = step.question
    texts = [step.text, step.keys.get("notes", "")]
    if question:
        texts += [question.text, *(f"{c.text} {c.reply}" for c in question.choices)]
    return set(re.findall(r"\d+\.\d+|{{\w+}}", " ".join(texts)))


@pytest.mark.parametrize("name", LECTURES + SHEETS)
def test_both_languages_agree(name):
    english, chinese = handout(name), handout(name, "zh")
    assert english.fingerprint == chinese.fingerprint
    for one, other in zip(english.steps, chinese.steps, strict=True):
        assert (skeleton(one), decimals(one)) == (skeleton(other), decimals(other)), one.title


@pytest.mark.parametrize("name", LECTURES + SHEETS)
def test_each_covers_its_part(name):
    part = list(PARTS.values())[int(name[-1]) - 1]
    assert {lesson.id for lesson in part} <= {step.lesson for step in handout(name).steps}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", LECTURES)
def test_a_lecture_fills_90_minutes_and_every_step_opens(name, language):
    steps, tab = handout(name, language).steps, Tab("classroom", f"lang={language}")
    assert sum(map(minutes_of, steps)) == 90
    for number, step in enumerate(steps, start=1):
        tab.go(step.lesson, f"handout={name}&guide={number}&present=1").assert_sound()
        assert (tab.settings.guide, tab.notice) == (number, "")
        assert minutes_of(step) and step.keys["notes"] not in tab.text


def answer_rightly(tab, step):
    question = step.question
    if question.kind == "predict":
        tab.do("predict", choice=[choice.right for choice in question.choices].index(True))
    elif question.kind == "calculate":
        tab.do("calculate", value=round(float(tab.problem.answer), 3))
    elif question.kind == "do":
        tab.set(**dict(parse_qsl(question.keys["then"])))
    else:
        exercise = tab.lesson.exercises[question.keys["exercise"]]
        for gap, (right, texts) in enumerate(zip(exercise.gaps, options(exercise), strict=True)):
            tab.do("fill_gap", gap=gap, value=str(texts.index(right)))


@pytest.mark.parametrize("name", SHEETS)
def test_right_answers_get_full_marks_in_either_language(name, tmp_path):
    steps = handout(name).steps
    assert 2 * sum("problem" in step.question.keys for step in steps) >= len(steps)
    for language in LANGUAGES:
        cover = f"scene=shelf&handout={name}"
        tab = Tab("classroom", f"lang={language}&{cover}")
        tab.do("give_id", value=f"{language}01").do("give_name", value="Ann")
        for number, step in enumerate(steps, start=1):
            tab.go(step.lesson, f"handout={name}&guide={number}").assert_sound()
            assert "{{" not in tab.text
            answer_rightly(tab, step)
            assert not tab.notice
        file, content = tab.go("classroom", cover).do("hand_in").file
        (tmp_path / file).write_bytes(content)
    book = grade(tmp_path, load_lesson)
    marks = [[bool(verdict and verdict.right) for verdict in row] for row in book.marks.values()]
    assert (marks, book.problems) == ([[True] * len(steps)] * len(LANGUAGES), [])


class Prediction:
    """A Predict of a handout, with the settings before and after its answer."""

    def __init__(self, name, title):
        (step,) = (step for step in handout(name).steps if step.title == title)
        lesson, question = load_lesson(step.lesson), step.question
        self.before = step_settings(lesson, step)
        self.after = self.before.model_copy(update=linked_values(lesson, step, question, "then"))
        (right,) = (choice for choice in question.choices if choice.right)
        self.right = right.text.replace("−", "-")
        self.words = f"{step.text} {right.text} {right.reply}".replace("−", "-")

    def states(self, *numbers, places=2):
        written = set(map(float, re.findall(r"-?\d+(?:\.\d+)?", self.words)))
        return {round(float(number), places) for number in numbers} <= written


def answers(neuron):
    return tuple(neuron.fire(GATE_INPUTS))


def test_the_predictions_about_perceptrons():
    double = Prediction("lecture-1", "Double everything")
    assert answers(double.before.neuron) == answers(double.after.neuron) == GATES["and"]
    assert double.right == "Still AND"

    bias = Prediction("lecture-1", "A larger bias")
    assert (answers(bias.after.neuron), "grows" in bias.right) == (GATES["or"], True)

    close = Prediction("lecture-1", "Right, but only just")
    neuron, day = Perceptron(close.before.weights[:2], close.before.weights[2]), close.before.point
    assert close.states(neuron.weighted_sum(day))
    assert (rule_update(neuron, day, 1, 1), close.right) == (neuron, "Nothing")

    twins = Prediction("lecture-1", "Will any hidden layer do?")
    hidden = list(zip(GATES[twins.before.gate1], GATES[twins.before.gate2], strict=True))
    assert (hidden[2], twins.right) == (hidden[3], "No") and GATES["xor"][2] != GATES["xor"][3]

    gate = Prediction("homework-1", "Name the gate")
    assert answers(gate.before.neuron) == GATES[gate.right.lower()]

    assert answers(Perceptron((-1, -1), 0.5)) == (1, 0, 0, 0)
    assert answers(Perceptron((1, -1), -0.5)) == (0, 0, 1, 0)
    assert answers(Perceptron((0, -1), 0.5)) == (1, 0, 1, 0)
    assert answers(best_neuron((1, 0, 0, 1))[0]) != (1, 0, 0, 1)
    assert "equal" in Prediction("homework-1", "One line, or more?").right


def test_the_predictions_about_networks():
    twice = Prediction("lecture-2", "Twice the sum")
    assert twice.states(*(sigmoid(s.w * s.x + s.b) for s in (twice.before, twice.after)))

    shape = Prediction("lecture-2", "What shape comes out?")
    assert shape.right == str((shape.after.a_rows, shape.after.b_columns))
    assert shape.after.a_columns == shape.after.b_rows

    weight = Prediction("lecture-2", "Change one weight")
    network, x = weight.before.network, weight.before.x
    parameters = network.parameters.copy()
    parameters[weight.before.pick] = 1
    old, new = (forward(n, x).y for n in (network, network.with_parameters(parameters)))
    assert weight.states(old[0], new[0]) and old[1] == new[1]

    scores = Prediction("lecture-2", "Double the scores")
    assert scores.states(softmax(scores.before.scores)[2], softmax(scores.after.scores)[2])

    count = Prediction("homework-2", "Count the parameters")
    assert int(count.right) == len(random_network((4, 5, 3), np.random.default_rng(0)).parameters)
    assert count.states(len(count.before.network.parameters))

    zero = Prediction("homework-2", "A score of zero")
    assert zero.states(softmax(zero.before.scores)[0])


def descended(start, rate):
    w = np.array(start, dtype=float)
    return w - rate * numerical_gradient(lambda w: np.sum(w**2), w)


def test_the_predictions_about_learning():
    worse = Prediction("lecture-3", "From bad to worse")
    losses = (cross_entropy([s.y], [2]) for s in (worse.before, worse.after))
    assert worse.states(*losses, places=1)

    jump = Prediction("lecture-3", "Is a larger step faster?")
    assert jump.states(*-descended(jump.after.start, jump.after.rate) / jump.after.start)

    apples = Prediction("lecture-3", "Dearer apples")
    old, new = (
        numerical_gradient(np.prod, np.array([s.price, s.count, s.tax], dtype=float))
        for s in (apples.before, apples.after)
    )
    assert apples.states(old[0], old[1], new[1]) and new[0] == pytest.approx(old[0])

    off = Prediction("lecture-3", "A large error")
    w2, t = off.before.w2, off.before.eaten
    w1 = np.array([off.before.w1])
    assert not numerical_gradient(lambda w: (w2 * relu(2 * w[0]) - t) ** 2 / 2, w1).any()
    assert off.states(2 * w1[0], t) and off.right == "Nothing"

    step = Prediction("homework-3", "One step with two weights")
    assert step.right == "({:.1f}, {:.1f})".format(*descended(step.before.start, step.before.rate))
