"""The opening scene: the network, its answer and its loss, all moving as it learns."""

import numpy as np
from markupsafe import Markup

from neuron_lab.draw.markup import NOTHING, note, row, tag, with_indices
from neuron_lab.draw.network import Part
from neuron_lab.draw.reveal import told
from neuron_lab.lesson.cache import Slot
from neuron_lab.lesson.controls import text_field
from neuron_lab.lesson.gestures import gesture
from neuron_lab.lesson.language import _
from neuron_lab.lesson.parts import Call, View
from neuron_lab.lesson.typed_numbers import write_number
from neuron_lab.textbook.basics import sgd_step
from pages.playground.curves import loss_chart
from pages.playground.dataset import dataset
from pages.playground.diagram import diagram, indexed
from pages.playground.editing import HELD, number_of, picked_part, set_number
from pages.playground.panels import is_stuck, preset_menu, scene_view
from pages.playground.plot import plot
from pages.playground.presets import PRESETS, preset_in_use
from pages.playground.questions import weight_and_slope
from pages.playground.render_cache import render_cache
from pages.playground.runs import current_run
from pages.playground.trial import trial_step
from pages.playground.work import Learner

_last_chart = Slot[Markup]()


def train(state: Learner) -> View:
    if told(state, "trial") and dataset(state).training:
        return trial_step(state)
    preset = PRESETS.get(preset_in_use(state.settings))
    view = scene_view(
        state,
        picture=[*plot(state, neurons=True), diagram(state), _chart(state)],
        working=[
            note(_(preset.point) if preset and not is_stuck(state) else ""),
            _inspector(state),
        ],
        main=[
            preset_menu(state),
            "data",
            "activation",
            "optimiser",
            "rate",
            "batch",
            "speed",
            "show_test",
        ],
    )
    if told(state, "code"):
        view.code = _next_step(state)
    return view


def _next_step(state: Learner) -> Call:
    """For the first weight alone, so that its numbers fit beside the code."""
    settings, network = state.settings, render_cache(state).network
    weight, slope = weight_and_slope(settings, dataset(state), network, current_run(state))
    return Call(sgd_step, ([weight], [slope], settings.rate))


def _chart(state: Learner) -> Markup:
    """Plotly would cost a dragged weight one frame in six, so the chart waits for its release."""
    if state.guided:
        return loss_chart(state, 380, wide=True) if state.shows("curve") else NOTHING
    chart = _last_chart.get(state)
    if chart is None or not HELD.get(state) or state.settings.playing:
        _last_chart.set(state, chart := loss_chart(state, 150 if state.narrow else 104))
    return chart


def _inspector(state: Learner) -> Markup:
    part = picked_part(state)
    if not part or not part.layer:
        return note(
            _(
                "Blue is positive and orange negative. Under each neuron is its bias. Click a line or a neuron to edit it."
            )
        )
    kind = _("Bias") if part.source is None else _("Weight")
    return row(
        kind,
        number_field(state, part),
        note(
            _("Type a number, or drag it up and down in the diagram.") if not state.narrow else ""
        ),
        cls="centre",
    )


def number_field(state: Learner, part: Part) -> Markup:
    network = render_cache(state).network
    name = indexed("b" if part.source is None else "w", part, network.sizes)
    report = gesture("input", set_number, part=str(part))
    field = text_field(write_number(float(str(np.float32(number_of(network, part))))), name, report)
    return with_indices(tag("label", f"{name} = ", field))
