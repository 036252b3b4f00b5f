"""From ink to numbers: the crop, the frame of 28 × 28, and the row of 784."""

import numpy as np
from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.images import grey_image
from neuron_lab.draw.markup import NOTHING, fixed, formula, note, short
from neuron_lab.draw.plane import Plane
from neuron_lab.lesson.cache import shared_cache
from neuron_lab.lesson.language import _
from neuron_lab.lesson.parts import View
from nncore.floats import Array
from nncore.preprocessing import FRAME, FRAME_CENTRE, centre_of_mass, ink_box
from pages.digits.own import network_controls, while_training
from pages.digits.pad import HEIGHT, pad_controls, pad_panel, pad_toolbar
from pages.digits.photos import photo_stages
from pages.digits.reading import read_pad, source_of, verdict
from pages.digits.settings import Learner

GRID = Plane(10, 40, 320, 320, xs=(0, FRAME), ys=(FRAME, 0))
ROW = Plane(5, 310, 250, 50, xs=(0, FRAME * FRAME), ys=(0, 1))
LONG_ROW = Plane(5, 24, 410, 34, ROW.xs, ROW.ys)  # when it stands alone
RULES = "".join(f"M{GRID.x(k):.1f} 40v320M10 {GRID.y(k):.1f}h320" for k in range(1, FRAME))
LOUPE = 5
CELL = 46


def point_at_pixel(state: Learner, x: float, y: float) -> None:
    column, row = (int(min(max(value, 0), FRAME - 1)) for value in (x, y))
    state.set(pixel=row * FRAME + column)


def point_along_row(state: Learner, x: float) -> None:
    state.set(pixel=int(min(max(x, 0), FRAME * FRAME - 1)))


def pixels(state: Learner) -> View:
    reading, pixel = read_pad(state, example=state.work.untouched), state.settings.pixel
    image, (row, column) = reading.image, divmod(pixel, FRAME)
    place = f"x[28 × {row} + {column}] = x[{pixel}] = {short(image[row, column], 2)}"
    stages = [photo_stages(state)] if state.narrow else []
    return View(
        picture=[pad_panel(state, reading), *stages, _frame(state, image), _numbers(state, image)],
        summary=verdict(state, reading),
        working=[
            formula(_("Row {row}, column {column}: {place}", row=row, column=column, place=place)),
            note(_measures(image)),
            note(source_of(state)),
        ],
        toolbar=pad_toolbar(),
        controls=[*pad_controls(state), *network_controls(state, reading)],
        repeat=while_training(state),
    )


def _measures(image: Array) -> str:
    if not (image > 0.1).any():
        return ""
    low, high = ink_box(image > 0.1)
    (width, height), (x, y) = high - low, centre_of_mass(image)
    return _(
        "The ink is {width} × {height} pixels and balances at ({x}, {y})."
        " The network learnt from digits 20 pixels long that balance at (14, 14).",
        width=width,
        height=height,
        x=fixed(x, 1),
        y=fixed(y, 1),
    )


def _frame(state: Learner, image: Array) -> Markup:
    row, column = divmod(state.settings.pixel, FRAME)
    side, marks = GRID.width / FRAME, []
    if state.shows("centre") and (image > 0.1).any():
        low, high = ink_box(image > 0.1)
        width, height = side * (high - low)
        marks = [
            svg.rect(*GRID.at(*low), width, height, "pos outline dashed", corner=0),
            svg.circle(*GRID.at(*(centre_of_mass(image) + 0.5)), 5, "pos"),
        ]
    title = _("Cropped and centred") if state.settings.centring else _("Merely shrunk")
    span, foot = LOUPE if state.shows("loupe") else 1, _centre_legend()
    corner = GRID.at(column - span // 2, row - span // 2)
    if not state.shows("centre"):
        values = {"row": row, "column": column, "value": short(image[row, column], 2)}
        words = _("Row {row}, column {column} holds {value}", **values)
        title, foot = _("What the network is given"), svg.text(170, 380, words, "focus bold")
    return svg.panel(
        340,
        HEIGHT,
        svg.text(170, 20, f"{title} · 28 × 28", "muted"),
        GRID.image(grey_image(image), "pixels"),
        svg.path(RULES, "line grid"),
        GRID.clip(
            *marks, svg.rect(*corner, span * side, span * side, "picked outline thick", corner=0)
        ),
        foot,
        GRID.surface(point_at_pixel, _("Point at a pixel"), hover=True),
        label=title,
    )


@shared_cache()
def _centre_legend() -> Markup:
    x, y = GRID.at(FRAME_CENTRE + 0.5, FRAME_CENTRE + 0.5)
    return svg.group(
        svg.path(f"M{x - 11:.1f} {y:.1f}h22M{x:.1f} {y - 11:.1f}v22", "line good"),
        svg.text(10, 378, _("● centre of mass"), "small pos start"),
        svg.text(330, 378, "+ (14, 14)", "small good end"),
    )


def _numbers(state: Learner, image: Array) -> Markup:
    label = _("The pixels as numbers")
    if not state.shows("loupe"):
        alone = svg.panel(420, 84, _row(state, image, LONG_ROW), label=label)
        return alone if state.shows("row") else NOTHING
    pixel, left = state.settings.pixel, 130 - LOUPE * CELL / 2
    row, column = divmod(pixel, FRAME)
    near = np.pad(image, 2, constant_values=-1)[row : row + LOUPE, column : column + LOUPE]
    numbers = [
        svg.text(
            left + (across + 0.5) * CELL,
            40 + (down + 0.5) * CELL,
            "" if value < 0 else f"{value:.2f}" if value else "0",
            "small on-white" if value > 0.5 else "small on-black",
        )
        for down, values in enumerate(near.tolist())
        for across, value in enumerate(values)
    ]
    shapes = [
        svg.text(130, 20, _("Close-up: 0 is paper, 1 is ink"), "muted"),
        svg.image(left, 40, LOUPE * CELL, LOUPE * CELL, grey_image(near), "pixels"),
        *numbers,
        svg.rect(left + 2 * CELL, 40 + 2 * CELL, CELL, CELL, "focus outline thick"),
        _row(state, image, ROW) if state.shows("row") else NOTHING,
    ]
    height = HEIGHT if state.shows("row") else 310
    if state.narrow:
        centred = svg.group(*shapes, attrs=Markup(' transform="translate(50)"'))
        return svg.panel(360, height, centred, label=label)
    return svg.panel(260, height, *shapes, label=label)


def _row(state: Learner, image: Array, row: Plane) -> Markup:
    """Thin bars, drawn only where there is ink."""
    inked, foot, x = np.flatnonzero(image), row.y(0), row.x(state.settings.pixel + 0.5)
    heights = (row.height * image.ravel()[inked]).tolist()
    bars = zip(row.x(inked + 0.5).tolist(), heights, strict=True)
    return svg.group(
        svg.text(row.x(392), row.top - 16, _("Row after row: 784 inputs"), "small muted"),
        svg.rect(row.left, row.top, row.width, row.height, "muted wash", corner=0),
        svg.path("".join([f"M{x:.1f} {foot:g}v-{tall:.0f}" for x, tall in bars]), "line thin"),
        svg.line(x, row.top - 5, x, foot + 5, "focus thick"),
        svg.text(row.left, foot + 18, "x[0]", "small muted start"),
        svg.text(row.x(784), foot + 18, "x[783]", "small muted end"),
        row.surface(point_along_row, _("Point at an input"), hover=True),
    )
