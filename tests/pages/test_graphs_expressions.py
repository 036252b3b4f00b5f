"""What may be typed, and what its graph looks like."""

import itertools
import math
import random

import numpy as np
import pytest

from neuron_lab.lesson.language import UserError
from nncore import numerical_gradient
from pages.graphs.expression import read_expression
from pages.graphs.layout import RADIUS, lay_out
from pages.graphs.passes import run_passes


def random_expressions(seed, count):
    rng, found = random.Random(seed), []

    def grow(size):
        if not size:
            return rng.choice([*"xxyyzabc", "2", "0.5", "3"])
        if rng.random() < 0.3:
            name = rng.choice(["relu", "sigmoid", "tanh", "exp", "log", "-"])
            return f"{name}({grow(size - 1)})"
        left = rng.randrange(size)
        return f"({grow(left)}){rng.choice('++-**/^')}({grow(size - 1 - left)})"

    while len(found) < count:
        text = grow(rng.randint(1, 12))
        try:
            found.append((text, read_expression(text)))
        except UserError as error:
            assert "no input" in str(error) or "room for" in str(error), text
    return found


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("2x + 1", "2*x+1"),
        ("w × x − b", "w*x-b"),
        ("w·x ÷ 2", "w*x/2"),
        ("（ｘ＋１）＾２", "(x+1)**2"),
        ("0。5【x＋y】", "0.5*(x+y)"),
        ("w₁x₁ + w2 x2", "w1*x1+w2*x2"),
        ("3x²y", "3*(x**2)*y"),
        ("x⁻¹", "x**(-1)"),
        ("-x^2", "-(x**2)"),
        ("(x+1)(x-1)", "(x+1)*(x-1)"),
        ("2ReLU(x)", "2*relu(x)"),
        ("y = σ(ln(x))", "sigmoid(log(x))"),
        ("f(x) = 007x", "7*x"),
        ("1e-3x", "0.001*x"),
        ("2e^-x", f"2*{math.e}**(-x)"),
        ("1/x + 2y", "1/x+2*y"),
    ],
)
def test_what_a_student_types_is_understood(typed, plain):
    assert read_expression(typed) == read_expression(plain)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (" ", "Type an expression"),
        ("x", "nothing to calculate"),
        ("1 + 2", "no input"),
        ("wx + b", "“wx” is not a name"),
        ("sin(x)", "“sin” is not one of the functions"),
        ("w(x + 1)", "put * before the bracket"),
        ("log x", "log needs brackets"),
        ("relu()", "missing before “)”"),
        ("1/2x", "unclear"),
        ("e^-2x", "unclear"),
        ("x 2", "sign is missing before 2"),
        ("1.2.3x", "sign is missing"),
        ("x // 2", "missing before “/”"),
        ("x +", "missing after “+”"),
        ("(x + 1", "never closed"),
        ("x + 1)", "no “(” before"),
        ("0,5x", "comma"),
        ("x % 2", "“%” cannot be used"),
        ("x.real", "“.” cannot be used"),
        ("x\0+1", "“\\x00” cannot be used"),
        ("1e999x", "too large"),
        ("a+b+c+d+f+g+h", "7 inputs"),
        ("x" + "+1" * 13, "13 operations"),
        ("-" * 199 + "x", "199 operations"),
    ],
)
def test_the_rest_is_refused_with_its_cause(typed, cause):
    with pytest.raises(UserError) as refusal:
        read_expression(typed)
    assert cause in str(refusal.value)


def test_any_text_is_read_or_refused():
    rng, read = random.Random(1), 0
    common = [*"xxyw2210.+-*/^() ²", "relu(", "log(", "e", "exp(", "**", "x1"]
    rare = [*"×·−（）ｘ２₁⁻⁹πσςµ½٣①苹_'\"<>=,:#\\\n\0\u200bj", "if", "1e99", "⁹" * 150]
    for _ in range(20_000):
        pieces = (
            rng.choice(rare if rng.random() < 0.1 else common) for _ in range(rng.randint(1, 7))
        )
        try:
            graph = read_expression("".join(pieces)[:200])
        except UserError as error:
            assert str(error)
            continue
        read += 1
        passes = run_passes(graph, (rng.choice([0.0, -2.0, 1000.0]),) * len(graph.inputs))
        assert passes.fault or np.isfinite([passes.result, *passes.gradient]).all()
    assert read > 500


def test_slopes_agree_with_numerical_differentiation():
    rng, compared = np.random.default_rng(2), 0
    for text, graph in random_expressions(2, 200):
        point = rng.uniform(0.5, 1.5, len(graph.inputs))
        passes = run_passes(graph, tuple(point))
        if not passes.fault and all(abs(node.value) < 1e3 for node in passes.nodes):
            measured = numerical_gradient(
                lambda p, g=graph: run_passes(g, tuple(p)).result, point, 1e-7
            )
            assert passes.gradient == pytest.approx(measured, rel=1e-4, abs=1e-5), text
            compared += 1
    assert compared > 100


@pytest.mark.parametrize("narrow", [False, True])
def test_nothing_overlaps_and_it_fits_the_page(narrow):
    def meet(a, b):
        return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]

    for text, graph in random_expressions(3, 300):
        layout = lay_out(graph, narrow)
        edges = [*layout.edges.values(), *layout.trunks.values(), *layout.resumed.values()]
        half = layout.room / 2
        boxes = [(e.label - half, e.y - 20, e.label + half, e.y + 31) for e in edges]
        uprights = [(e.right, min(e.y, e.into), e.right, max(e.y, e.into)) for e in edges if e.into]
        assert not any(meet(a, b) for a in boxes for b in uprights), text
        boxes += [
            (x - RADIUS, y - RADIUS, x + RADIUS, y + RADIUS) for x, y in layout.nodes.values()
        ]
        boxes += [(0, y - 36, layout.track, y + 17) for y in layout.inputs]
        assert not any(meet(a, b) for a, b in itertools.combinations(boxes, 2)), text
        assert max(box[2] for box in boxes) <= layout.width <= (460 if narrow else 960), text
        assert max(box[3] for box in boxes) <= layout.height, text
