import numpy as np
import pytest
from numpy.testing import assert_allclose

from nncore import forward
from pages.nonlinearity.maths import TARGET_CURVES, hinge_network, is_affine, largest_difference

XS = np.linspace(-3, 3, 601)


def test_a_tent_by_hand() -> None:
    network = hinge_network([-1, 0, 1], [2, 3, 2])
    assert network.weights[1].tolist() == [[1], [-2]]
    assert [b.tolist() for b in network.biases] == [[1, 0], [2]]


@pytest.mark.parametrize("units", [1, 3, 8])
def test_it_joins_the_points_with_straight_lines(units: int) -> None:
    rng = np.random.default_rng(units)
    xs, ys = [*np.sort(rng.uniform(-3, 3, units)), 3], rng.normal(size=units + 1)
    outputs = forward(hinge_network(xs, ys), XS[:, None]).y[:, 0]
    assert_allclose(outputs, np.interp(XS, xs, ys), atol=1e-10)


def test_without_relu_it_is_one_straight_line() -> None:
    network = hinge_network([-3, 0, 1, 3], [0, 2, -1, 1], "identity")
    assert is_affine(XS[:, None], forward(network, XS[:, None]).y)


@pytest.mark.parametrize("name", TARGET_CURVES)
def test_more_units_come_closer(name: str) -> None:
    curve, gaps = TARGET_CURVES[name], []
    for units in (4, 16, 128):
        xs = np.linspace(-3, 3, units + 1)
        outputs = forward(hinge_network(xs, curve(xs)), XS[:, None]).y[:, 0]
        gaps.append(largest_difference(outputs, curve(XS)))
    assert gaps[0] > gaps[1] > gaps[2]
    assert gaps[2] < 0.002


@pytest.mark.parametrize("xs", [[0, 0, 1], [1, 0, 2], [0, 1]])
def test_points_out_of_order_or_unpaired_are_refused(xs: list[int]) -> None:
    with pytest.raises(ValueError, match="must rise"):
        hinge_network(xs, [0, 1, 2])
