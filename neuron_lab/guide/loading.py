"""A lesson's guide, checked against the lesson that it drives."""

import math
import re
from collections.abc import Iterable
from functools import cache, lru_cache
from urllib.parse import parse_qsl

import numpy as np

from neuron_lab.guide.steps import Block, GuideError, Question, Step, read_guide, unknown
from neuron_lab.lesson.language import N_
from neuron_lab.lesson.links import read_link
from neuron_lab.lesson.parts import Lesson
from neuron_lab.lesson.settings import Settings, own_names
from neuron_lab.lesson.typed_numbers import read_number
from neuron_lab.paths import ASSETS

# What every scene can show, besides its own parts and the controls of its settings.
COMMON_PARTS = frozenset({"summary", "working", "toolbar", "play", "below", "code"})
BLANK = re.compile(r"\{\{(\w+)\}\}")

checks_guides = True  # the site's are checked by its build, which spares a visitor numpy.random


@cache
def guide_of(lesson: Lesson, language: str) -> list[Step]:
    """Empty for a page that has no guide. Raises GuideError."""
    path = ASSETS / language / "guides" / f"{lesson.id}.md"
    return checked_guide(lesson, path.read_text(encoding="utf-8")) if path.exists() else []


@cache
def exercises_of(lesson: Lesson, language: str) -> dict[str, Step]:
    """The step for each function that the learner can write in this lesson."""
    paths = (ASSETS / language / "exercises").glob(f"{lesson.id}.md")
    steps = (
        step for path in paths for step in checked_guide(lesson, path.read_text(encoding="utf-8"))
    )
    return {step.question.keys["function"]: step for step in steps if step.question}


def checked_guide(lesson: Lesson, markdown: str) -> list[Step]:
    steps = read_guide(markdown)
    for step in steps if checks_guides else ():
        check_step(lesson, step, {"play", *lesson.action_by_name})
    return steps


def check_step(lesson: Lesson, step: Step, actions: Iterable[str]) -> None:
    scene, blanks = step_settings(lesson, step).scene, set(own_names(lesson.settings))
    parts = {*COMMON_PARTS, *lesson.scene_by_id[scene].parts, *blanks}
    if question := step.question:
        blanks |= _check_question(lesson, step, question)
    for block in filter(None, (step, question)):
        for key in "show", "wide", "light", "reveal":
            _need(block.names(key), parts, block.lines.get(key, 0))
        for key in block.keys.keys() & {"start", "play"}:
            _need([block.keys[key].partition("?")[0]], actions, block.lines[key])
        _need(BLANK.findall(block.text), blanks, block.line)


def _check_question(lesson: Lesson, step: Step, question: Question) -> set[str]:
    """Returns the names of the values that its words may use."""
    keys, lines = question.keys, question.lines
    for key in "then", "goal":
        if key in keys and (key == "then" or "=" in keys[key]):
            step_settings(lesson, step, question, key)
    if "goal" in keys and "=" not in keys["goal"]:
        _need([keys["goal"]], lesson.goals, lines["goal"])
    if "exercise" in keys:
        _need([keys["exercise"]], lesson.exercises, lines["exercise"])
    for key in keys.keys() & {"answer", "within"}:
        if keys[key] != "?":
            written_number(question, key)
    if "problem" not in keys:
        return set()
    _need([keys["problem"]], lesson.problems, lines["problem"])
    return set(lesson.problems[keys["problem"]](np.random.default_rng(0)).values)


def written_number(block: Block, key: str) -> float:
    try:
        number = float(read_number(block.keys[key]))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise GuideError(block.lines[key], N_("“{name}:” needs a number, such as 0.5."), name=key)
    return number


@lru_cache(maxsize=4096)
def step_settings(
    lesson: Lesson, step: Step, question: Block | None = None, key: str = ""
) -> Settings:
    """The settings that a step opens on, or with one of its question's links laid over them."""
    link, line = step.keys["link"].removeprefix("?"), step.lines["link"]
    if question:
        link, line = f"{link}&{question.keys[key]}", question.lines[key]
    settings, ignored = read_link(lesson.settings, link, lesson.link_scenes)
    if ignored:
        message = N_("these settings are unknown or out of range: {names}.")
        raise GuideError(line, message, names=", ".join(ignored)[:200])
    return settings


def linked_values(lesson: Lesson, step: Step, question: Question, key: str) -> dict[str, object]:
    """Only the settings that the question's link names."""
    if key not in question.keys:
        return {}
    settings = step_settings(lesson, step, question, key)
    named = parse_qsl(question.keys[key], keep_blank_values=True)
    return {name: getattr(settings, name) for name, _text in named}


def _need(names: Iterable[str], known: Iterable[str], line: int) -> None:
    for name in sorted(set(names) - set(known)):
        raise unknown(line, name, set(known))
