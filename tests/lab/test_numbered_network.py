import math
from itertools import combinations, product

import numpy as np
import pytest

from neuron_lab.draw.edge_labels import HEIGHT, label_places
from neuron_lab.draw.numbered_network import Part, brief, brief_weight, diagram, network_parts
from nncore.network import random_network

SIZES = [sizes for count in (2, 3, 4) for sizes in product((1, 2, 3, 5), repeat=count)]


def test_parts_come_in_the_order_of_the_networks_parameters():
    network = random_network((4, 5, 3), np.random.default_rng(0))
    network = network.with_parameters(np.arange(len(network.parameters), dtype=float))
    found = [
        network.biases[layer - 1][to] if source is None else network.weights[layer - 1][source, to]
        for layer, to, source in network_parts((4, 5, 3))
    ]
    assert found == network.parameters.tolist()


def test_names_count_from_one_and_put_the_receiver_first():
    assert (Part(1, 0, 1).name, Part(2, 1).name) == ("w⁽¹⁾₁₂", "b⁽²⁾₂")


def test_numbers_give_up_decimals_as_they_grow():
    values = [0.5, -12.34, 123.4, -123456, -0.001]
    assert [brief(v) for v in values] == ["0.50", "−12.3", "123", "−1e5", "0.00"]
    assert [brief_weight(v) for v in (0.5, 100, 10, 0)] == ["0.5", "100", "10", "0"]


@pytest.mark.parametrize("narrow", [False, True])
def test_discs_stay_inside_the_panel_and_apart(narrow):
    for sizes in SIZES:
        layout = diagram(sizes, narrow)
        discs = np.concatenate(layout.places)
        assert (discs >= layout.radius).all()
        assert (discs + layout.radius <= layout.size).all()
        assert min(math.dist(*pair) for pair in combinations(discs, 2)) > 2 * layout.radius


@pytest.mark.parametrize("narrow", [False, True])
@pytest.mark.parametrize(("shape", "width"), [((), 34), ((-1, 38), 48)])
def test_every_edge_of_the_books_network_has_room_for_its_label(narrow, shape, width):
    layout = diagram((2, 3, 2, 2), narrow, *shape)
    discs = [place for layer in layout.places for place in layer]
    spots = label_places(list(layout.edges.values()), discs, layout.radius, width)
    assert all(spots)
    for (x, y), (u, v) in combinations(spots, 2):
        assert abs(x - u) >= width or abs(y - v) > HEIGHT
