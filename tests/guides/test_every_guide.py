"""What must hold for each lesson's guide."""

import itertools
import math
import re
import secrets

import numpy as np
import pytest

from neuron_lab.guide.glossary import glossary, terms_in
from neuron_lab.guide.loading import BLANK, step_settings
from neuron_lab.guide.marking import mark_code, mark_number, options
from neuron_lab.lesson.course import COURSE
from neuron_lab.lesson.language import LANGUAGES, use_language
from neuron_lab.lesson.scripts import standalone
from neuron_lab.live.prose import prose
from pages import load_lesson
from tests.guides.catalogue import GUIDED, answers_of, questions, steps_of
from tests.guides.hands import MessageHand
from tests.learner import Learner

every_guide = pytest.mark.parametrize("name", GUIDED)
every_language = pytest.mark.parametrize("language", LANGUAGES)

NUMBER = re.compile(r"(?<![\w.,])\d+(?:,\d{3})*(?:\.\d+)?", re.ASCII)
REFERENCE = re.compile(
    r"(?i:sections?|chapters?|lessons?) [\d.]+(?:(?: to| and|,) [\d.]+)*|第 ?\d+ ?[课章]|[\d. 至和、]+节"
)
CODE = re.compile(r"```.*?```|`[^`]*`|\$[^$]*\$", re.DOTALL)
SMALL = 10  # whole numbers up to here are counts, which a reader checks at a glance


def at_step(name, number, language="en", **device):
    return Learner(name, f"guide={number}&lang={language}", token=secrets.token_hex(16), **device)


def words_of(step):
    """All that a step says, in the order in which it is read."""
    question, words = step.question, [step.text]
    if question:
        words += [question.text, question.keys.get("hint", ""), question.keys.get("done", "")]
        words += [text for choice in question.choices for text in (choice.text, choice.reply)]
    return "\n".join(words)


def numbers_in(text):
    return [number.replace(",", "") for number in NUMBER.findall(REFERENCE.sub("", text))]


def is_right(learner):
    return 'data-right="true"' in learner.html


def shown(learner):
    """After Show me has played out. The limit is for a run that goes on until it is paused."""
    learner.do("show_me").tick(70)
    for _ in range(3000):
        if is_right(learner) or not learner.reply["repeat"]:
            break
        learner.tick().pause()
    return learner


@every_guide
def test_both_languages_have_the_same_steps_blanks_and_numbers(name):
    def outline(step):
        question, words = step.question, words_of(step)
        keys = question and {k: v for k, v in question.keys.items() if k not in ("hint", "done")}
        choices = question and (question.kind, [choice.right for choice in question.choices])
        numbers = {n for n in numbers_in(words) if float(n) not in range(SMALL + 1)}
        return step.keys, keys, choices, set(BLANK.findall(words)), numbers

    assert list(map(outline, steps_of(name, "zh"))) == list(map(outline, steps_of(name)))


@every_guide
def test_it_is_short_asks_each_kind_of_question_and_ends_with_the_book(name):
    steps = steps_of(name)
    assert 6 <= len(steps) <= 12
    assert [step.title for step in steps if len(step.text.split()) > 70] == []
    kinds = {step.question.kind for step in steps if step.question}
    assert kinds == {"predict", "do", "calculate", "code"}
    assert not steps[-1].question
    assert re.search("section|chapter", steps[-1].text)


@every_guide
def test_the_first_step_has_something_to_drag_and_at_most_two_controls(name):
    learner = at_step(name, 1).wait()
    parts = learner.session.painted
    assert re.search("data-drag|data-hover", "".join(parts["picture"]))
    assert len([item for item in (*parts["controls"], *parts["toolbar"]) if item]) <= 2
    assert not is_right(learner)


@every_guide
@every_language
@pytest.mark.parametrize("narrow", [False, True])
def test_every_step_is_sound_and_next_always_works(name, language, narrow):
    learner = at_step(name, 1, language, narrow=narrow)
    for number in range(1, len(steps_of(name)) + 1):
        learner.do("go_to_step", step=number).tick(3).assert_sound()
        assert (learner.settings.guide, learner.notice) == (number, "")
        assert any(learner.view.picture) or 'data-kind="code"' in learner.html
        assert (
            "**"
            not in "".join(learner.session.painted["guide"]).split("<pre")[0].split("listing")[0]
        )
        assert learner.link == f"lang={language}&guide={number}"


