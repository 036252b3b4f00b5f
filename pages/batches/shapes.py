"""One batch crossing the network: a block for each array, and a row for each image."""

from functools import cache, lru_cache

import numpy as np
from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.images import grey_image, signed_image
from neuron_lab.draw.markup import NOTHING, fixed, formula, note, superscript, tag, toned
from neuron_lab.draw.plane import Plane
from neuron_lab.lesson.controls import controls
from neuron_lab.lesson.language import _
from neuron_lab.lesson.locks import changes
from neuron_lab.lesson.parts import Call, View
from neuron_lab.reader import shipped_network
from neuron_lab.reader.scoring import digit_inputs
from neuron_lab.textbook.batches import read_batch
from nncore.floats import Array
from nncore.network import forward
from pages.batches.settings import MOST_ROWS, Learner

TOP, ROW, GAP = 50, 29, 18
BLOCKS = Plane(38, TOP, 398, MOST_ROWS * ROW, (38, 436), (MOST_ROWS, 0))
OUTPUTS = Plane(38, TOP, 340, MOST_ROWS * ROW, (0, 10), (MOST_ROWS, 0))


@cache
def arrays() -> list[Array]:
    """Each layer's values for the first few test images."""
    return forward(shipped_network(), digit_inputs(0, MOST_ROWS)).values


@changes("rows")
def resize_batch(state: Learner, y: float) -> None:
    state.set(rows=round(min(max(y, 1), MOST_ROWS)))


def point_at_array(state: Learner, x: float, y: float, output: bool = False) -> None:
    layer = len(_spans()) if output else sum(x >= left - GAP for left, _width in _spans()[1:])
    state.set(layer=max(layer, 1), row=int(min(max(y, 0), state.settings.rows - 1)))


def shapes(state: Learner) -> View:
    settings = state.settings
    count, axis = settings.rows, int(settings.axis)
    row, layer = min(settings.row, count - 1), min(settings.layer, len(arrays()) - 1)
    alone = not state.shows("layers")
    left, width = (0, 0) if alone else [*_spans(), (0, 0)][layer]
    hidden = svg.panel(
        440,
        424,
        _blocks(count, alone),
        svg.rect(left, TOP - 46, width, 44, "focus wash"),
        svg.rect(2, BLOCKS.y(row), 434, ROW, "outline focus"),
        BLOCKS.surface(point_at_array, _("Choose an array and a row"), hover=True),
        svg.line(2, BLOCKS.y(count), 436, BLOCKS.y(count), "focus thick inert"),
        BLOCKS.handle(237, count, resize_batch, _("Images in the batch, N"), axis="y", nudge=1),
        label=_("The batch, layer by layer"),
    )
    output = svg.panel(
        440,
        424,
        _outputs(count, axis),
        svg.rect(OUTPUTS.x(3.5), TOP - 46, 0 if width else 102, 24, "focus wash"),
        svg.rect(2, OUTPUTS.y(row), 376, ROW, "outline focus"),
        OUTPUTS.surface(point_at_array, _("Choose a row"), hover=True, output=True),
        label=_("The probabilities and their argmax"),
    )
    answers = arrays()[-1][:count].argmax(axis=axis)
    flow = " → ".join(f"({count},\N{NO-BREAK SPACE}{values.shape[1]})" for values in arrays())
    flow += f" → argmax → ({len(answers)},)"
    meaning = _("axis=1 looks along each row, and gives one digit for each image.")
    if axis == 0:
        meaning = _("axis=0 looks down each column, and gives a row number for each digit: a bug.")
    chosen = [formula(f"np.argmax(Y, axis={axis}) = ", tag("b", answers.tolist())), note(meaning)]
    network = shipped_network()
    return View(
        picture=[
            hidden if state.shows("inputs") else NOTHING,
            output if state.shows("outputs") else NOTHING,
        ],
        summary=_("Shapes: {flow}", flow=flow),
        working=[_product(layer, count), *(chosen if state.shows("outputs") else ())],
        code=Call(read_batch, (arrays()[0][:count], network.weights, network.biases, axis)),
        controls=[
            *controls(state, "rows", "axis"),
            note(
                _("X holds the pixels, each Z a hidden layer's outputs, and Y the probabilities.")
            ),
            note(_("N never appears in the shape of a weight or a bias, and rows never mix.")),
        ],
    )


def _of_layer(symbol: str, layer: int) -> str:
    return symbol + superscript(f"({layer})")


def _name(layer: int) -> str:
    return "X" if layer == 0 else "Y" if layer == len(arrays()) - 1 else _of_layer("Z", layer)


