"""The forward and backward passes through an expression, and the stages that they are shown in."""

import math
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np

from neuron_lab.draw.markup import factor, short
from neuron_lab.lesson.language import N_, Message
from neuron_lab.lesson.own_code import uses_own, yours
from neuron_lab.lesson.parts import AnyState
from nncore.graph import Node
from pages.graphs.expression import Expression

ROUNDING = 5e-16  # the last two bits of a float


class Passes(NamedTuple):
    """What lies on each term's edge. A number that does not exist is NaN."""

    nodes: list[Node]
    slopes: list[float]
    gradient: list[float]  # for each input, with its paths added
    fault: Message | None = None
    faulty: int = -1  # the term where it arose

    @property
    def result(self) -> float:
        return self.nodes[-1].value


class Stage(NamedTuple):
    kind: Literal["inputs", "forward", "turn", "backward", "fork"]
    place: int = -1  # a term, or for a fork an input


@lru_cache(maxsize=256)
def stages_of(expression: Expression) -> list[Stage]:
    places = [place for place, term in enumerate(expression.terms) if term.operands]
    return [
        Stage("inputs"),
        *(Stage("forward", place) for place in places),
        Stage("turn"),
        *(Stage("backward", place) for place in reversed(places) if expression.varies(place)),
        *(Stage("fork", input) for input in expression.forks),
    ]


def difference(after: float, before: float) -> float:
    """As on paper: 0.1 + 0.2 and 0.3 do not differ."""
    return 0.0 if math.isclose(after, before, rel_tol=ROUNDING) else after - before


@lru_cache(maxsize=256)
@np.errstate(all="ignore")
def run_passes(expression: Expression, values: tuple[float, ...]) -> Passes:
    inputs, nodes = [Node(value) for value in values], list[Node]()
    fault, faulty = None, -1
    for place, term in enumerate(expression.terms):
        if term.operands:
            node = _on_paper(term.operation, *(nodes[operand] for operand in term.operands))
            if not fault and math.isnan(node.value):
                fault, faulty = _why_no_value(node), place
        elif term.input >= 0:  # each use is a node, so that each path has its own slope
            node = inputs[term.input].apply("identity")
        else:
            node = Node(term.number)
        nodes.append(node)
    found = dict.fromkeys([*nodes, *inputs], math.nan) if fault else nodes[-1].backward()
    slopes, gradient = [found[node] for node in nodes], [found[node] for node in inputs]
    if not fault and not all(map(math.isfinite, gradient)):
        fault, faulty = _why_no_slope(expression, nodes, slopes)
    for input in expression.forks if not fault else ():
        *others, last = (slopes[use] for use in expression.uses(input))
        gradient[input] = difference(sum(others), -last)
    return Passes(nodes, slopes, gradient, fault, faulty)


def by_own_rule(state: AnyState, expression: Expression, passes: Passes) -> Passes:
    """Under Use mine, each × node sends back what the learner's function gives."""
    if passes.fault or not uses_own(state, "multiply_backward"):
        return passes
    slopes = list(passes.slopes)
    for place, term in reversed(list(enumerate(expression.terms))):
        node = passes.nodes[place]
        sent = slopes[place] * np.array(node.local_slopes())
        if term.operation == "*":
            a, b = (source.value for source in node.inputs)
            sent = yours(state, "multiply_backward", (a, b, slopes[place]), sent)
        for operand, slope in zip(term.operands, sent.tolist(), strict=False):
            slopes[operand] = slope
    paths = map(expression.uses, range(len(passes.gradient)))
    gradient = [sum(slopes[use] for use in uses) for uses in paths]
    return passes._replace(slopes=slopes, gradient=gradient)


def _on_paper(operation: str, *operands: Node) -> Node:
    """Rounding error must not switch a ReLU on, nor hide a division by zero."""
    value = operands[0].apply(operation, *operands[1:]).value
    given = [operand.value for operand in operands]
    if not all(map(math.isfinite, [value, *given])) or (operation == "**" and not any(given)):
        value = math.nan
    elif operation in ("+", "-") and abs(value) < ROUNDING * abs(given[0]):
        value = 0.0
    return Node(value, operation, operands)


def _why_no_value(node: Node) -> Message:
    a, b = node.inputs[0].value, node.inputs[-1].value
    if node.name == "/" and b == 0:
        return Message(N_("{a} / 0 has no value: nothing can be divided by zero."), a=short(a))
    if node.name == "log":
        return Message(N_("log({a}) has no value: log needs a number above 0."), a=short(a))
    if node.name == "**" and a == 0:
        return Message(N_("0^{b} has no value: a power of 0 must be above 0."), b=factor(b))
    if node.name == "**" and a < 0 and b % 1:
        message = N_("{a}^{b} has no value: a negative number needs a whole power.")
        return Message(message, a=factor(a), b=factor(b))
    return Message(N_("Overflow: the marked node's value is too large for the computer to hold."))


def _why_no_slope(
    expression: Expression, nodes: list[Node], slopes: list[float]
) -> tuple[Message, int]:
    broken = {p for p, s in enumerate(slopes) if not math.isfinite(s) and expression.varies(p)}
    places = (p for p, term in enumerate(expression.terms) if broken & {*term.operands})
    node = nodes[place := max(places, default=len(nodes) - 1)]
    base, power = node.inputs[0].value, node.inputs[-1].value
    if node.name == "**" and base == 0:
        return Message(
            N_("0^{b} has no slope: its curve is vertical there."), b=short(power)
        ), place
    if node.name == "**" and base < 0 and expression.varies(expression.terms[place].operands[1]):
        message = N_("The power has no slope: {a} is negative, so only whole powers of it exist.")
        return Message(message, a=short(base)), place
    return Message(N_("Overflow: a slope is too large for the computer to hold.")), place
