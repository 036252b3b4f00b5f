"""Changing the network by hand: its features, layers, neurons and single weights."""

from typing import Annotated, Literal

from pydantic import Field

from neuron_lab.draw.network import Part, find_part
from neuron_lab.lesson.cache import Slot
from neuron_lab.lesson.gestures import gesture
from neuron_lab.lesson.language import N_, UserError
from neuron_lab.lesson.locks import changes
from neuron_lab.lesson.typed_numbers import Typed
from nncore.floats import Array
from nncore.network import Network
from pages.playground.render_cache import render_cache, replace_run
from pages.playground.runs import current_run, shape_of
from pages.playground.settings import MAX_LAYERS, MAX_NEURONS
from pages.playground.wiring_plan import Plan, plan_for
from pages.playground.work import SINGLE, Learner, pack

LARGEST_EDIT = 100
WEIGHT_PER_PIXEL = 0.02
# The browser reports no leaving, so reaching something else is what ends the pointing.
LEAVING = gesture("point", "set", name="pointed", value="")

PartName = Annotated[str, Field(max_length=10)]

HELD = Slot[
    tuple[Part, float, float]
]()  # the part being dragged, the height and number it began at


def plan_of(state: Learner) -> Plan:
    settings, small = state.settings, state.narrow or state.guided
    height = 400 if small else 466 if settings.scene == "probe" else 362
    sizes, whole = shape_of(state).sizes, state.shows("menu")
    if state.guided and not (whole or settings.hidden):
        height = 260
    return plan_for(settings.features, sizes, 420 if small else 550, height, whole)


def picked_part(state: Learner) -> Part | None:
    return find_part(state.settings.picked, shape_of(state).sizes)


def pointed_part(state: Learner) -> Part | None:
    return find_part(state.settings.pointed, shape_of(state).sizes)


def part_in_view(state: Learner) -> Part | None:
    return pointed_part(state) or picked_part(state)


@changes("features")
def toggle_feature(state: Learner, feature: PartName) -> None:
    features = set(state.settings.features) ^ {feature}
    if not features:
        raise UserError(N_("The network needs at least one input feature."))
    state.set(features=tuple(features), picked="", pointed="")


@changes("hidden")
def change_layers(state: Learner, by: Literal[-1, 1]) -> None:
    hidden = state.settings.hidden
    if by > 0 and len(hidden) == MAX_LAYERS:
        raise UserError(N_("The limit is {limit} hidden layers."), limit=MAX_LAYERS)
    state.set(hidden=(*hidden, hidden[-1] if hidden else 4) if by > 0 else hidden[:-1], picked="")


@changes("hidden")
def change_neurons(state: Learner, layer: int, by: Literal[-1, 1]) -> None:
    """Taking away a layer's last neuron removes the layer."""
    hidden = [size + by * (place == layer) for place, size in enumerate(state.settings.hidden, 1)]
    if max(hidden, default=0) > MAX_NEURONS:
        raise UserError(N_("The limit is {limit} neurons in a layer."), limit=MAX_NEURONS)
    state.set(hidden=tuple(filter(None, hidden)), picked="")


async def touch_diagram(state: Learner, x: float, y: float, phase: str = "") -> None:
    """Pointing shows a part, pressing picks it, and dragging up or down changes its number."""
    if phase in ("", "start"):
        part = plan_of(state).part_at(x, y)
        name = str(part or "")
        state.set(pointed=name)
        if phase or state.narrow:  # a phone's only gesture here is a tap, so that it can scroll
            state.set(picked=name)
        if phase and part and part.layer:
            HELD.set(state, (part, y, number_of(render_cache(state).network, part)))
    elif phase == "end":
        HELD.set(state, None)
    elif held := HELD.get(state):
        part, start, number = held
        if abs(start - y) > 4 or (
            number != number_of(render_cache(state).network, part) and not state.settings.playing
        ):
            value = round(number + (start - y) * WEIGHT_PER_PIXEL, 2)
            await set_number(state, str(part), min(max(value, -LARGEST_EDIT), LARGEST_EDIT))


async def set_number(state: Learner, part: PartName, value: Typed) -> None:
    """Set an edge's weight, or a neuron's bias."""
    found, network = find_part(part, shape_of(state).sizes), render_cache(state).network.copy()
    if abs(value) > LARGEST_EDIT:
        raise UserError(N_("Enter a number from −{limit} to {limit}."), limit=LARGEST_EDIT)
    if found and found.layer:
        _numbers(network, found)[found.neuron] = value
        edit = {"parameters": pack(network.parameters, SINGLE), "touched": True}
        await replace_run(state, current_run(state).model_copy(update=edit))


def number_of(network: Network, part: Part) -> float:
    return float(_numbers(network, part)[part.neuron])


def _numbers(network: Network, part: Part) -> Array:
    if part.source is None:
        return network.biases[part.layer - 1]
    return network.weights[part.layer - 1][part.source]
