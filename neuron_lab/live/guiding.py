"""The actions of a guide: going to a step, answering its question, and being shown."""

import secrets
from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple
from urllib.parse import parse_qsl

from pydantic import Field

from neuron_lab.guide.loading import exercises_of, guide_of, linked_values, step_settings
from neuron_lab.guide.marking import options
from neuron_lab.guide.position import (
    EXPLORING,
    HINTED,
    SHOWN,
    current_step,
    given_numbers,
    is_withheld,
    mark_done,
    picks,
    problem_of,
    steps_in_use,
)
from neuron_lab.guide.steps import Question, Step
from neuron_lab.lesson.cache import Slot
from neuron_lab.lesson.course import steps_key
from neuron_lab.lesson.language import N_, UserError
from neuron_lab.lesson.parts import AnyState, Lesson, Repeat
from neuron_lab.lesson.settings import Settings, own_names, private_names
from neuron_lab.lesson.typed_numbers import Typed, write_number
from neuron_lab.live.dispatch import UNUSABLE, dispatch
from neuron_lab.live.handout_work import opening_answer

GLIDE_SECONDS = 0.9
QUESTION = "handout", "guide", "guide_seed", "guide_answer", "guide_help"

Place = Annotated[int, Field(ge=0, lt=100)]


class Glide(NamedTuple):
    """Settings on their way to an answer, so that the learner sees the picture move."""

    step: int
    start: dict[str, Any]
    end: dict[str, Any]
    share: float = 0


_glide = Slot[Glide]()


async def go_to_step(state: AnyState, lesson: Lesson, step: Place) -> None:
    """A step always opens in the same way, whatever was done before it."""
    steps = steps_in_use(lesson, state)
    if not 0 < step <= len(steps):
        raise UserError(N_("This guide has steps 1 to {last}."), last=len(steps))
    leaving, coming = current_step(lesson, state), steps[step - 1]
    if coming.lesson not in ("", lesson.id):
        state.destination = coming.lesson, f"handout={state.settings.handout}&guide={step}"
        return
    if leaving and not leaving.question and step > state.settings.guide:
        mark_done(lesson, state)
    await _open(state, lesson, coming, guide=step, handout_step=step * bool(state.handout))
    if not state.handout:
        state.course = state.course._replace(explore=False, lesson=lesson.id, step=step)
    if step == len(steps) and not coming.question:
        mark_done(lesson, state)


async def pick_step(state: AnyState, lesson: Lesson, value: Place) -> None:
    await go_to_step(state, lesson, value)


async def go_to_exercise(state: AnyState, lesson: Lesson, function: str) -> None:
    exercises = exercises_of(lesson, state.settings.lang)
    if function not in exercises:
        raise UserError(N_("This lesson's exercises are: {names}."), names=", ".join(exercises))
    await _open(state, lesson, exercises[function], exercise=function)


def take_settings(state: AnyState, lesson: Lesson, linked: Settings, **others: object) -> None:
    own = private_names(lesson.settings)
    values = {name: getattr(linked, name) for name in own_names(lesson.settings) if name not in own}
    state.set_unlocked(scene=linked.scene, playing=False, **values | others)


async def _open(state: AnyState, lesson: Lesson, step: Step, **place: Any) -> None:
    seed, answer = opening_answer(state, place.get("guide", 0)) or (secrets.randbelow(10**6), "")
    numbers: Mapping[str, Any] = {}
    if step.question and step.question.kind == "calculate":
        numbers = problem_of(lesson, step.question, seed).settings
    state.set(**EXPLORING | place, guide_answer=answer, guide_help=0, guide_seed=seed, glossary="")
    take_settings(state, lesson, step_settings(lesson, step), **numbers)
    _glide.set(state, None)
    await _run(state, lesson, step.keys.get("start", ""))
    state.load()


async def resume_guide(state: AnyState, lesson: Lesson) -> None:
    """At the first step that is not done, or else from the start."""
    if state.handout:
        return await go_to_step(state, lesson, state.settings.handout_step or 1)
    marks = state.progress.get(steps_key(lesson.id), {})
    last = len(guide_of(lesson, state.settings.lang))
    await go_to_step(
        state, lesson, next((n for n in range(1, last + 1) if not marks.get(str(n))), 1)
    )


def explore(state: AnyState, lesson: Lesson, always: bool = False) -> None:
    """The whole scene, as it stands. With `always`, later lessons open that way too."""
    state.set(**EXPLORING, guide_answer="", guide_help=0, guide_seed=0)
    if not state.handout:
        state.course = state.course._replace(explore=always)


