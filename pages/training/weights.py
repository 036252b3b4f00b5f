"""The first layer's weights as pictures: beside the curves, and one neuron at a time."""

import math

import numpy as np
from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.gallery import Gallery
from neuron_lab.draw.images import signed_image, tiled
from neuron_lab.draw.markup import NOTHING, join
from neuron_lab.draw.reveal import told
from neuron_lab.lesson.controls import button, control, group
from neuron_lab.lesson.language import _
from neuron_lab.lesson.locks import changes
from neuron_lab.lesson.parts import Call, View
from neuron_lab.mnist import SAMPLES, training_samples
from neuron_lab.runs.reader import pixels, scored_images
from neuron_lab.textbook.training import deep_backward
from nncore.floats import Array
from pages.training.answers import answers
from pages.training.checkpoint import Place, Shown, on_show, timeline
from pages.training.curves import curves_panel
from pages.training.layout import examples, is_cramped, scene_view
from pages.training.settings import USUAL, Learner

SHEET = Gallery(5, 28, columns=6, rows=5, side=69, gap=0)
SMALL_SHEET = Gallery(5, 44, columns=4, rows=3, side=103.5, gap=0)
STRIP = Gallery(5, 28, columns=6, rows=3, side=69, gap=0)
SMALL_STRIP = Gallery(5, 44, columns=5, rows=2, side=82.8, gap=0)
READ = Gallery(7, 266, columns=10, rows=2, side=41, gap=18)
FAVOURITES = Gallery(14, 232, columns=7, rows=3, side=56, gap=6)


def training(state: Learner, shown: Shown) -> View:
    strip = SMALL_STRIP if shown.sizes[1] <= SMALL_STRIP.capacity else STRIP
    picture = [curves_panel(state, shown), _schedule(state) if told(state, "schedule") else NOTHING]
    if state.shows("sheet"):
        read = shown.drawn("read", lambda: answers(shown.network, READ, "test"))
        picture[1] = _sheet_panel(state, shown, strip, 0, read)
    rows = scored_images((shown.config or USUAL).images, bool(shown.score and shown.score.sampled))
    seen, unseen = (f"{len(range(part.stop)[part]):,}" for part in rows)
    remarks = [
        _(
            "A step learns from one mini-batch, and an epoch is one pass through the training images."
        ),
        _(
            "Measured on {seen} training images and {unseen} test images. The scales are stretched at the good end.",
            seen=seen,
            unseen=unseen,
        ),
    ]
    first = "hidden", "activation", "optimiser", "rate", "images", "epochs"
    own = [examples("reader", "overfit")]
    view = scene_view(state, shown, picture, remarks, first, own_controls=own)
    if shown.config and shown.config.activation == "relu":
        (images, labels), network = training_samples(), shown.network
        batch = pixels(images[:10]), np.eye(10, dtype=np.float32)[labels[:10]]
        view.code = Call(deep_backward, (*batch, list(network.weights), list(network.biases)))
    return view


def _schedule(state: Learner) -> Markup:
    """A row for each of the first epochs, cut into its mini-batches."""
    settings, title = state.settings, _("Each small block is one mini-batch")
    count, rows = min(settings.config.steps_per_epoch, 100), min(settings.epochs, 6)
    width, shapes = 320 / count, [svg.text(200, 12, title)]
    for row in range(rows):
        y = 34 + 30 * row
        blocks = "".join(f"M{78 + n * width:.1f} {y}v22h{width - 2:.1f}v-22z" for n in range(count))
        name = _("Epoch {number}", number=row + 1)
        shapes += [svg.text(2, y + 11, name, "start"), svg.path(blocks, "shape pos")]
    return svg.panel(400, 34 + 30 * rows, *shapes, label=title)


def weights(state: Learner, shown: Shown) -> View:
    count = shown.sizes[1]
    neuron, sheet = min(state.settings.neuron, count) - 1, _sheet_for(count)
    first, picking, one = neuron - neuron % SHEET.capacity, NOTHING, NOTHING
    if state.shows("one"):
        picking = sheet.plane.surface(pick_neuron, _("Pick a neuron")) + sheet.frame(neuron - first)
        one = shown.drawn(("one", neuron), lambda: _one(shown, neuron))
    elif is_cramped(state):
        sheet = STRIP
    picture = [_sheet_panel(state, shown, sheet, first, picking), one]
    before, after = first + 1 - SHEET.capacity, first + 1 + SHEET.capacity
    pages = group(
        _("Other neurons"),
        button(_("Previous page"), "set", disabled=before < 1, name="neuron", value=max(before, 1)),
        button(
            _("Next page"), "set", disabled=after > count, name="neuron", value=min(after, count)
        ),
    )
    remark = _("Ink on a blue pixel raises the neuron's sum. Ink on an orange one lowers it.")
    own = [examples("reader", "linear"), control(state, "change")]
    own.append(pages if count > SHEET.capacity else NOTHING)
    return scene_view(state, shown, picture, [remark], ["hidden"], own_controls=own)


