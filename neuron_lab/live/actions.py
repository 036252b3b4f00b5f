"""Running an event: the actions that every lesson has, and the check on a lesson's own."""

import time
from collections.abc import Callable
from typing import Any, Literal

from neuron_lab.classroom.addresses import classroom_addresses
from neuron_lab.guide.position import (
    EXPLORING,
    SHOWN,
    current_step,
    is_settled,
    is_withheld,
    steps_in_use,
)
from neuron_lab.lesson.course import neighbour
from neuron_lab.lesson.language import UserError
from neuron_lab.lesson.links import read_link
from neuron_lab.lesson.locks import changed_by
from neuron_lab.lesson.parts import AnyState, Lesson
from neuron_lab.lesson.settings import own_names
from neuron_lab.lesson.state import lock_error
from neuron_lab.lesson.visit import Restriction
from neuron_lab.live.attending import ATTENDING_ACTIONS, check_allowed
from neuron_lab.live.dispatch import UNUSABLE, dispatch
from neuron_lab.live.guiding import GUIDE_ACTIONS, go_to_exercise, go_to_step, resume_guide, show_me
from neuron_lab.live.handout_work import add_to_lecture
from neuron_lab.live.leading import LEADING_ACTIONS, turn_poll
from neuron_lab.live.messages import Event
from neuron_lab.live.undo import restore
from neuron_lab.live.uploads import collect_upload, too_large
from neuron_lab.live.writing import code_ran, take_notebook
from neuron_lab.runs.executor import offload

# Only their own actions, or a link, set these.
HAVE_ACTIONS = "lock", "hide", "guide", "exercise", "handout", "room"


async def run_event(lesson: Lesson, state: AnyState, event: Event) -> float:
    """Check the event's arguments and run its action. Returns the seconds spent awaiting it."""
    own = lesson.action_by_name.get(event.action)
    action = own or COMMON_ACTIONS.get(event.action)
    if action is None:
        raise UserError(UNUSABLE)
    check_allowed(state, event.action, event.args)
    if locked := state.settings.locked:
        for name in sorted(locked & changed_by(lesson, state.settings, event.action, event.args)):
            raise lock_error(state.settings, name)
    outcome = dispatch(action, (state,) if own else (state, lesson), event.args)
    started = time.perf_counter()
    if outcome is not None:
        await outcome
    return time.perf_counter() - started


def set_setting(state: AnyState, lesson: Lesson, name: str, value: bool | float | str) -> None:
    if name == "scene":
        show_scene(state, lesson, str(value))
    elif name in lesson.settings.model_fields and name not in HAVE_ACTIONS:
        state.set(**{name: value})
    else:
        raise UserError(UNUSABLE)


def show_scene(state: AnyState, lesson: Lesson, scene: str) -> None:
    if scene not in lesson.scene_by_id:
        raise UserError(UNUSABLE)
    state.set(scene=scene, playing=False, **EXPLORING)


def play(state: AnyState, lesson: Lesson) -> None:
    state.set(playing=not state.settings.playing)


async def reset(state: AnyState, lesson: Lesson) -> None:
    """Back to the link that was opened, or else to the worked example. The work stays."""
    if state.settings.exercise:
        return await go_to_exercise(state, lesson, state.settings.exercise)
    if state.settings.guide:
        return await go_to_step(state, lesson, state.settings.guide)
    linked = read_link(lesson.settings, state.visit.origin, lesson.link_scenes)[0]
    state.set_unlocked(
        playing=False, **{name: getattr(linked, name) for name in own_names(lesson.settings)}
    )
    state.load()


async def turn(state: AnyState, lesson: Lesson, by: Literal[-1, 1], arriving: bool = False) -> None:
    """A clicker: uncover, else the answer, else the next stage, else the next step, scene or lesson."""
    settings, step, scenes = state.settings, current_step(lesson, state), list(lesson.scene_by_id)
    if (by > 0 and not arriving and turn_poll(state, lesson)) or settings.exercise:
        return None
    if state.handout and not step:  # back from Explore
        return await resume_guide(state, lesson)
    count = len(steps_in_use(lesson, state)) if step else len(scenes)
    place = (settings.guide - 1 if step else scenes.index(settings.scene)) + by
    stages = lesson.scene_by_id[settings.scene].view(state).stepper
    unsettled = step and step.question and not is_settled(lesson, state, step.question)
    if arriving and state.handout:
        return None
    if arriving:
        place = 0 if by > 0 else count - 1
    elif by > 0 and settings.cover:
        return state.set(cover=False)
    elif by > 0 and unsettled and settings.guide_help < SHOWN and not is_withheld(state):
        return await show_me(state, lesson)
    elif stages and state.shows("toolbar") and 0 <= stages.now + by <= stages.last:
        return stages.go(state, stages.last if by > 0 and settings.playing else stages.now + by)
    if 0 <= place < count and step:
        await go_to_step(state, lesson, place + 1)
    elif 0 <= place < count:
        show_scene(state, lesson, scenes[place])
    elif not state.handout and (other := neighbour(lesson.id, by)):
        state.destination = other, "guide=1" if step else "guide=0"


def restrict(state: AnyState, lesson: Lesson, name: str, value: Restriction) -> None:
    """Choose how a control appears to those who follow the shared link."""
    if name not in own_names(lesson.settings):
        raise UserError(UNUSABLE)
    state.visit = state.visit._replace(restrictions={**state.visit.restrictions, name: value})


def choose_address(state: AnyState, lesson: Lesson, value: str) -> None:
    """Which of this computer's addresses the class is given."""
    state.visit = state.visit._replace(address=value if value in classroom_addresses() else "")


async def take_code(state: AnyState, lesson: Lesson) -> None:
    from neuron_lab.lesson.scripts import script_download  # seldom needed, so not part of start-up

    if lesson.script is None:
        raise UserError(UNUSABLE)
    script = await offload(lesson.script, state)  # it may pack megabytes of data
    state.download = await offload(script_download, script, lesson.id, f"neuron_lab_{lesson.id}")


def dismiss(state: AnyState, lesson: Lesson) -> None:
    state.notice = ""


COMMON_ACTIONS: dict[str, Callable[..., Any]] = {
    "set": set_setting,
    "play": play,
    "reset": reset,
    "turn": turn,
    "restore": restore,
    "restrict": restrict,
    "choose_address": choose_address,
    "take_code": take_code,
    "upload": collect_upload,
    "too_large": too_large,
    "dismiss": dismiss,
    "code_ran": code_ran,
    "take_notebook": take_notebook,
    "add_to_lecture": add_to_lecture,
    **{
        action.__name__: action for action in (*GUIDE_ACTIONS, *LEADING_ACTIONS, *ATTENDING_ACTIONS)
    },
}
