from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nncore import GATE_INPUTS, GATES, Perceptron
from nncore.perceptron import GATE_NEURONS, wrong_rows


def answers(w1: float, w2: float, theta: float, rule: str = ">") -> tuple[int, ...]:
    return tuple(Perceptron((w1, w2), -theta, rule == "≥").fire(GATE_INPUTS))


@pytest.mark.parametrize(
    ("gate", "w1", "w2", "theta", "rule"),
    [
        ("and", 0.5, 0.5, 0.7, ">"),
        ("and", 0.5, 0.5, 0.8, ">"),
        ("and", 1, 1, 1, ">"),
        ("nand", -0.5, -0.5, -0.7, ">"),
        ("or", 1, 1, 0.5, ">"),
        ("and", 1, 1, 2, "≥"),
        ("not", -1, 0, -0.5, "≥"),
    ],
)
def test_presets(gate: str, w1: float, w2: float, theta: float, rule: str) -> None:
    assert answers(w1, w2, theta, rule) == GATES[gate]


@pytest.mark.parametrize("gate", GATE_NEURONS)
def test_each_gate_neuron_is_its_gate(gate: str) -> None:
    assert not wrong_rows(GATE_NEURONS[gate], gate).any()


def test_the_tie_rule_changes_the_gate() -> None:
    assert answers(1, 1, 1, "≥") == (0, 1, 1, 1)
    assert answers(1, 1, 2, ">") == (0, 0, 0, 0)
    assert Perceptron((1, 1), -2).fire([1, 1]) == 0


def test_a_tie_on_paper_is_a_tie() -> None:
    assert answers(0.1, 0.2, 0.3, ">") == (0, 0, 0, 0)
    assert answers(0.1, 0.2, 0.3, "≥") == (0, 0, 0, 1)


def test_tiny_weights_are_no_tie() -> None:
    assert answers(1e-20, 1e-20, 1.5e-20) == GATES["and"]


def test_the_first_weight_belongs_to_the_first_input() -> None:
    assert GATE_INPUTS[np.flatnonzero(answers(1, -1, 0.5))].tolist() == [[1, 0]]


def test_the_line_of_or() -> None:
    line = [[x1, 0.5 - x1] for x1 in (-1, 0, 0.3, 2)]
    assert not GATE_NEURONS["or"].weighted_sum(line).any()


def test_the_best_line_gets_three_rows_of_xor() -> None:
    neurons = (Perceptron((a, b), c) for a, b, c in product(np.arange(-2, 2.5, 0.5), repeat=3))
    assert min(wrong_rows(neuron, "xor").sum() for neuron in neurons) == 1


def test_two_layers_make_xor() -> None:
    hidden = np.column_stack([GATE_NEURONS[gate].fire(GATE_INPUTS) for gate in ("nand", "or")])
    assert tuple(GATE_NEURONS["and"].fire(hidden)) == GATES["xor"]


@settings(derandomize=True, deadline=None, database=None)
@given(st.integers(-500, 500), st.integers(-500, 500), st.integers(-1, 1), st.booleans())
def test_hundredths_agree_with_exact_arithmetic(w1: int, w2: int, off: int, tie: bool) -> None:
    b = off - w1 - w2  # at or beside a tie on (1, 1)
    exact = GATE_INPUTS @ [w1, w2] + b
    fired = Perceptron((w1 / 100, w2 / 100), b / 100, tie).fire(GATE_INPUTS)
    assert (fired == (exact >= 0 if tie else exact > 0)).all()


def test_a_larger_bias_makes_firing_easier() -> None:
    fired = [Perceptron((1, 1), b).fire(GATE_INPUTS).sum() for b in (-2.5, -1.5, -0.5, 0.5)]
    assert fired == [0, 1, 3, 4]


def test_a_wrong_shape_names_both_shapes() -> None:
    with pytest.raises(ValueError, match=r"\(4, 2\).*\(3,\)"):
        Perceptron((1, 1, 1), 0).fire(GATE_INPUTS)
