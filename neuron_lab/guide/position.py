"""Where a learner stands in a guide: the step, their answer, and what is on show."""

import math
from functools import lru_cache

import numpy as np

from neuron_lab.guide.loading import (
    exercises_of,
    guide_of,
    linked_values,
    step_settings,
    written_number,
)
from neuron_lab.guide.marking import Verdict, mark_code, mark_number, options
from neuron_lab.guide.steps import Question, Step
from neuron_lab.lesson.cache import shared_cache
from neuron_lab.lesson.course import steps_key
from neuron_lab.lesson.links import read_link
from neuron_lab.lesson.own_code import Exchange, exchange
from neuron_lab.lesson.parts import AnyState, Lesson, Problem
from neuron_lab.lesson.settings import real_valued_names
from neuron_lab.lesson.state import State

HINTED, SHOWN = 1, 2  # values of the setting `guide_help`
EXPLORING = {"guide": 0, "exercise": "", "mine": False}


def steps_in_use(lesson: Lesson, state: AnyState) -> list[Step]:
    return state.handout.steps if state.handout else guide_of(lesson, state.settings.lang)


def current_step(lesson: Lesson, state: AnyState) -> Step | None:
    number = state.settings.guide
    if state.settings.exercise:
        return exercises_of(lesson, state.settings.lang).get(state.settings.exercise)
    steps = steps_in_use(lesson, state) if number else ()
    step = steps[number - 1] if 0 < number <= len(steps) else None
    return step if step and step.lesson in ("", lesson.id) else None


def is_withheld(state: AnyState) -> bool:
    """Homework is marked by the teacher, and a room's question when the teacher shows its answer."""
    return state.visit.heard.withheld or bool(state.handout and state.handout.is_homework)


@shared_cache(1024)
def problem_of(lesson: Lesson, question: Question, seed: int) -> Problem:
    keys = question.keys
    if "problem" in keys:
        return lesson.problems[keys["problem"]](np.random.default_rng(seed))
    if keys["answer"] == "?":  # a students' copy
        return Problem({}, {}, math.nan, "")
    within = {"tolerance": written_number(question, "within")} if "within" in keys else {}
    return Problem({}, {}, written_number(question, "answer"), keys["answer"], {}, **within)


def picks(lesson: Lesson, question: Question, answer: str) -> list[int | None]:
    """The place of the option in each gap of a code question."""
    gaps, given = options(lesson.exercises[question.keys["exercise"]]), answer.split(",")
    places = [{str(place): place for place in range(len(texts))} for texts in gaps]
    return [known.get(text) for known, text in zip(places, given + [""] * len(gaps), strict=False)]


def verdict(lesson: Lesson, state: AnyState, question: Question) -> Verdict | None:
    """None until there is an answer to mark, and while its mark is withheld."""
    if question.kind != "do" and is_withheld(state):
        return None
    return mark(lesson, question, state.settings.guide_answer, state.settings.guide_seed)


@shared_cache(512)
def mark(lesson: Lesson, question: Question, answer: str, seed: int) -> Verdict | None:
    if not answer:
        return None
    if question.kind == "do":
        return Verdict(True, question.keys["done"])
    if question.kind == "code":
        chosen = [pick for pick in picks(lesson, question, answer) if pick is not None]
        exercise = lesson.exercises[question.keys["exercise"]]
        return mark_code(exercise, chosen) if len(chosen) == len(exercise.gaps) else None
    try:
        if question.kind == "calculate":
            return mark_number(problem_of(lesson, question, seed), float(answer))
        choice = dict(enumerate(question.choices))[int(answer)]
        return Verdict(choice.right, choice.reply, "" if choice.right else choice.text)
    except ValueError, KeyError:  # a link or the browser's storage may hold anything
        return None


def is_settled(lesson: Lesson, state: AnyState, question: Question) -> bool:
    """Whether its result may be seen: it is answered rightly, or predicted at all, or given up."""
    marked = verdict(lesson, state, question)
    given_up = (
        state.settings.guide_help == SHOWN and question.kind != "do" and not is_withheld(state)
    )
    return given_up or bool(marked and (marked.right or question.kind == "predict"))


def hides_result(lesson: Lesson, state: AnyState) -> bool:
    step = current_step(lesson, state)
    question = step.question if step else None
    guessing = question is not None and question.kind in ("predict", "calculate")
    if state.settings.mine and (now := exchange.get(state)) and now.waiting:
        return True  # or our result would pass for the learner's
    return bool(guessing and question and not is_settled(lesson, state, question))


def given_numbers(lesson: Lesson, state: AnyState) -> frozenset[str]:
    """The settings that an open Calculate rests on. Changed, the picture would ask another sum."""
    step = current_step(lesson, state)
    question = step.question if step else None
    if question is None or question.kind != "calculate" or is_settled(lesson, state, question):
        return frozenset()
    drawn = problem_of(lesson, question, state.settings.guide_seed).settings
    return real_valued_names(lesson.settings).union(drawn)


def goal_holds(lesson: Lesson, state: AnyState, step: Step, question: Question) -> bool:
    if "=" not in (goal := question.keys["goal"]):
        return lesson.goals[goal](state)
    return linked_values(lesson, step, question, "goal").items() <= vars(state.settings).items()


def holds_in_link(lesson: Lesson, step: Step, link: str) -> bool:
    """Whether the step's goal holds for a newcomer who opens the link."""
    settings = read_link(lesson.settings, link, lesson.link_scenes)[0]
    state: AnyState = State(settings, lesson.work())
    return step.question is not None and goal_holds(lesson, state, step, step.question)


def mark_done(lesson: Lesson, state: AnyState) -> None:
    if state.handout:
        return
    count, key = len(guide_of(lesson, state.settings.lang)), steps_key(lesson.id)
    marks, number = state.progress.get(key, {}), str(state.settings.guide)
    if not marks.get(number):
        blank = {str(step): False for step in range(1, count + 1)}
        state.progress = state.progress | {key: blank | marks | {number: True}}


def follow_guide(lesson: Lesson, state: AnyState) -> None:
    """After each event: notice a goal or a right answer, and tell the scene which parts to show."""
    step = current_step(lesson, state)
    if step is None or step_settings(lesson, step).scene != state.settings.scene:
        state.shown, state.lit = None, frozenset()
        if state.settings.guide or state.settings.exercise or state.settings.mine:
            state.settings = state.settings.model_copy(update=EXPLORING)
        return
    question = step.question
    state.shown, state.lit = _shown(step, state.narrow, False), step.names("light")
    if name := state.settings.exercise:
        now = exchange.get(state)
        now = now if now and now.function == name else Exchange(name)
        now.calls, now.waiting, now.values = [], False, now.values * state.settings.mine
        return exchange.set(state, now)
    if (
        question
        and question.kind == "do"
        and not state.settings.guide_answer
        and goal_holds(lesson, state, step, question)
    ):
        state.set(guide_answer="1")
    if question and is_settled(lesson, state, question):
        state.shown = _shown(step, state.narrow, True)
        mark_done(lesson, state)


@lru_cache(maxsize=512)
def _shown(step: Step, narrow: bool, settled: bool) -> frozenset[str] | None:
    if step.lesson and "show" not in step.keys:
        return None  # the whole scene
    revealed = step.question.names("reveal") if step.question and settled else frozenset()
    return step.names("show") | revealed | (frozenset() if narrow else step.names("wide"))
