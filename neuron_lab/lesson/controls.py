"""Sliders, fields, choices and buttons. Those for settings are built from their declaration."""

import math
from typing import Any

from markupsafe import Markup, escape

from neuron_lab.draw.markup import NOTHING, attributes, join, row, tag, with_indices
from neuron_lab.lesson.cache import shared_cache
from neuron_lab.lesson.course import HOME
from neuron_lab.lesson.gestures import gesture
from neuron_lab.lesson.language import _, current_language
from neuron_lab.lesson.parts import Action, AnyState
from neuron_lab.lesson.settings import Choice, Choices, Number, Numbers, Settings, declared
from neuron_lab.lesson.typed_numbers import write_number


def control(state: AnyState, name: str, action: Action | None = None, label: str = "") -> Markup:
    """The control for a setting. Given an `action`, it passes that its `value` instead."""
    settings: Settings = state.settings
    if name in settings.hidden_names:
        return NOTHING
    text = label or _(declared(type(settings))[name].label)
    value = getattr(settings, name)
    return _control(type(settings), name, value, action, text)


def controls(state: AnyState, *names: str) -> list[Markup]:
    return [control(state, name) for name in names]


@shared_cache(2048)
def _control(
    model: type[Settings], name: str, value: Any, action: Action | None, label: str
) -> Markup:
    kind = declared(model)[name]
    report = gesture("input", action or "set", name=name)
    if isinstance(kind, Number):
        body = slider(kind, value, label, report)
    elif isinstance(kind, Numbers):
        typed = text_field(", ".join(map(write_number, value)), label, report, "wide")
        body = tag("label", tag("span", label), typed, cls="line typed")
    elif isinstance(kind, Choice) and kind.menu:
        body = menu({key: _(text) for key, text in kind.options.items()}, value, label, report)
    elif isinstance(kind, Choice | Choices):
        body = _chips(kind, name, value, label, action or "set")
    else:
        body = checkbox(value, label, report)
    return tag("div", body, cls="control", data_setting=name)


def slider(kind: Number, value: float, label: str, report: Markup) -> Markup:
    """A labelled slider with a field to type in. `report` is a gesture("input", …)."""
    low, high = kind.slider or (kind.low, kind.high)
    place, step, scale = value, kind.step, ""
    if kind.log:
        low, high, place = (round(math.log10(max(v, low)), 3) for v in (low, high, value))
        step, scale = (
            (1 / 3, ' data-log="whole"') if isinstance(value, int) else (0.05, " data-log")
        )
    return Markup(
        f'<div class="slider">{with_indices(tag("span", label))}{text_field(write_number(value), label, report)}'
        f'<input type="range" min="{low}" max="{high}" step="{step}" value="{place}"'
        f' aria-label="{escape(label)}" aria-valuetext="{write_number(value)}"'
        f"{scale}{report}></div>"
    )


def text_field(text: str, label: str, report: Markup, cls: str = "") -> Markup:
    """Reports its text as `value` on Enter, or when it loses focus."""
    return Markup(
        f'<input type="text" class="{cls}" value="{escape(text)}" aria-label="{escape(label)}"'
        f' autocomplete="off" spellcheck="false" maxlength="200"{report}>'
    )


def menu(options: dict[str, str], chosen: str, label: str, report: Markup) -> Markup:
    """A drop-down. Its texts are shown as given, so they may be a user's own."""
    items = (
        tag("option", text, value=key, selected=key == chosen) for key, text in options.items()
    )
    return tag("label", tag("span", label), tag("select", *items, attrs=report), cls="line")


def checkbox(checked: bool, label: str, report: Markup) -> Markup:
    box = Markup(f'<input type="checkbox"{" checked" if checked else ""}{report}>')
    return tag("label", box, tag("span", label), cls="check")


def _chips(
    kind: Choice | Choices, name: str, value: Any, label: str, action: Action | str
) -> Markup:
    chips = []
    for key, text in kind.options.items():
        several = isinstance(kind, Choices)
        pressed = key in value if several else key == value
        then = ",".join(sorted(set(value) ^ {key})) if several else key
        chips.append(button(_(text), action, pressed=pressed, name=name, value=then))
    return group(label, *chips)


def button(
    label: object,
    action: Action | str,
    /,
    *,
    cls: str = "",
    pressed: bool | None = None,
    disabled: bool = False,
    attrs: str = "",
    **args: object,
) -> Markup:
    """`cls` may be "primary" or "quiet". Give `pressed` to one of a set of alternatives."""
    flags = "" if pressed is None else f' aria-pressed="{str(pressed).lower()}"'
    flags += " disabled" if disabled else ""
    report = gesture("click", action, **args)
    return Markup(
        f'<button type="button" class="{cls}"{flags}{report}{attrs}>{escape(label)}</button>'
    )


def group(label: str, *children: object) -> Markup:
    """Buttons that belong together, under a label."""
    heading = with_indices(tag("span", label, cls="label")) if label else ""
    return tag("div", heading, row(*children), cls="group", role="group", aria_label=label or None)


def play_button(state: AnyState, action: Action | str = "play") -> Markup:
    """Play or Pause. The common action flips `settings.playing`."""
    label = _("Pause") if state.settings.playing else _("Play")
    cls = "primary pause" if state.settings.playing else "primary play"
    return button(label, action, cls=cls, attrs=attributes(data_testid="play"))


def undo_buttons(cls: str = "") -> Markup:
    """Undo and Redo, which every lesson has. In a toolbar or a picture, they leave the heading."""
    buttons = (("undo", _("Undo")), ("redo", _("Redo")))
    return join(
        tag("button", text, type="button", cls=cls, data_history=way) for way, text in buttons
    )


def upload_button(label: str, key: str) -> Markup:
    """Opens the file chooser of the lesson's Upload with that key."""
    return tag("button", label, type="button", data_upload=key)


def lesson_link(lesson: str, *children: object, cls: str = "", query: str = "") -> Markup:
    address = f"{'./' if lesson == HOME else lesson}?lang={current_language()}"
    return tag(
        "a",
        *children,
        cls=cls,
        href=f"{address}&{query}" if query else address,
        data_go=lesson,
        data_query=query,
    )
