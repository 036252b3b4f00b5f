import pytest

from nncore import Node, numerical_gradient
from nncore.graph import OPERATIONS


def test_apples():
    price, count, tax = Node(100), Node(2), Node(1.1)
    total = price * count * tax
    slopes = total.backward()
    assert total.value == pytest.approx(220)
    assert [slopes[n] for n in (price, count, tax)] == pytest.approx([2.2, 110, 200])


def test_apples_and_oranges():
    apple, apples, orange, oranges, tax = inputs = [Node(n) for n in (100, 2, 150, 3, 1.1)]
    total = (apple * apples + orange * oranges) * tax
    assert total.value == pytest.approx(715)
    assert [total.backward()[n] for n in inputs] == pytest.approx([2.2, 110, 3.3, 165, 650])


@pytest.mark.parametrize("name", OPERATIONS)
def test_every_rule_agrees_with_finite_differences(name):
    point = [0.7, 1.9] if name in ("+", "-", "*", "/", "**") else [0.7]
    first, *others = inputs = [Node(value) for value in point]
    slopes = first.apply(name, *others).backward()
    measured = numerical_gradient(lambda p: OPERATIONS[name].forward(*p), point)
    assert [slopes[node] for node in inputs] == pytest.approx(measured)


def test_a_fork_adds_and_numbers_may_stand_on_either_side():
    def f(x):
        return (1 - x * x) / (2 + x) + 3 * x**2 - 2**x + 1 / -x

    x = Node(-0.5)
    assert f(x).value == pytest.approx(f(-0.5))
    assert f(x).backward()[x] == pytest.approx(numerical_gradient(f, -0.5))


def test_relu_is_shut_at_zero():
    assert Node(0).apply("relu").local_slopes() == (0,)


def test_a_long_chain_lists_each_node_once_after_its_inputs():
    x = y = Node(1)
    for _ in range(2000):
        y = (y + y) / 2
    nodes = y.nodes()
    places = {node: place for place, node in enumerate(nodes)}
    assert (len(nodes), y.backward()[x]) == (6001, 1)
    assert all(places[source] < places[node] for node in nodes for source in node.inputs)
