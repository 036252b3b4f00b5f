"""A nerve cell beside the model that was named after it."""

from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.markup import note, sign_tone
from neuron_lab.draw.network import neuron
from neuron_lab.lesson.gestures import clickable, pointable
from neuron_lab.lesson.language import N_, _
from neuron_lab.lesson.parts import View
from nncore.perceptron import GATE_INPUTS
from pages.perceptron.deciding import weight_controls
from pages.perceptron.figures import written_sum
from pages.perceptron.machine import machine_shapes
from pages.perceptron.settings import ROWS, Learner

DENDRITES = (
    "M172 138Q140 100 92 88M132 104Q128 78 112 58M112 94Q100 108 82 116"
    "M172 172Q140 210 92 222M132 206Q128 232 112 252M112 216Q100 202 82 194"
    "M200 122Q198 92 184 70M197 98Q212 84 216 66M200 190Q198 218 184 240M197 212Q212 226 216 244"
)
BODY = "M168 132Q186 134 200 116Q212 142 244 155Q212 168 200 196Q186 176 168 178Q176 155 168 132Z"
AXON = "M240 155Q290 140 330 155T385 155M385 155L410 130M385 155L415 157M385 155L408 182"

# name, what it does, where its name stands, and the box around its twin in the model
PARTS = {
    "synapses": (
        N_("synapses"),
        N_("A synapse strengthens or damps a signal, as a weight multiplies an input."),
        (72, 22),
        (96, 48, 108, 144),
    ),
    "body": (
        N_("cell body"),
        N_("The cell body adds up what its dendrites bring, as the model adds up a."),
        (232, 282),
        (204, 12, 102, 160),
    ),
    "axon": (
        N_("axon"),
        N_("Past a threshold, the axon fires: all or nothing, as y is 1 or 0."),
        (330, 105),
        (340, 48, 90, 118),
    ),
}


def cell(state: Learner) -> View:
    settings = state.settings
    inputs = GATE_INPUTS[settings.row]
    a, y = float(settings.neuron.weighted_sum(inputs)), int(settings.neuron.fire(inputs))
    part = settings.part if settings.part in PARTS else "synapses"
    twin = svg.rect(*PARTS[part][3], "focus wash", corner=12)
    model = svg.group(twin, machine_shapes(state, a, y), attrs=' transform="translate(0 35)"')
    return View(
        picture=[
            svg.panel(
                430,
                305,
                *_nerve_cell(state, y),
                *_names(part),
                label=_("A nerve cell"),
                title=_("A nerve cell"),
            ),
            svg.panel(430, 305, model, label=_("The model"), title=_("The model")),
        ],
        summary=_("The cell fires.") if y else _("The cell stays silent."),
        working=[written_sum(state, y), note(_(PARTS[part][1]))],
        controls=weight_controls(state),
    )


def _nerve_cell(state: Learner, y: int) -> list[Markup]:
    settings = state.settings
    shapes = [
        svg.path(DENDRITES, "line muted thick"),
        svg.path(AXON, "line muted thick"),
        svg.path(AXON if y else "", "line pos result", ' style="stroke-width:7"'),
        svg.path(BODY, "shape hollow muted thick"),
        svg.circle(200, 155, 11, "pos result" if y else "muted faint result"),
    ]
    for index, weight in enumerate((settings.w1, settings.w2)):
        height, signal = 80 + 150 * index, ROWS[settings.row][index]
        flip = clickable(
            "set",
            _("Switch signal {n}", n=index + 1),
            name="row",
            value=settings.row ^ (2 >> index),
        )
        shapes += [
            svg.line(28, height, 76, height + 4 - 8 * index, "pos thick" if signal else "muted"),
            svg.circle(80, height + 5 - 10 * index, 4 + 4 * min(abs(weight), 2), sign_tone(weight)),
            neuron((26, height), str(signal), signal, cls="focus", attrs=flip),
        ]
    return shapes


def _names(chosen: str) -> list[Markup]:
    shapes = []
    for part, (name, _meaning, (x, y), _twin) in PARTS.items():
        point = pointable("set", _(name), name="part", value=part)
        band = svg.rect(
            x - 52, y - 17, 104, 34, "focus wash" if part == chosen else "card", point, 17
        )
        shapes += [band, svg.text(x, y, _(name))]
    return [svg.path("M76 41L79 72M224 263L212 184M330 124V148", "line muted thin"), *shapes]
