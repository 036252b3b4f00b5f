"""Which gestures a teacher's link locks or hides. `State.set` is what holds the lock itself."""

import html
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import orjson

from neuron_lab.lesson.parts import Action, Lesson
from neuron_lab.lesson.settings import Settings

Names = Callable[[Any, Mapping[str, Any]], Iterable[str]]

# In a tag only, since a teacher's words may say the same.
GESTURE = re.compile(r" data-(click|input|drag|hover|point)='([^'<>]*)'(?=[^<>]*>)")

_changes: dict[Action, tuple[str | Names, ...]] = {}


def changes[A: Action](*names: str | Names) -> Callable[[A], A]:
    """Name the settings that an action exists to change. If one is locked, it looks locked.

    Where they depend on the gesture, give a function of the settings and the gesture's arguments.
    A gesture whose `name` argument is a setting needs no declaration.
    """

    def declare(action: A) -> A:
        _changes[action] = names
        return action

    return declare


def changed_by(
    lesson: Lesson, settings: Settings, action: str, args: Mapping[str, Any]
) -> set[str]:
    own = lesson.action_by_name.get(action)
    names = {str(args["name"])} if "name" in args and (own or action == "set") else set()
    for name in _changes.get(own, ()) if own else ():
        names.update([name] if isinstance(name, str) else name(settings, args))
    return names & type(settings).model_fields.keys()


def marked(lesson: Lesson, settings: Settings, item: str) -> str:
    """The HTML, with a mark on each thing that the link has locked or hidden."""

    def mark(found: re.Match[str]) -> str:
        action, args = orjson.loads(html.unescape(found[2]))
        names = changed_by(lesson, settings, action, args)
        if names & settings.locked:
            return f'{found[0]} data-locked disabled aria-disabled="true"'
        is_control = found[1] == "input" or "name" in args
        return found[0] + " data-hidden" * (
            is_control and bool(names) and names <= settings.hidden_names
        )

    return GESTURE.sub(mark, item)
