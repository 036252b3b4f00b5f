"""The script that a learner takes away. Their expression is written out from its terms."""

from neuron_lab.lesson.language import UserError
from neuron_lab.lesson.parts import Script
from pages.graphs.rules import RULES
from pages.graphs.scenes import FUNCTIONS
from pages.graphs.settings import GraphSettings, Learner


def script(state: Learner) -> Script:
    settings = state.settings
    if fault := settings.passes.fault:
        raise UserError(fault.message, **fault.values)
    story, names = FUNCTIONS.get(settings.scene), settings.graph.inputs
    function = story.__name__ if story else "passes"
    body = f"""
{"" if story else _passes(settings)}


names = {list(names)}
inputs = {list(settings.inputs)}
result, slopes = {function}(*inputs)
print(f"result = {{result:g}}")

# Check each slope against the real change.
change = {settings.change!r}
for index, name in enumerate(names):
    raised = np.array(inputs)
    raised[index] += change
    with np.errstate(all="ignore"):  # nan, if there is no value there
        real = {function}(*raised)[0] - result
    slope = slopes[index]
    print(f"{{name}}: slope {{slope:g}}, predicts {{slope * change:g}}, real {{real:g}}")

plt.bar(names, slopes, color="red")
plt.ylabel("slope")
plt.show()
"""
    return Script(body)


def _passes(settings: GraphSettings) -> str:
    """One line for each node on the way forward, and one for each edge on the way back."""
    graph, names = settings.graph, list[str]()
    forward, backward = list[str](), list[str]()
    for place, term in enumerate(graph.terms):
        if not term.operands:
            number = f"({term.number!r})" if term.number < 0 else repr(term.number)
            names.append(graph.inputs[term.input] if term.input >= 0 else number)
            continue
        names.append(name := f"node{len(forward) + 1}")
        rule, (a, b) = RULES[term.operation], (names[term.operands[end]] for end in (0, -1))
        value = rule.forward.format(a=a, b=b)
        if term.operation in ("+", "-") and settings.passes.nodes[place].value == 0:
            value = f"round({value}, 12)  # so that 0.1 + 0.2 - 0.3 is 0, as on paper"
        forward.append(f"{name} = {value}")
        backward[:0] = [
            f"d_{names[operand]} {'+=' if graph.terms[operand].input >= 0 else '='} "
            + template.format(a=a, b=b, y=name, s=f"d_{name}")
            for operand, template in zip(term.operands, rule.backward, strict=True)
            if graph.varies(operand)
        ]
    slopes = [f"d_{name}" for name in graph.inputs]
    lines = [
        f"def passes({', '.join(graph.inputs)}):",
        "# Forward: the value of each node.",
        *forward,
        "# Backward: d_a is the slope of the result for a. At a fork, the slopes add.",
        f"{' = '.join(slopes)} = 0",
        f"d_{names[-1]} = 1",
        *backward,
        f"return {names[-1]}, [{', '.join(slopes)}]",
    ]
    return "\n    ".join(lines)
