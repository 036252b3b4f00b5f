"""Running an event: the actions that every lesson has, and the check on a lesson's own."""

import inspect
import time
from collections.abc import Callable
from functools import cache
from typing import Any, Literal, get_type_hints

from pydantic import BaseModel, ConfigDict, ValidationError, create_model

from neuron_lab.classroom.addresses import classroom_addresses
from neuron_lab.lesson.course import neighbour
from neuron_lab.lesson.language import N_, UserError
from neuron_lab.lesson.links import read_link
from neuron_lab.lesson.locks import changed_by
from neuron_lab.lesson.parts import Action, AnyState, Lesson
from neuron_lab.lesson.settings import own_names
from neuron_lab.lesson.state import ambiguity, lock_error
from neuron_lab.lesson.visit import Restriction
from neuron_lab.live.messages import Event
from neuron_lab.live.undo import restore
from neuron_lab.live.uploads import collect_upload, too_large
from neuron_lab.runs.executor import offload

UNUSABLE = N_("That input could not be used, so nothing was changed.")


async def run_event(lesson: Lesson, state: AnyState, event: Event) -> float:
    """Check the event's arguments and run its action. Returns the seconds spent awaiting it."""
    own = lesson.action_by_name.get(event.action)
    action = own or COMMON_ACTIONS.get(event.action)
    if action is None:
        raise UserError(UNUSABLE)
    given = (state,) if own else (state, lesson)
    try:
        args = _arguments(action, len(given)).model_validate(event.args)
    except ValidationError as error:
        if advice := ambiguity(error):
            raise UserError(N_("{advice}."), advice=advice) from error
        if isinstance(typed := event.args.get("value"), str):
            message = N_("“{text}” is not a number that fits here.")
            raise UserError(message, text=typed[:40]) from error
        raise UserError(UNUSABLE) from error
    if locked := state.settings.locked:
        for name in sorted(locked & changed_by(lesson, state.settings, event.action, event.args)):
            raise lock_error(state.settings, name)
    outcome = action(*given, **vars(args))
    started = time.perf_counter()
    if outcome is not None:
        await outcome
    return time.perf_counter() - started


@cache
def _arguments(action: Action, skipped: int) -> type[BaseModel]:
    """A model of the action's parameters. What a gesture adds beyond them is left out."""
    hints = get_type_hints(action, include_extras=True)
    fields: dict[str, Any] = {
        p.name: (hints[p.name], ... if p.default is p.empty else p.default)
        for p in list(inspect.signature(action).parameters.values())[skipped:]
    }
    return create_model("Arguments", __config__=ConfigDict(allow_inf_nan=False), **fields)


def set_setting(state: AnyState, lesson: Lesson, name: str, value: bool | float | str) -> None:
    if name == "scene":
        show_scene(state, lesson, str(value))
    elif name in lesson.settings.model_fields and name not in ("lock", "hide"):
        state.set(**{name: value})
    else:
        raise UserError(UNUSABLE)


def show_scene(state: AnyState, lesson: Lesson, scene: str) -> None:
    if scene not in lesson.scene_by_id:
        raise UserError(UNUSABLE)
    state.set(scene=scene, playing=False)


def play(state: AnyState, lesson: Lesson) -> None:
    state.set(playing=not state.settings.playing)


def reset(state: AnyState, lesson: Lesson) -> None:
    """Back to the link that was opened, or else to the worked example. The work stays."""
    linked = read_link(lesson.settings, state.visit.origin, lesson.scene_by_id)[0]
    state.set_unlocked(
        playing=False, **{name: getattr(linked, name) for name in own_names(lesson.settings)}
    )
    state.load()


def turn(state: AnyState, lesson: Lesson, by: Literal[-1, 1], arriving: bool = False) -> None:
    """A clicker's page turn: uncover the result, else the next scene, else the next lesson."""
    scenes = list(lesson.scene_by_id)
    if arriving:
        show_scene(state, lesson, scenes[0 if by > 0 else -1])
    elif by > 0 and state.settings.cover:
        state.set(cover=False)
    elif 0 <= (place := scenes.index(state.settings.scene) + by) < len(scenes):
        show_scene(state, lesson, scenes[place])
    elif other := neighbour(lesson.id, by):
        state.destination = other, ""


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
}