@changes("neuron")
def pick_neuron(state: Learner, x: Place, y: Place) -> None:
    count = on_show(state).sizes[1]
    page = (min(state.settings.neuron, count) - 1) // SHEET.capacity
    state.set(neuron=min(page * SHEET.capacity + _sheet_for(count).place_at(x, y) + 1, count))


def _sheet_for(count: int) -> Gallery:
    return SMALL_SHEET if count <= SMALL_SHEET.capacity else SHEET


def _sheet_panel(state: Learner, shown: Shown, sheet: Gallery, first: int, over: Markup) -> Markup:
    count, change = shown.sizes[1], state.settings.change and bool(shown.config)
    last = min(first + sheet.capacity, count)
    if len(shown.sizes) == 2:
        title = _("Weights of the outputs for 0 to 9")
    else:
        span = {"first": first + 1, "last": last, "count": count}
        title = _("First-layer weights: neurons {first} to {last} of {count}", **span)

    def tiles() -> Markup:
        now = shown.weights(slice(first, last))
        start = shown.weights(slice(first, last), at_start=True) if change else 0
        corners = map(sheet.corner, range(10 if len(shown.sizes) == 2 else 0))
        digits = (svg.text(x + 11, y + 13, k, "bold halo") for k, (x, y) in enumerate(corners))
        return svg.group(weight_tiles(sheet, now - start), *digits)

    shapes = svg.text(212, 12, title), shown.drawn((sheet, first, change), tiles), over
    foot = 382 if over else int(sheet.top + sheet.plane.height) + 6
    if state.shows("knob"):
        return svg.panel(424, foot + 50, *shapes, timeline(shown, foot), label=title)
    return svg.panel(424, foot + 6, *shapes, label=title)


def weight_tiles(sheet: Gallery, tiles: Array) -> Markup:
    """Each on the scale of its own largest weight, so that a quiet neuron shows too."""
    scaled = tiles / np.maximum(np.abs(tiles).max(axis=(1, 2), keepdims=True), 1e-6)
    url, side = signed_image(tiled(scaled, sheet.columns, gap=2)), sheet.side
    size = sheet.plane.width, math.ceil(len(tiles) / sheet.columns) * side
    corners = map(sheet.corner, range(len(tiles)))
    frames = "".join(f"M{x:g} {y:g}h{side}v{side}h-{side}z" for x, y in corners)
    # The gaps lie right of and below each tile, so half a gap centres it in its frame.
    picture = svg.image(sheet.left + side / 30, sheet.top + side / 30, *size, url, "result")
    return picture + svg.path(frames, "line grid")


def _one(shown: Shown, neuron: int) -> Markup:
    """Start + change = now on one scale, and the images that give this neuron its largest sums."""
    start, now = (shown.weights(slice(neuron, neuron + 1), first)[0] for first in (True, False))
    limit = float(max(np.abs(now).max(), np.abs(start).max(), 1e-6))
    title = _("Neuron {number}", number=neuron + 1)
    if len(shown.sizes) == 2:
        title = _("The output for {digit}", digit=neuron)
    parts = (_("at the start"), start), (_("change"), now - start), (_("now"), now)
    shapes = [svg.text(210, 12, title, "bold focus")]
    for place, (name, tile) in enumerate(parts if shown.config else parts[2:]):
        x = 2 + 148 * place if shown.config else 150
        shapes += [
            svg.image(x, 34, 120, 120, signed_image(tile, limit), "pixels result"),
            svg.rect(x, 34, 120, 120, "outline thin muted", corner=0),
            svg.text(x + 60, 170, name),
            svg.text(x - 14, 94, ("", "+", "=")[place], "large"),
        ]
    images = training_samples().images
    strongest = np.argsort(-np.einsum("ij,j->i", images, now.ravel()))[: FAVOURITES.capacity]
    shapes += [
        svg.text(210, 214, _("Its largest sums among {count} images", count=f"{SAMPLES:,}")),
        svg.group(FAVOURITES.digits(images[strongest]), cls="result"),
    ]
    return svg.panel(420, 432, join(shapes), label=title)
