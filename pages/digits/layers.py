"""The network as it lights up: the input, a square for each hidden neuron, and the ten outputs."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.images import grey_image, signed_image
from neuron_lab.draw.markup import attributes, join
from neuron_lab.draw.plane import Plane
from neuron_lab.lesson.cache import shared_cache
from neuron_lab.lesson.gestures import pointable
from neuron_lab.lesson.language import _
from neuron_lab.reader import Reading
from nncore.floats import Array
from pages.digits.pad import HEIGHT
from pages.digits.reading import Neuron, answer_of, chance, chosen_network
from pages.digits.settings import OUTPUT_LAYER, Learner

WIDTH = 440
TOP, TALL = 40, 320
MIDDLE = TOP + TALL / 2
INPUT = 112
SHEET_LEFT, SHEET_WIDTH = 124, 312


class Sheet(NamedTuple):
    """All hidden layers on one grid. `cells` holds each layer's places in it, row by row."""

    plane: Plane
    rows: int
    columns: int
    cells: list[Array]

    def box(self, cell: int) -> tuple[float, float, float, float]:
        row, column = divmod(int(cell), self.columns)
        size = self.plane.width / self.columns, TALL / self.rows
        return *self.plane.at(column, row), *size


@lru_cache(maxsize=64)
def _sheet(hidden: tuple[int, ...]) -> Sheet:
    rows = 32 if max(hidden) > 256 else 16
    widths = [math.ceil(size / rows) for size in hidden]
    slots = [max(width + 3, 8) for width in widths]  # room for an arrow and a title
    columns, cells = sum(slots), []
    for index, size in enumerate(hidden):
        column, row = np.divmod(np.arange(size), rows)
        column += sum(slots[:index]) + (slots[index] - widths[index]) // 2
        cells.append((row + max(rows - size, 0) // 2) * columns + column)
    width = min(SHEET_WIDTH, columns * TALL / rows)
    left = SHEET_LEFT + (SHEET_WIDTH - width) / 2
    return Sheet(Plane(left, TOP, width, TALL, (0, columns), (rows, 0)), rows, columns, cells)


def point_at_neuron(state: Learner, x: float, y: float) -> None:
    if not (hidden := chosen_network(state).sizes[1:-1]):
        return
    sheet = _sheet(hidden)
    x, y = min(max(x, 0), sheet.columns), min(max(y, 0), sheet.rows)
    places = (np.divmod(cells, sheet.columns) for cells in sheet.cells)
    distances = [np.hypot(column + 0.5 - x, row + 0.5 - y) for row, column in places]
    nearest = int(np.argmin([d.min() for d in distances]))
    state.set(pointing=True, layer=nearest + 1, neuron=int(distances[nearest].argmin()))


def point_at_digit(state: Learner, digit: int) -> None:
    state.set(pointing=True, layer=OUTPUT_LAYER, neuron=digit)


def layers_panel(
    state: Learner, reading: Reading, picked: Neuron | None, votes: Array | None = None
) -> Markup:
    """Given `votes`, the input shows them in place of its ink."""
    hidden = tuple(len(z) for z in reading.trace.values[1:-1])
    under, over = _scenery(hidden, state.narrow)
    url = grey_image(reading.image) if votes is None else vote_image(votes)
    lit = mark = Markup("")
    if hidden:
        sheet = _sheet(hidden)
        levels = np.zeros(sheet.rows * sheet.columns, np.float32)
        for cells, z in zip(sheet.cells, reading.trace.values[1:-1], strict=True):
            levels[cells] = 0 if reading.digit is None else z / (np.abs(z).max() or 1)
        lit = sheet.plane.image(signed_image(levels.reshape(sheet.rows, -1), 0.7), "pixels")
        if picked and not picked.is_output:
            x, y, width, height = sheet.box(sheet.cells[picked.layer - 1][picked.number])
            mark = svg.rect(x - 2, y - 2, width + 4, height + 4, "focus outline thick inert")
    picture = svg.image(0, MIDDLE - INPUT / 2, INPUT, INPUT, url, "pixels")
    return svg.panel(WIDTH, HEIGHT, under, picture, lit, over, mark, label=_("The layers"))


def vote_image(votes: Array) -> str:
    return signed_image(votes.reshape(28, 28), 0.6 * float(np.abs(votes).max()))


@shared_cache(64)
def _scenery(hidden: tuple[int, ...], narrow: bool) -> tuple[Markup, Markup]:
    """What lies under the lit neurons, and what lies over them."""
    under = [
        svg.rect(0, MIDDLE - INPUT / 2, INPUT, INPUT, "card", corner=0),
        svg.text(INPUT / 2, MIDDLE - INPUT / 2 - 18, _("Input"), "muted"),
        svg.text(INPUT / 2, MIDDLE + INPUT / 2 + 18, "28 × 28 = 784", "small muted"),
    ]
    if not hidden:
        words = svg.text(280, MIDDLE - 20, _("No hidden layer"), "muted")
        return join([*under, svg.arrow(INPUT + 8, MIDDLE, WIDTH, MIDDLE, "muted"), words]), join([])
    sheet, edge, blocks, rules = _sheet(hidden), float(INPUT), "", ""
    for layer, cells in enumerate(sheet.cells, start=1):
        left, top, width, height = sheet.box(cells[0])
        for first in range(0, len(cells), sheet.rows):
            x, tall = sheet.box(cells[first])[0], min(sheet.rows, len(cells) - first) * height
            blocks += f"M{x:.1f} {top:g}h{width:.1f}v{tall:g}h{-width:.1f}z"
            rules += f"M{x:.1f} {TOP}v{TALL}"
        under += [
            svg.arrow(edge + 4, MIDDLE, left - 3, MIDDLE, "muted", head=8),
            svg.text((left + x + width) / 2, 20, _("Layer {n}", n=layer), "small muted"),
            svg.text((left + x + width) / 2, TOP + TALL + 18, len(cells), "small muted"),
        ]
        edge = x + width
        rules += "".join(
            f"M{left:.1f} {TOP + row * height:g}H{edge:.1f}" for row in range(1, sheet.rows)
        )
    under.append(svg.path(blocks, "shape muted wash"))
    if not narrow:  # on a phone the outputs stand above, not beside
        under.append(svg.arrow(edge + 4, MIDDLE, WIDTH + 4, MIDDLE, "muted", head=8))
    surface = sheet.plane.surface(point_at_neuron, _("Point at a hidden neuron"), hover=True)
    return join(under), svg.path(rules, "line paper thin") + surface


def outputs_panel(
    state: Learner, reading: Reading, picked: Neuron | None = None, answering: bool = True
) -> Markup:
    """Ten bars and the answer: a column on a laptop, a row on a phone."""
    answer, shapes = answer_of(reading), []
    shares = [0.0] * 10 if reading.digit is None else reading.probabilities.tolist()
    for digit, share in enumerate(shares):
        tone = "result pos" if digit == answer and answering else "result muted faint"
        words = "" if reading.digit is None else chance(share, 0)
        if state.narrow:
            shapes.append(svg.rect(86 + 35 * digit, 84, 24, -62 * share, tone))
            shapes.append(svg.text(98 + 35 * digit, 11, words, "result small"))
        else:
            shapes.append(svg.rect(24, _row_top(digit) + 4, 88 * share, 18, tone))
            shapes.append(svg.text(158, _row_top(digit) + 13, words, "result small end"))
    shapes.append(_answer(reading if answering else None, state.narrow))
    marked = picked.number if picked and picked.is_output else None
    under, over = _output_scenery(state.narrow, marked)
    size = (430, 114) if state.narrow else (160, HEIGHT)
    return svg.panel(*size, under, *shapes, over, label=_("The ten probabilities"))


def _answer(reading: Reading | None, narrow: bool) -> Markup:
    """With no `reading`, the bars are the example's, and the pad has no answer."""
    digit, words, style = "", "–", "answer muted faint"
    if reading is None:
        words, style = _("Example"), "muted"
    elif reading.digit is not None:
        digit = "" if answer_of(reading) is None else str(reading.digit)
        words, style = (f"{digit}?", "answer muted") if reading.doubt else (digit, "answer pos")
    x, y = (38, 54) if narrow else (80, 346)
    flags = attributes(data_testid="prediction", data_digit=digit)
    return svg.text(x, y, words, f"result {style}", flags)


def _row_top(digit: int) -> int:
    return TOP - 4 + 26 * digit


@shared_cache(64)
def _output_scenery(narrow: bool, marked: int | None) -> tuple[Markup, Markup]:
    under, over = [] if narrow else [svg.text(80, 20, _("Softmax"), "muted")], []
    for digit in range(10):
        point = pointable(point_at_digit, _("The output for {digit}", digit=digit), digit=digit)
        cls = "focus outline target result" if digit == marked else "reach"
        if narrow:
            x = 86 + 35 * digit
            under += [svg.rect(x, 22, 24, 62, "muted wash"), svg.text(x + 12, 100, digit, "bold")]
            over.append(svg.rect(x - 5, 1, 34, 112, cls, point))
        else:
            y = _row_top(digit)
            under += [
                svg.rect(24, y + 4, 88, 18, "muted wash"),
                svg.text(11, y + 13, digit, "bold"),
            ]
            over.append(svg.rect(0, y, 162, 26, cls, point))
    return join(under), join(over)
