"""The pad, and the controls that go with it."""

import numpy as np
from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.images import grey_image
from neuron_lab.draw.markup import NOTHING, attributes, tag
from neuron_lab.draw.plane import Plane
from neuron_lab.lesson.cache import Cache, shared_cache
from neuron_lab.lesson.controls import button, control, undo_buttons, upload_button
from neuron_lab.lesson.gestures import gesture
from neuron_lab.lesson.language import N_, _
from neuron_lab.mnist import load_mnist
from neuron_lab.reader import Reading
from neuron_lab.reader.doubts import Doubt
from nncore.preprocessing import PAD_PEN
from pages.digits.drawing import ERASER, PEN_AT, clear, draw, load_sample, next_sample, unpack_ink
from pages.digits.photos import PHOTO_UPLOAD, photo_stages
from pages.digits.reading import EXAMPLE, answer_of
from pages.digits.settings import Learner, Stroke

SIDE = 320
HEIGHT = 400
# A phone's pad leaves a margin on each side, where a finger can still scroll the page.
PADS = {
    False: Plane(0, 40, SIDE, SIDE, xs=(0, 1), ys=(1, 0)),
    True: Plane(40, 2, SIDE, SIDE, xs=(0, 1), ys=(1, 0)),
}
NO_ANSWER: dict[Doubt | None, str] = {
    "dot": N_("A dot, not a digit"),
    "several": N_("More than one digit"),
    "scribble": N_("This does not look like a digit"),
    "unsure": N_("No digit stands out"),
}
_PAD = Cache[Markup]()


def pad_panel(state: Learner, reading: Reading) -> Markup:
    """The browser draws the stroke under way, so this panel rests until the pen is lifted."""
    if not state.shows("pad"):
        return NOTHING
    work, writing = state.work, PEN_AT.get(state)
    lines = work.strokes if writing else work.lines
    doubt = work.picture_doubt if work.empty else reading.doubt
    words = "" if writing or answer_of(reading) is not None else NO_ANSWER.get(doubt, "")
    key = lines, words, work.ink, work.empty, work.begun, state.settings.tool, state.narrow
    return _PAD.get(state, key, lambda: _pad(state, lines, _(words)))


def _pad(state: Learner, lines: tuple[Stroke, ...], no_answer: str) -> Markup:
    pad, erasing = PADS[state.narrow], state.settings.tool == "eraser"
    # Each stroke repeats its first point, or a tap would have no length and leave no mark.
    paths = (np.array([line[0], *line]).T for line in lines)
    commands = "".join(svg.trace(pad.x(xs), pad.y(ys)) for xs, ys in paths)
    pen = attributes(style=f"stroke-width:{PAD_PEN * SIDE:g}")
    surface = pad.surface(
        draw,
        _("Drawing pad. Arrow keys move the pen, and Enter lowers and lifts it."),
        trail=True,
        armed=True,
        ink=(ERASER if erasing else PAD_PEN) * SIDE,
        attrs=attributes(data_testid="digit-pad"),
    )
    shapes = [
        svg.rect(pad.left, pad.top, SIDE, SIDE, "card", corner=8),
        svg.rect(pad.left, pad.top, SIDE, SIDE, "muted outline thin", corner=8),
        svg.group(
            _invitation(pad, state.work.begun) if state.work.empty else _ink(pad, state.work.ink)
        ),
        pad.clip(svg.path(commands, "line ink", pen)),
        svg.text(*pad.at(0.5, 0.05), no_answer, "bad bold halo result"),
        surface,
    ]
    label, flags = _("Your drawing"), attributes(data_erasing=erasing)
    if state.narrow:
        return svg.panel(SIDE + 80, SIDE + 4, *shapes, label=label, attrs=flags)
    title = svg.text(SIDE / 2, 20, _("Your drawing"), "muted")
    return svg.panel(SIDE, HEIGHT, title, *shapes, label=label, attrs=flags)


def _invitation(pad: Plane, begun: bool) -> Markup:
    words = svg.text(*pad.at(0.5, 0.87), _("Write a digit from 0 to 9"), "muted")
    return words if begun else words + pad.curve(EXAMPLE[:, 0], EXAMPLE[:, 1], "focus thick dashed")


def _ink(pad: Plane, packed: str) -> Markup:
    """As a mask, so that it takes the colour of the pen in either theme."""
    if (ink := unpack_ink(packed)) is None:
        return Markup("")
    mask = tag("mask", pad.image(grey_image(ink)), id="pad-ink")
    return mask + svg.rect(pad.left, pad.top, SIDE, SIDE, "ink", attributes(mask="url(#pad-ink)"))


@shared_cache()
def pad_toolbar() -> list[Markup]:
    named = attributes(data_setting="clear", data_testid="digit-clear")
    return [
        button(_("Clear"), clear, cls="primary", attrs=named),
        undo_buttons(),
        upload_button(_("Open a photo"), PHOTO_UPLOAD.key),
    ]


def pad_controls(state: Learner) -> list[Markup]:
    stages = NOTHING if state.narrow else photo_stages(state)
    return [control(state, "tool"), samples(), control(state, "centring"), stages]


@shared_cache()
def samples() -> Markup:
    buttons = []
    for digit in range(10):
        url = grey_image(load_mnist("test").images[next_sample(digit)].reshape(28, 28))
        picture = tag("img", src=url, alt=_("A test image of {digit}", digit=digit))
        load = gesture("click", load_sample, digit=digit)
        buttons.append(tag("button", picture, type="button", attrs=load))
    title = tag("span", _("Other people's digits. Click again for more."), cls="label")
    return tag("div", title, tag("div", *buttons, cls="samples"))
