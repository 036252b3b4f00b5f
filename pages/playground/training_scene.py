"""The opening scene: the network, its answer and its loss, all moving as it learns."""

from markupsafe import Markup

from neuron_lab.draw.markup import note, row, tag, with_indices
from neuron_lab.lesson.controls import text_field
from neuron_lab.lesson.gestures import gesture
from neuron_lab.lesson.language import _
from neuron_lab.lesson.parts import View
from pages.playground.curves import loss_chart
from pages.playground.diagram import diagram, indexed
from pages.playground.editing import number_of, picked_part, set_number
from pages.playground.panels import preset_menu, scene_view
from pages.playground.plot import plot
from pages.playground.presets import PRESETS, preset_in_use
from pages.playground.sights import sights
from pages.playground.wiring_plan import Part
from pages.playground.work import Learner


def train(state: Learner) -> View:
    preset = PRESETS.get(preset_in_use(state.settings))
    return scene_view(
        state,
        picture=[*plot(state, neurons=True), diagram(state), _chart(state)],
        working=[note(_(preset.point) if preset else ""), _inspector(state)],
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


def _chart(state: Learner) -> Markup:
    """Plotly would cost a dragged weight one frame in six, so the chart waits for its release."""
    if not state.scratch.get("held") or state.settings.playing or "chart" not in state.scratch:
        state.scratch["chart"] = loss_chart(state, 150 if state.narrow else 104)
    return state.scratch["chart"]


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
    network = sights(state).network
    name = indexed("b" if part.source is None else "w", part, network.sizes)
    report = gesture("input", set_number, part=str(part))
    field = text_field(f"{number_of(network, part):z.4g}", name, report)
    return with_indices(tag("label", f"{name} = ", field))
