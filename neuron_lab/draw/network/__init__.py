"""The course's one network diagram. A lesson places the neurons and draws their faces."""

from neuron_lab.draw.network.layout import Layout, layer_places
from neuron_lab.draw.network.parts import Part, find_part, network_parts, symbol, value_letter
from neuron_lab.draw.network.shapes import between, neuron, plate, wires

__all__ = [
    "Layout",
    "Part",
    "between",
    "find_part",
    "layer_places",
    "network_parts",
    "neuron",
    "plate",
    "symbol",
    "value_letter",
    "wires",
]
