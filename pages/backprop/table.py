"""Each gradient of a layer beside the numerical one, and what each way costs."""

from functools import lru_cache

from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.markup import NOTHING, brief, column, note, short, tag, with_indices
from neuron_lab.draw.network import Part
from neuron_lab.draw.network.numbered import layer_tabs, pointing
from neuron_lab.lesson.cache import shared_cache
from neuron_lab.lesson.gestures import gesture
from neuron_lab.lesson.language import _
from nncore.gradcheck import numerical_gradient
from pages.backprop.maths import loss_by_parameters
from pages.backprop.settings import Example, Learner, both_passes, stages
from pages.backprop.working import corner_remark, gradient_known

STYLE = """
.live .checks { align-self: start; }
.live .checks table { table-layout: fixed; }
.live .checks :is(th, td) { padding: 0.15em 0.2em; text-align: end; }
.live .checks :is(th, td):nth-child(-n + 2) { width: 20%; }
.live .checks button.task { width: 100%; white-space: nowrap; }
.live .checks th:first-child { text-align: start; }
"""


def checks(state: Learner) -> Markup:
    settings, example = state.settings, state.settings.example
    layer = example.parts[settings.pick % len(example.parts)].layer
    heads = _("Name"), _("Value"), _("Chain rule"), _("Numerical")
    head = tag("tr", *(tag("th", words, scope="col") for words in heads))
    rows = _rows(example, layer, settings.stage, settings.shown)
    table = with_indices(tag("table", tag("thead", head), tag("tbody", rows)))
    remark = _remark(state)
    cost = _cost(len(example.parts)) if state.shows("cost") else NOTHING
    return column(
        NOTHING if state.guided else layer_tabs(example.preset.sizes, layer),
        table if state.shows("table") else NOTHING,
        note(remark) if remark and not settings.cover else cost,
        width=320,
        cls="checks",
    )


@shared_cache()
def _cost(count: int) -> Markup:
    """A stroke for each trip through the network."""

    def strokes(first: int, last: int, y: int, tone: str) -> Markup:
        commands = "".join(f"M{6 + 6.8 * n:.0f} {y}v12" for n in range(first, last))
        return svg.path(commands, f"line thick {tone}")

    return svg.panel(
        320,
        84,
        svg.text(2, 10, _("Numerical: {n} forward passes", n=2 * count), "start small"),
        strokes(0, 2 * count, 23, "ink"),
        svg.text(2, 54, _("Backpropagation: 1 forward, 1 backward"), "start small"),
        strokes(0, 1, 67, "ink"),
        strokes(1, 2, 67, "bad"),
        label=_("The cost of each way to the gradient"),
    )


def _remark(state: Learner) -> str:
    example, (stage, last, *_rest) = state.settings.example, stages(state)
    words = corner_remark(example)
    if not both_passes(example).gradients.deltas[0].any() and stage == last:
        words += " " + _(
            "No gradient reaches layer 1: a factor on the way is 0, so it cannot learn."
        )
    return words


@lru_cache(maxsize=128)
def _rows(example: Example, layer: int, stage: int, shown: Part) -> Markup:
    slopes, rows = both_passes(example).gradients.vector(), ""
    for index, measured in measured_slopes(example, layer).items():
        part, weight = example.parts[index], example.weights[index]
        derived = brief(slopes[index], 6) if gradient_known(part, stage, example.depth) else "?"
        rows += (
            f'<tr class="{"lit" * (part == shown)}"><td>{_name_button(index, part)}</td>'
            f'<td>{short(weight, 3)}</td><td class="bad result">{derived}</td>'
            f'<td class="result">{brief(measured, 6)}</td></tr>'
        )
    return Markup(rows)


@lru_cache(maxsize=64)
def _name_button(index: int, part: Part) -> Markup:
    report = pointing(index) + gesture("click", "set", name="pick", value=index)
    return tag("button", part.name, cls="task", type="button", attrs=report)


@lru_cache(maxsize=256)
def measured_slopes(example: Example, layer: int) -> dict[int, float]:
    """The numerical gradient of one layer, by each parameter's place in the network."""
    chosen = [index for index, part in enumerate(example.parts) if part.layer == layer]
    network = both_passes(example).network
    loss = loss_by_parameters(network, chosen, example.x, example.t)
    slopes = numerical_gradient(loss, network.parameters[chosen])
    return dict(zip(chosen, slopes.tolist(), strict=True))
