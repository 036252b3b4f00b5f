import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from nncore import ACTIVATIONS, sigmoid

each_activation = pytest.mark.parametrize("name", ACTIVATIONS)

AT_MINUS_ONE_ZERO_TWO: dict[str, list[float]] = {
    "step": [0, 0, 1],
    "sigmoid": [0.26894142, 0.5, 0.88079708],
    "relu": [0, 0, 2],
    "identity": [-1, 0, 2],
    "tanh": [-0.76159416, 0, 0.96402758],
    "leaky_relu": [-0.1, 0, 2],
}


@each_activation
def test_worked_values(name: str) -> None:
    assert_allclose(ACTIVATIONS[name].function([-1, 0, 2]), AT_MINUS_ONE_ZERO_TWO[name], atol=5e-9)


@each_activation
def test_derivative_matches_finite_differences(name: str) -> None:
    h, a = ACTIVATIONS[name], np.linspace(-6, 6, 100)  # an even count steps over the corner at 0
    assert_allclose(
        h.derivative(a), (h.function(a + 1e-6) - h.function(a - 1e-6)) / 2e-6, atol=1e-8
    )


@pytest.mark.parametrize(("name", "slope"), [("relu", 0), ("step", 0), ("leaky_relu", 0.1)])
def test_slope_at_the_corner_is_the_left_one(name: str, slope: float) -> None:
    assert ACTIVATIONS[name].derivative(0) == slope


@each_activation
def test_scalars_lists_and_arrays_agree(name: str) -> None:
    for f in (ACTIVATIONS[name].function, ACTIVATIONS[name].derivative):
        assert np.shape(f(2)) == ()
        assert f(2) == pytest.approx(f([2])[0])
        assert_array_equal(f([[2, -1]]), f(np.array([[2.0, -1.0]])), strict=True)


@each_activation
@pytest.mark.parametrize(
    ("given", "kept"), [("float32", "float32"), ("uint8", "float64"), ("bool", "float64")]
)
def test_precision(name: str, given: str, kept: str) -> None:
    a = np.array([0, 1], dtype=given)
    assert ACTIVATIONS[name].function(a).dtype == ACTIVATIONS[name].derivative(a).dtype == kept


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_sigmoid_saturates_without_a_warning(dtype: str) -> None:
    a = np.array([-1000, 1000], dtype=dtype)
    assert_array_equal(sigmoid(a), [0, 1])
    assert_array_equal(ACTIVATIONS["sigmoid"].derivative(a), [0, 0])


def test_a_large_weight_sharpens_sigmoid_into_a_step() -> None:
    x = np.array([-1, -0.1, 0.1, 1])
    assert_allclose(sigmoid(1000 * x), ACTIVATIONS["step"].function(x), atol=1e-12)
