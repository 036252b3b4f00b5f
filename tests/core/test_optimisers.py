import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from nncore import Optimiser
from nncore.optimisers import STEP_RULES


@pytest.mark.parametrize(
    ("rule", "expected"), [("sgd", [0.8, 0.6]), ("momentum", [0.8, 0.42]), ("adam", [0.9, 0.8])]
)
def test_two_worked_steps(rule: str, expected: list[float]) -> None:
    optimiser, p, gradient = Optimiser(rule, rate=0.1), np.array([1.0]), np.array([2.0])
    for position in expected:
        optimiser.update(p, gradient)
        assert_allclose(p, position, atol=1e-6)
    assert_array_equal(gradient, [2])


@pytest.mark.parametrize("rule", STEP_RULES)
def test_each_rule_finds_the_bottom_of_a_bowl(rule: str) -> None:
    optimiser, p = (
        Optimiser(rule, rate=1 if rule == "adagrad" else 0.1),
        np.array([3, -4], dtype=np.float32),
    )
    for _ in range(300):
        optimiser.update(p, 2 * p)
    assert_allclose(p, 0, atol=1e-4)


def test_too_large_a_rate_climbs_out_of_the_bowl() -> None:
    optimiser, p = Optimiser(rate=1.5), np.array([1.0])
    for _ in range(3):
        optimiser.update(p, 2 * p)
    assert p == -8


@pytest.mark.parametrize("rule", ["momentum", "adam"])
def test_a_fading_velocity_never_turns_subnormal(rule: str) -> None:
    optimiser, p = Optimiser(rule), np.zeros(1, dtype=np.float32)
    optimiser.update(p, np.ones_like(p))
    for _ in range(1200):
        optimiser.update(p, np.zeros_like(p))
        assert not 0 < np.abs(optimiser.velocity) < np.finfo(np.float32).tiny


def test_an_unknown_rule_lists_the_known_ones() -> None:
    with pytest.raises(ValueError, match="momentum"):
        Optimiser("newton")
