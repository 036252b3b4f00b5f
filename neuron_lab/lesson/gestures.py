"""Attributes that make an element report a gesture to an action. Pass them as `attrs`."""

from html import escape

import orjson
from markupsafe import Markup

from neuron_lab.lesson.parts import Action


def gesture(kind: str, action: Action | str, /, **args: object) -> Markup:
    """`kind` is click, point, input, drag or hover. A string names one of the common actions."""
    name = action if isinstance(action, str) else action.__name__
    call = orjson.dumps([name, args], option=orjson.OPT_SERIALIZE_NUMPY).decode()
    quoted = escape(call, quote=False).replace("'", "&#39;")
    return Markup(f" data-{kind}='{quoted}'")


def clickable(action: Action | str, label: str, /, **args: object) -> Markup:
    """For a shape that acts as a button: a click, a tap, Enter or Space."""
    return gesture("click", action, **args) + _focusable(label)


def pointable(action: Action | str, label: str, /, **args: object) -> Markup:
    """For a shape that shows something when hovered, tapped or focused."""
    return gesture("point", action, **args) + _focusable(label)


def _focusable(label: str) -> Markup:
    return Markup(f' tabindex="0" role="button" aria-label="{escape(label)}"')
