"""The numerical gradient of a whole layer: one slope for each entry of W."""

from functools import lru_cache

import numpy as np
from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.markup import column, factor, fixed, formula, matrix, short, tag, toned
from neuron_lab.draw.network import Layout, layer_places, neuron
from neuron_lab.lesson.controls import button, control
from neuron_lab.lesson.language import _
from neuron_lab.lesson.locks import changes
from neuron_lab.lesson.parts import Call, View
from neuron_lab.textbook import gradients as textbook
from nncore.floats import Array
from nncore.gradcheck import numerical_gradient
from nncore.network import forward
from pages.gradients.maths import DAY, PICNIC, layer_loss, softmax_layer
from pages.gradients.settings import Learner

LAYOUT = Layout(layer_places((2, 3), 50, 24, 290, 312, 150), 27)
EPSILON = 1e-4


@lru_cache(maxsize=128)
def layer_gradient(weights: tuple[float, ...]) -> Array:
    return numerical_gradient(layer_loss, np.array(weights), EPSILON)


def whole_layer(state: Learner) -> View:
    weights, entry = state.settings.layer, state.settings.entry
    slopes, change = layer_gradient(weights), EPSILON * np.eye(6)[entry]
    cells = [
        button(fixed(w, 2), "set", pressed=n == entry, name="entry", value=n)
        for n, w in enumerate(weights)
    ]
    red = [
        toned(fixed(slope, 5), "bad result" + " bold lit" * (n == entry))
        for n, slope in enumerate(slopes)
    ]
    losses = " − ".join(short(layer_loss(weights + way * change), 9) for way in (1, -1))
    loss, after = layer_loss(weights), layer_loss(weights - slopes)
    return View(
        picture=[
            _diagram(weights, entry),
            column(
                matrix([cells[:3], cells[3:]], "W"),
                matrix([red[:3], red[3:]], "∂L/∂W"),
                tag(
                    "p",
                    _(
                        "The gradient has the shape of W. The slopes into Picnic are negative, so those weights grow."
                    ),
                    cls="note result",
                ),
                width=320,
            ),
        ],
        summary=_(
            "The cross-entropy is {loss}. One step with η = 1 will bring it to {after}.",
            loss=short(loss, 5),
            after=short(after, 5),
        ),
        working=[
            formula(
                f"(L(w + ε) − L(w − ε)) / (2ε) = ({losses}) / {factor(2 * EPSILON)} = ",
                toned(short(slopes[entry], 5), "bad bold"),
            )
        ],
        toolbar=[button(_("Step downhill"), update_layer, cls="primary")],
        controls=[control(state, "layer")],
        code=Call(
            textbook.layer_loss, (np.reshape(weights, (2, 3)), np.array(DAY), np.eye(3)[PICNIC])
        ),
    )


def _diagram(weights: tuple[float, ...], entry: int) -> Markup:
    names = (_("Sunshine"), _("Friends")), (_("Stay home"), _("Cinema"), _("Picnic") + " ✓")
    values = forward(softmax_layer(weights), DAY).values
    shapes = [
        LAYOUT.wires(weights, [list(LAYOUT.edges)[entry]]),
        LAYOUT.labels(
            {edge: (fixed(w), "small") for edge, w in zip(LAYOUT.edges, weights, strict=True)}
        ),
    ]
    for layer in zip(LAYOUT.places, names, values, strict=True):
        for (x, y), name, value in zip(*layer, strict=True):
            shapes += [neuron((x, y), fixed(value), value, 27), svg.text(x, y - 40, name, "halo")]
    return svg.panel(400, 330, *shapes, label=_("A layer with two inputs and three outputs"))


@changes("layer")
def update_layer(state: Learner) -> None:
    weights = state.settings.layer
    state.set(layer=(weights - layer_gradient(weights)).round(8).tolist())
