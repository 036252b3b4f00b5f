import math
import re
from itertools import combinations, product

import numpy as np
import pytest

from neuron_lab.draw.network import Layout, Part, between, find_part, network_parts, wires
from neuron_lab.draw.network.layout import LABEL_HEIGHT, label_places
from neuron_lab.draw.network.numbered import numbered_layout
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
    parts = Part(1, 0, 1), Part(2, 1), Part(2, 11, 0)
    assert [part.name for part in parts] == ["w⁽¹⁾₁₂", "b⁽²⁾₂", "w⁽²⁾₁₂,₁"]
    assert [str(part) for part in parts] == ["1-1-2", "2-2", "2-12-1"]


def test_a_name_finds_its_part_only_in_a_network_that_has_it():
    assert find_part("2-1-3", (2, 3, 1)) == Part(2, 0, 2)
    assert find_part("0-2", (2, 3, 1)) == Part(0, 1)
    for name in "", "2-2", "2-1-4", "0-1-1", "3-1", "1-0", "w":
        assert find_part(name, (2, 3, 1)) is None


def test_a_weight_shows_its_sign_and_its_size():
    edges = [((0, y), (9, y)) for y in range(4)]
    drawn = re.findall(r'"line (.*?)" d="M0 (\d).*?width:([\d.]+)', wires(edges, [-2, 0, 0.3, 2]))
    assert [(cls, int(y)) for cls, y, _width in drawn] == [
        ("neg dashed", 0),
        ("muted", 1),
        ("pos", 2),
        ("pos", 3),
    ]
    negative, zero, small, large = (float(width) for *_rest, width in drawn)
    assert zero < small < large == negative


@pytest.mark.parametrize("narrow", [False, True])
def test_each_neuron_and_edge_is_found_under_the_pointer(narrow):
    layout = numbered_layout((2, 3, 2, 2), narrow, 0, 32)
    for part, spot in label_places(layout, tuple(layout.edges), 34).items():
        assert layout.part_at(*spot) == part
        assert layout.part_at(*layout.place(part)) == Part(*part[:2])
    assert layout.part_at(1, 1) is None


def test_edges_join_the_sides_of_square_neurons_and_end_there():
    layout = Layout([[(20, 50)], [(120, 50)]], (10, 20), square=True)
    assert layout.edges == {Part(1, 0, 0): ((30, 50), (100, 50))}
    assert layout.part_at(*between(layout.edges[Part(1, 0, 0)], 2)) is None


@pytest.mark.parametrize("narrow", [False, True])
def test_discs_stay_inside_the_panel_and_apart(narrow):
    for sizes in SIZES:
        layout = numbered_layout(sizes, narrow, 0, 32)
        discs = np.concatenate(layout.places)
        assert (discs >= layout.radius).all()
        assert (discs + layout.radius <= layout.size).all()
        assert min(math.dist(*pair) for pair in combinations(discs, 2)) > 2 * layout.radius


@pytest.mark.parametrize("narrow", [False, True])
@pytest.mark.parametrize(("shape", "width"), [((0, 32), 34), ((-1, 38), 48)])
def test_every_edge_of_the_books_network_has_room_for_its_label(narrow, shape, width):
    layout = numbered_layout((2, 3, 2, 2), narrow, *shape)
    spots = label_places(layout, tuple(layout.edges), width)
    assert len(spots) == 16
    for (x, y), (u, v) in combinations(spots.values(), 2):
        assert abs(x - u) >= width or abs(y - v) > LABEL_HEIGHT
