"""Shift, rotate, thicken or speckle the input, and watch the answer break."""

import math

import numpy as np
from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.images import grey_image
from neuron_lab.draw.markup import NOTHING, note
from neuron_lab.draw.plane import Plane
from neuron_lab.draw.reveal import part
from neuron_lab.lesson.cache import Cache
from neuron_lab.lesson.controls import controls
from neuron_lab.lesson.language import _
from neuron_lab.lesson.locks import changes
from neuron_lab.lesson.parts import View
from neuron_lab.reader import Reading
from nncore.augment import add_pixel_noise, rotate_image, shift_image, thicken_image
from nncore.floats import Array
from nncore.preprocessing import centre_digit
from pages.digits.outputs import outputs_panel
from pages.digits.own import network_controls, while_training
from pages.digits.pad import HEIGHT, samples
from pages.digits.reading import (
    answer_in_words,
    answer_of,
    chance,
    chosen_network,
    read_pad,
    source_of,
)
from pages.digits.settings import MAX_SHIFT, DigitSettings, Learner

TABLE = Plane(20, 40, 340, 340, xs=(-14, 14), ys=(14, -14))
ARM = 6  # from the knob that shifts to the knob that turns, in pixels
_SPOILED = Cache[tuple[Reading, Array, Reading]]()


def spoil(settings: DigitSettings, image: Array) -> Array:
    image = rotate_image(thicken_image(image, settings.thicken), settings.turn)
    image = shift_image(image, settings.right, settings.down)
    return add_pixel_noise(image, settings.noise, np.random.default_rng(0))


def before_and_after(state: Learner) -> tuple[Reading, Array, Reading]:
    """The reading of the clean digit, the spoiled image, and the reading of that."""
    before = read_pad(state, example=True)

    def read() -> tuple[Reading, Array, Reading]:
        spoiled = spoil(state.settings, before.image)
        given = centre_digit(spoiled) if state.settings.recentre else spoiled
        after = read_pad(state, example=True, alter=lambda _: given)
        return before, spoiled, after if given.any() else after._replace(digit=None, doubt=None)

    key = state.settings, state.work, state.shown, chosen_network(state)
    return _SPOILED.get(state, key, read)


@changes("right", "down")
def shift(state: Learner, x: float, y: float) -> None:
    right, down = (round(2 * min(max(value, -MAX_SHIFT), MAX_SHIFT)) / 2 for value in (x, y))
    state.set(right=right, down=down)


@changes("turn")
def rotate(state: Learner, x: float, y: float) -> None:
    settings = state.settings
    state.set(turn=round(math.degrees(math.atan2(x - settings.right, settings.down - y))))


def breaking(state: Learner) -> View:
    before, spoiled, after = before_and_after(state)
    table = _table(state, spoiled) if state.shows("table") else NOTHING
    given = _given(state, before, spoiled, after) if state.shows("given") else NOTHING
    outputs = outputs_panel(state, after)
    lesson = _("Each weight belongs to one pixel, so moved ink meets the wrong weights.")
    if state.settings.recentre:
        lesson = _("Centring undoes a shift, but not a turn. It takes noise for ink.")
    return View(
        picture=[table, outputs, given] if state.narrow else [table, given, outputs],
        summary=_outcome(before, after),
        working=[note(lesson), note(source_of(state, example=True))],
        controls=[
            *controls(state, "recentre", "turn", "thicken", "noise"),
            samples(),
            *network_controls(state, before),
        ],
        more=controls(state, "right", "down", "centring"),
        repeat=while_training(state),
    )


def _outcome(before: Reading, after: Reading) -> str:
    if after.digit is None:
        return _("No ink is left, so there is nothing to read.")
    if answer_of(after) is None or answer_of(before) is None:
        return answer_in_words(after)
    values = {
        "before": before.digit,
        "after": after.digit,
        "share": chance(after.probabilities.max()),
    }
    if before.digit == after.digit:
        return _("The network still reads {after}, with probability {share}.", **values)
    return _("Broken: {before} is now read as {after}, with probability {share}.", **values)


def _table(state: Learner, spoiled: Array) -> Markup:
    x, y, angle = state.settings.right, state.settings.down, math.radians(state.settings.turn)
    tip = x + ARM * math.sin(angle), y - ARM * math.cos(angle)
    arm = (
        svg.circle(
            *TABLE.at(x, y), round(ARM * TABLE.width / 28), "focus outline thin dashed inert"
        ),
        svg.line(*TABLE.at(x, y), *TABLE.at(*tip), "focus inert"),
        TABLE.handle(*tip, rotate, _("Rotate the digit")),
    )
    return svg.panel(
        380,
        HEIGHT,
        svg.text(190, 20, _("Move the digit"), "muted"),
        TABLE.image(grey_image(spoiled), "pixels"),
        part(state, "arm", *arm),
        TABLE.handle(x, y, shift, _("Shift the digit"), nudge=1),
        label=_("The spoiled digit"),
    )


def _given(state: Learner, before: Reading, spoiled: Array, after: Reading) -> Markup:
    """The guide compares the input with the moved digit, so that only preprocessing parts them."""
    first = (_("The moved digit"), spoiled) if state.guided else (_("Original"), before.image)
    second = _("The network's input"), after.image
    if state.narrow:
        size, clean, given = (400, 190), (30, 34), (220, 34)
    else:
        size, clean, given = (220, HEIGHT), (35, 40), (35, 230)
    shapes = []
    for (x, y), (words, image) in [(clean, first), (given, second)]:
        shapes.append(svg.text(x + 75, y - 18, words, "muted"))
        shapes.append(svg.image(x, y, 150, 150, grey_image(image), "pixels"))
    if not state.narrow:
        shapes += [svg.arrow(x, 305, x + 26, 305, "muted") for x in (0, 194)]
    return svg.panel(*size, *shapes, label=_("What the network is given"))
