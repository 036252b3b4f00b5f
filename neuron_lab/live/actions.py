"""Running an event: the actions that every lesson has, and the check on a lesson's own."""

import asyncio
import inspect
import secrets
import time
from collections.abc import Callable
from functools import cache
from typing import Any, Literal, get_type_hints

from pydantic import BaseModel, ConfigDict, ValidationError, create_model

from neuron_lab.lesson.course import neighbour
from neuron_lab.lesson.language import N_, UserError
from neuron_lab.lesson.parts import Action, AnyState, Lesson
from neuron_lab.lesson.settings import defaults, own_names
from neuron_lab.live.messages import Event
from neuron_lab.runs.store import Store

UNUSABLE = N_("That input could not be used, so nothing was changed.")

# What was read from an upload waits here for the moment until its tab asks for it.
_uploads: Store[Any] = Store(64, seconds=30)


def hand_over(result: Any) -> str:
    """Leave an upload's result, or its UserError, to be collected with the returned ticket."""
    ticket = secrets.token_hex(16)
    _uploads.put(ticket, result)
    return ticket


async def run_event(lesson: Lesson, state: AnyState, event: Event) -> float:
    """Check the event's arguments and run its action. Returns the seconds spent awaiting it."""
    own = next((a for a in lesson.actions if a.__name__ == event.action), None)
    action = own or COMMON_ACTIONS.get(event.action)
    if action is None:
        raise UserError(UNUSABLE)
    given = (state,) if own else (state, lesson)
    try:
        args = _arguments(action, len(given)).model_validate(event.args)
    except ValidationError as error:
        if isinstance(typed := event.args.get("value"), str):
            message = N_("“{text}” is not a number that fits here.")
            raise UserError(message, text=typed[:40]) from error
        raise UserError(UNUSABLE) from error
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
    elif name in lesson.settings.model_fields:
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
    """Back to the worked example. The learner's work stays, as does what the link fixes."""
    default, free = defaults(lesson.settings), {*own_names(lesson.settings)} - state.settings.barred
    state.set(playing=False, **{name: default[name] for name in free})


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


def restrict(
    state: AnyState, lesson: Lesson, name: str, value: Literal["show", "lock", "hide"]
) -> None:
    """Choose how a control appears to those who follow the shared link."""
    if name not in own_names(lesson.settings):
        raise UserError(UNUSABLE)
    state.scratch["restrictions"] = state.scratch.get("restrictions", {}) | {name: value}


async def take_code(state: AnyState, lesson: Lesson) -> None:
    from neuron_lab.lesson.scripts import script_download  # seldom needed, so not part of start-up

    if lesson.script is None:
        raise UserError(UNUSABLE)
    script = await asyncio.to_thread(lesson.script, state)  # it may pack megabytes of data
    state.download = await asyncio.to_thread(
        script_download, script, lesson.id, f"neuron_lab_{lesson.id}"
    )


async def collect_upload(state: AnyState, lesson: Lesson, key: str, ticket: str) -> None:
    upload, result = next((u for u in lesson.uploads if u.key == key), None), _uploads.pop(ticket)
    if upload is None or result is None:
        raise UserError(N_("The file did not arrive. Please choose it again."))
    if isinstance(result, UserError):
        raise result
    if (outcome := upload.accept(state, result)) is not None:
        await outcome


def too_large(state: AnyState, lesson: Lesson, megabytes: int) -> None:
    raise UserError(N_("That is larger than the limit of {limit} MB."), limit=megabytes)


def dismiss(state: AnyState, lesson: Lesson) -> None:
    state.notice = ""


COMMON_ACTIONS: dict[str, Callable[..., Any]] = {
    "set": set_setting,
    "play": play,
    "reset": reset,
    "turn": turn,
    "restrict": restrict,
    "take_code": take_code,
    "upload": collect_upload,
    "too_large": too_large,
    "dismiss": dismiss,
}
