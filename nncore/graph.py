"""A computational graph: values flow forward, and slopes flow back, each node by its own rule."""

from collections.abc import Callable
from dataclasses import dataclass
from graphlib import TopologicalSorter
from typing import Any, NamedTuple

import numpy as np

from nncore.activations import ACTIVATIONS, Activation


class Operation(NamedTuple):
    """A node's value, and its slope with respect to each input. Both take the inputs' values."""

    forward: Callable[..., Any]
    slopes: Callable[..., tuple[Any, ...]]


def activation_operation(h: Activation) -> Operation:
    return Operation(h.function, lambda a: (h.derivative(a),))


def power_slopes(a: float, b: float) -> tuple[float, float]:
    """b aᵇ⁻¹ and aᵇ log a. A negative a has no slope in b, since few of its powers are real."""
    by_base = b * np.power(a, b - 1) if b else 0.0
    return by_base, np.power(a, b) * np.log(a) if a > 0 else 0.0 if a == 0 else np.nan


OPERATIONS = {
    "+": Operation(np.add, lambda a, b: (1, 1)),
    "-": Operation(np.subtract, lambda a, b: (1, -1)),
    "*": Operation(np.multiply, lambda a, b: (b, a)),
    "/": Operation(np.divide, lambda a, b: (1 / b, -a / b / b)),
    "**": Operation(np.power, power_slopes),
    "neg": Operation(np.negative, lambda a: (-1,)),
    "exp": Operation(np.exp, lambda a: (np.exp(a),)),
    "log": Operation(np.log, lambda a: (1 / a,)),
    **{name: activation_operation(h) for name, h in ACTIVATIONS.items()},
}


@dataclass(frozen=True, eq=False, repr=False)
class Node:
    """One number, and where it came from. An input is made as Node(100, "price")."""

    value: float
    name: str = ""  # an input's name, or a key of OPERATIONS
    inputs: tuple[Node, ...] = ()

    def apply(self, operation: str, *others: Node | float) -> Node:
        """A new node, such as x.apply("relu"). The arithmetic signs call this too."""
        if operation not in OPERATIONS:
            raise ValueError(f"an operation is one of {[*OPERATIONS]}, not {operation!r}")
        inputs = (self, *(other if isinstance(other, Node) else Node(other) for other in others))
        value = OPERATIONS[operation].forward(*(np.float64(node.value) for node in inputs))
        return Node(float(value), operation, inputs)

    def nodes(self) -> list[Node]:
        """Every node that leads to this one, each after its inputs. This one comes last."""
        found, waiting = {}, [self]
        while waiting:
            if (node := waiting.pop()) not in found:
                found[node] = node.inputs
                waiting += node.inputs
        return list(TopologicalSorter(found).static_order())

    def local_slopes(self) -> tuple[float, ...]:
        """How fast this node's value grows with each of its own inputs."""
        values = [np.float64(node.value) for node in self.inputs]
        return tuple(map(float, OPERATIONS[self.name].slopes(*values))) if values else ()

    def backward(self) -> dict[Node, float]:
        """The slope of this node's value with respect to every node, by the chain rule."""
        slopes = dict.fromkeys(self.nodes(), 0.0) | {self: 1.0}
        for node in reversed(slopes):
            for source, local in zip(node.inputs, node.local_slopes(), strict=True):
                slopes[source] += slopes[node] * local  # at a fork, the paths add
        return slopes

    def __add__(self, other: Node | float) -> Node:
        return self.apply("+", other)

    def __sub__(self, other: Node | float) -> Node:
        return self.apply("-", other)

    def __mul__(self, other: Node | float) -> Node:
        return self.apply("*", other)

    def __truediv__(self, other: Node | float) -> Node:
        return self.apply("/", other)

    def __pow__(self, other: Node | float) -> Node:
        return self.apply("**", other)

    def __neg__(self) -> Node:
        return self.apply("neg")

    def __radd__(self, number: float) -> Node:
        return Node(number) + self

    def __rsub__(self, number: float) -> Node:
        return Node(number) - self

    def __rmul__(self, number: float) -> Node:
        return Node(number) * self

    def __rtruediv__(self, number: float) -> Node:
        return Node(number) / self

    def __rpow__(self, number: float) -> Node:
        return Node(number) ** self

    def __repr__(self) -> str:
        return f"Node({self.value}, {self.name!r})"