def _product(layer: int, count: int) -> Markup:
    inputs, outputs = arrays()[layer - 1].shape[1], arrays()[layer].shape[1]
    function = "softmax" if layer == len(arrays()) - 1 else "h"
    parts = [
        (_name(layer), f" ({count}, {outputs})", f" = {function}( "),
        (_name(layer - 1), f" ({count}, {inputs})", " · "),
        (_of_layer("W", layer), f" ({inputs}, {outputs})", " + "),
        (_of_layer("b", layer), f" ({outputs},)", " )"),
    ]
    return formula(
        *(
            tag("span", tag("b", name), toned(shape, "muted"), cls="whole") + then
            for name, shape, then in parts
        )
    )


@cache
def _spans() -> list[tuple[float, float]]:
    """The left edge and width of each block before the output. Wider layers get wider blocks."""
    sizes = np.sqrt([values.shape[1] for values in arrays()[:-1]])
    widths = sizes / sizes.sum() * (BLOCKS.width - GAP * len(sizes))
    lefts = BLOCKS.left + np.cumsum(widths + GAP) - (widths + GAP)
    return list(zip(lefts.tolist(), widths.tolist(), strict=True))


@lru_cache(maxsize=MOST_ROWS)
def _thumbnails(count: int) -> Markup:
    """The batch's images, and in pale those that could still join it."""
    return svg.group(
        *(
            svg.image(2, TOP, ROW, n * ROW, grey_image(arrays()[0][:n].reshape(-1, 28)), style)
            for n, style in ((MOST_ROWS, "faint"), (count, ""))
        )
    )


def _outlines(left: float, width: float, count: int) -> Markup:
    """Round an array's rows, and dashed round the room for more."""
    room = svg.rect(left, TOP, width, MOST_ROWS * ROW, "outline thin dashed muted faint", corner=0)
    return room + svg.rect(left, TOP, width, count * ROW, "outline thin muted", corner=0)


@lru_cache(maxsize=2 * MOST_ROWS)
def _blocks(count: int, alone: bool) -> Markup:
    """When it is `alone`, X takes the whole width."""
    drawn, height = [_thumbnails(count)], count * ROW
    for layer, (left, width) in enumerate([(BLOCKS.left, BLOCKS.width)] if alone else _spans()):
        values, middle = arrays()[layer], left + width / 2
        # A row has more numbers than its block has pixels, so evenly spaced ones stand for it.
        sample = values[:count, np.linspace(0, values.shape[1] - 1, int(width)).astype(int)]
        url = signed_image(sample, float(values.max()) / 2) if layer else grey_image(sample)
        drawn += [
            svg.image(left, TOP, width, height, url, "pixels"),
            _outlines(left, width, count),
            svg.text(middle, TOP - 34, _name(layer), "bold"),
            svg.text(middle, TOP - 13, f"({count}, {values.shape[1]})", "small"),
        ]
        if not alone:
            end = left + width
            drawn.append(svg.arrow(end + 2, TOP + 14, end + GAP - 2, TOP + 14, "muted", 8))
    rules = "".join(f"M2 {BLOCKS.y(row):g}H436" for row in range(1, count))
    return svg.group(*drawn, svg.path(rules, "line paper"))


@lru_cache(maxsize=2 * MOST_ROWS)
def _outputs(count: int, axis: int) -> Markup:
    y = arrays()[-1][:count]
    winners, marks = y.argmax(axis=axis).tolist(), []
    for index, winner in enumerate(winners):
        row, digit = (index, winner) if axis else (winner, index)
        left, top = (412, OUTPUTS.y(row + 0.5)) if axis else OUTPUTS.at(digit + 0.5, count + 0.5)
        marks += [
            svg.rect(*OUTPUTS.at(digit, row), 34, ROW, "pos faint"),
            svg.text(left, top, winner, "bold" if axis else "bold bad"),
        ]
    numbers = [
        svg.text(
            *OUTPUTS.at(digit + 0.5, row + 0.5),
            fixed(value),
            _tone(value, winners[row] == digit if axis else winners[digit] == row),
        )
        for (row, digit), value in np.ndenumerate(y)
    ]
    return svg.group(
        _thumbnails(count),
        svg.text(OUTPUTS.x(5), TOP - 34, f"Y ({count}, 10)", "bold"),
        svg.text(412, TOP - 13, "argmax" * axis, "small"),
        *(svg.text(OUTPUTS.x(k + 0.5), TOP - 12, k, "small muted") for k in range(10)),
        _outlines(OUTPUTS.left, OUTPUTS.width, count),
        # Apart, so that another row adds numbers to the page and does not shift them all.
        svg.group(svg.group(*marks), svg.group(*numbers), cls="result"),
    )


def _tone(probability: float, chosen: bool) -> str:
    return "small" if chosen or probability >= 0.005 else "small muted"
