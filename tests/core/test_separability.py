from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nncore.perceptron import GATE_INPUTS, GATES
from nncore.separability import best_neuron, convex_hull, shared_spot

TABLES = list(product((0, 1), repeat=4))
grid_points = st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=1, max_size=5)


def test_one_neuron_can_be_all_gates_but_xor_and_xnor():
    scores = {table: best_neuron(table)[1] for table in TABLES}
    assert {t: s for t, s in scores.items() if s < 4} == {GATES["xor"]: 3, (1, 0, 0, 1): 3}


@pytest.mark.parametrize("table", TABLES)
def test_the_search_and_the_hulls_agree(table):
    neuron, right = best_neuron(table)
    assert (neuron.fire(GATE_INPUTS) == table).sum() == right
    classes = (GATE_INPUTS[np.array(table) == t] for t in (0, 1))
    assert (shared_spot(*classes) is None) == (right == 4)


@pytest.mark.parametrize(
    ("zeros", "ones", "spot"),
    [
        ([(0, 0), (1, 1)], [(0, 1), (1, 0)], (0.5, 0.5)),
        ([(1, 2)], [(1, 2)], (1, 2)),
        ([(0.2, 0.6)], [(0.1, 0.3), (0.3, 0.9)], (0.2, 0.6)),
        ([(0.2, 0.600001)], [(0.1, 0.3), (0.3, 0.9)], None),
        ([(0, 0), (4, 0), (0, 4)], [(1, 1)], (1, 1)),
        ([(0, 0), (1, 1)], [(2, 2), (3, 3)], None),
        ([], [(0, 0)], None),
        ([], [], None),
    ],
)
def test_hulls_that_cross_touch_or_miss(zeros, ones, spot):
    assert shared_spot(zeros, ones) == shared_spot(ones, zeros) == spot


@settings(derandomize=True, deadline=None)
@given(grid_points, grid_points)
def test_there_is_no_shared_spot_exactly_when_some_direction_separates(zeros, ones):
    # A direction between the normals of two neighbouring edges is their sum, so 8 is enough.
    directions = np.array(list(product(range(-8, 9), repeat=2))).T
    apart = ((zeros @ directions).max(axis=0) < (ones @ directions).min(axis=0)).any()
    assert (shared_spot(zeros, ones) is None) == apart


def test_a_hull_keeps_only_the_corners_anticlockwise():
    points = [(1, 1), (2, 2), (0, 0), (1, 0), (0, 2), (2, 0), (0, 0)]
    assert convex_hull(points) == [(0, 0), (2, 0), (2, 2), (0, 2)]