@every_guide
@every_language
def test_no_term_is_used_before_the_step_that_defines_it_in_bold(name, language):
    earlier = list(COURSE)[: list(COURSE).index(name)]
    known = {key for key, term in glossary().items() if term.lesson in earlier}
    own = {key for key, term in glossary().items() if term.lesson == name}
    for number, step in enumerate(steps_of(name, language), start=1):
        words = CODE.sub("", words_of(step))
        bold = " ".join(re.findall("<strong>(.*?)</strong>", prose(words)))
        known |= set(terms_in(bold, language)) & own
        assert set(terms_in(f"{step.title}\n{words}", language)) - known == set(), number
    assert own - known == set()


@every_guide
def test_every_number_is_in_the_picture_or_is_computed_by_the_tests(name):
    lesson, facts = load_lesson(name), answers_of(name).FACTS()
    for number, step in enumerate(steps_of(name), start=1):
        learner = at_step(name, number).tick(3)
        values = [float(v) for fact in facts.get(number, ()) for v in np.ravel(fact)]
        for _before_and_after in range(1 + bool(step.question)):
            view = learner.view
            seen = " ".join(
                [*view.picture, *view.working, *view.controls, *view.below, view.summary]
            )
            values += map(float, numbers_in(re.sub("<[^>]*>", " ", seen)))
            learner = shown(learner) if step.question else learner
        link = vars(step_settings(lesson, step)).values()
        values += [v for v in link if type(v) in (int, float)]
        wrong = [c.text for c in step.question.choices if not c.right] if step.question else []
        for text in set(numbers_in(words_of(step))) - set(numbers_in(" ".join(wrong))):
            near = 0.5000001 * 10 ** -len(text.partition(".")[2])
            found = any(abs(abs(v) - float(text)) <= near for v in values)
            assert found or float(text) in range(SMALL + 1), (number, text)


@every_guide
@pytest.mark.parametrize("narrow", [False, True])
def test_every_do_starts_undone_and_can_be_done_by_hand(name, narrow):
    gestures = answers_of(name).GESTURES
    assert set(gestures) == {number for number, _question in questions(name, "do")}
    for number, solve in gestures.items():
        learner = at_step(name, number, narrow=narrow).tick(3)
        assert not is_right(learner), number
        solve(MessageHand(learner))
        assert is_right(learner), number
        assert learner.progress[f"{name}-steps"][str(number)]


@every_guide
def test_show_me_answers_every_question_and_earns_no_challenge(name):
    for number, step in enumerate(steps_of(name), start=1):
        if step.question and step.question.kind != "calculate":
            learner = shown(at_step(name, number))
            learner.assert_sound()
            assert is_right(learner), number
            assert (learner.solved, learner.notice) == (set(), ""), number


@every_guide
def test_every_calculation_is_marked_rightly_whatever_its_numbers(name):
    lesson = load_lesson(name)
    for number, question in questions(name, "calculate"):
        make, answers, met = lesson.problems[question.keys["problem"]], set(), set()
        for seed in range(200):
            problem = make(np.random.default_rng(seed))
            lesson.settings(**problem.settings)
            assert math.isfinite(problem.answer)
            assert mark_number(problem, problem.answer).right
            assert not mark_number(problem, problem.answer + 3 * problem.tolerance).right
            for reply, slip in problem.slips.items():
                assert not mark_number(problem, slip).right, (number, seed, reply)
                met.add(mark_number(problem, slip).reply)
            answers.add(round(problem.answer, 6))
        assert len(answers) >= 8
        assert met >= set(problem.slips) != set()
        for _ in range(10):
            learner = at_step(name, number)
            problem = make(np.random.default_rng(learner.settings.guide_seed))
            assert "covered" in learner.reply["classes"]
            assert is_right(learner.do("calculate", value=f"{problem.answer:.6f}"))
            learner.assert_sound()


@every_guide
def test_only_the_right_filling_of_the_gaps_passes(name):
    for exercise in load_lesson(name).exercises.values():
        gaps, lines = options(exercise), exercise.function.__code__.co_lines()
        assert len({line for *_span, line in lines}) <= 15
        right = tuple(texts.index(text) for texts, text in zip(gaps, exercise.gaps, strict=True))
        with use_language("en", name):
            for picks in itertools.product(*(range(len(texts)) for texts in gaps)):
                assert mark_code(exercise, picks).right == (picks == right), picks


@every_guide
def test_every_script_can_be_read_from_the_top(name):
    lesson = load_lesson(name)
    for scene in lesson.scene_by_id:
        script = lesson.script(Learner(name, f"scene={scene}", token=secrets.token_hex(16)).state)
        assert len([line for line in standalone(script, name).splitlines() if line]) <= 60, scene
        assert "print(" in script.body, scene
