"""The exercise's picture: one step from the starting weights, which never enters the run."""

import numpy as np
from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.markup import NOTHING, fixed, short
from neuron_lab.lesson.controls import controls
from neuron_lab.lesson.language import _
from neuron_lab.lesson.own_code import yours
from neuron_lab.lesson.parts import View
from neuron_lab.textbook.basics import sgd_step
from nncore.floats import Array
from nncore.network import backward, forward
from pages.playground.dataset import dataset
from pages.playground.heatmaps import large_map
from pages.playground.plot import plot
from pages.playground.render_cache import score
from pages.playground.runs import first_network, shape_of
from pages.playground.work import Learner

MOST_ROWS = 6


def trial_step(state: Learner) -> View:
    settings, data = state.settings, dataset(state)
    before, rows = first_network(shape_of(state), settings.seed), slice(data.training)
    slopes = backward(before, forward(before, data.x[rows]), data.t[rows])
    params, grads = [*before.weights, *before.biases], [*slopes.weights, *slopes.biases]
    grad = np.concatenate(grads, axis=None)
    ours = np.concatenate(sgd_step(params, grads, settings.rate), axis=None)
    moved = yours(state, "sgd_step", (params, grads, settings.rate), ours)
    after = before.with_parameters(moved)
    old, new = (short(score(data, network, rows).loss, 3) for network in (before, after))
    return View(
        picture=[
            *plot(state, other=large_map(data, after, None, settings.sharp)),
            _table(before.parameters, grad, moved) if state.shows("network") else NOTHING,
        ],
        summary=_("One step takes the training loss from {old} to {new}.", old=old, new=new),
        controls=controls(state, "rate"),
    )


def _table(*columns: Array) -> Markup:
    shapes = [
        svg.rect(0, 34 + 40 * row, 300, 34, "card", corner=6)
        for row in range(min(len(columns[0]), MOST_ROWS))
    ]
    heads = _("parameter"), _("gradient"), _("after the step")
    for x, head, values, cls in zip(
        (46, 140, 244), heads, columns, ("", "", "bold result"), strict=True
    ):
        shapes.append(svg.text(x, 14, head, "muted small"))
        shapes += [
            svg.text(x, 51 + 40 * row, fixed(value, 2), cls)
            for row, value in enumerate(values[:MOST_ROWS].tolist())
        ]
    return svg.panel(
        300, 34 + 40 * MOST_ROWS, *shapes, label=_("The parameters before and after the step")
    )