async def predict(state: AnyState, lesson: Lesson, choice: Place) -> None:
    step, question = _asked(state, lesson, "predict")
    is_first = not state.settings.guide_answer
    state.set(guide_answer=str(choice))
    if is_first and not is_withheld(state):
        await play_out(state, lesson, step, question)


def calculate(state: AnyState, lesson: Lesson, value: Typed) -> None:
    _asked(state, lesson, "calculate")
    state.set(guide_answer=write_number(value))


def check_numbers(lesson: Lesson, state: AnyState, before: Settings) -> None:
    """After an event that has left the learner at the same question."""
    now = state.settings
    stayed = now.guide and all(getattr(now, name) == getattr(before, name) for name in QUESTION)
    for name in given_numbers(lesson, state) if stayed else ():
        if getattr(now, name) != getattr(before, name):
            raise UserError(N_("These numbers belong to the question, so they stay as they are."))


def fill_gap(
    state: AnyState, lesson: Lesson, gap: Place, value: Annotated[str, Field(max_length=2)]
) -> None:
    chosen = picks(lesson, _asked(state, lesson, "code")[1], state.settings.guide_answer)
    texts = [
        value if place == gap else "" if pick is None else str(pick)
        for place, pick in enumerate(chosen)
    ]
    state.set(guide_answer=",".join(texts))


def hint(state: AnyState, lesson: Lesson) -> None:
    state.set(guide_help=max(HINTED, state.settings.guide_help))


async def show_me(state: AnyState, lesson: Lesson) -> None:
    step, question = _asked(state, lesson)
    if is_withheld(state):
        raise UserError(UNUSABLE)
    state.set(guide_help=SHOWN)
    if question.kind == "code":
        exercise = lesson.exercises[question.keys["exercise"]]
        places = (
            texts.index(right)
            for texts, right in zip(options(exercise), exercise.gaps, strict=True)
        )
        state.set(guide_answer=",".join(map(str, places)))
    elif question.kind == "predict":
        for place, choice in enumerate(question.choices):
            if choice.right:
                await predict(state, lesson, place)
    elif question.kind == "do":
        await play_out(state, lesson, step, question)


def _asked(state: AnyState, lesson: Lesson, kind: str = "") -> tuple[Step, Question]:
    step = current_step(lesson, state)
    if not (step and step.question and kind in ("", step.question.kind)):
        raise UserError(UNUSABLE)
    return step, step.question


async def play_out(state: AnyState, lesson: Lesson, step: Step, question: Question) -> None:
    end = linked_values(lesson, step, question, "then")
    start = {name: getattr(state.settings, name) for name in end}
    _glide.set(state, Glide(state.settings.guide, start, end))
    await glide(state, lesson, GLIDE_SECONDS * (state.reduced_motion or not end))


async def glide(state: AnyState, lesson: Lesson, dt: float) -> None:
    if (moving := _moving(state)) is None:
        return
    share = min(moving.share + max(dt, 0) / GLIDE_SECONDS, 1)
    eased = share * share * (3 - 2 * share)
    _glide.set(state, None)
    state.set_unlocked(
        **{n: _between(moving.start[n], end, eased) for n, end in moving.end.items()}
    )
    if share < 1:
        _glide.set(state, moving._replace(share=share))
    else:
        await _run(state, lesson, _asked(state, lesson)[1].keys.get("play", ""))
    state.load()


def gliding(state: AnyState) -> Repeat | None:
    return Repeat(glide, 16) if _moving(state) else None


def _moving(state: AnyState) -> Glide | None:
    moving = _glide.get(state)
    return moving if moving and moving.step == state.settings.guide else None


def _between(start: Any, end: Any, share: float) -> Any:
    if isinstance(end, tuple) and len(start) == len(end):
        return tuple(_between(*pair, share) for pair in zip(start, end, strict=True))
    if share == 1 or type(end) not in (int, float):
        return end
    value = start + (end - start) * share
    return (
        round(value)
        if type(end) is int
        else min(max(float(f"{value:.3g}"), min(start, end)), max(start, end))
    )


async def _run(state: AnyState, lesson: Lesson, call: str) -> None:
    """One of the lesson's actions, written as `name` or `name?argument=value`."""
    name, _mark, query = call.partition("?")
    if action := lesson.action_by_name.get(name):
        if (outcome := dispatch(action, (state,), dict(parse_qsl(query)))) is not None:
            await outcome
    elif name == "play":
        state.set(playing=True)


GUIDE_ACTIONS = (
    go_to_step,
    pick_step,
    go_to_exercise,
    resume_guide,
    explore,
    predict,
    calculate,
    fill_gap,
    hint,
    show_me,
    glide,
)
