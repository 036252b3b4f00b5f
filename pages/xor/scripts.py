"""The script that each scene gives to take away."""

from collections.abc import Sequence

from neuron_lab.draw.boundary import Line
from neuron_lab.lesson.parts import Script
from pages.xor.adders import switches
from pages.xor.circuit import built
from pages.xor.hidden import network_lines
from pages.xor.settings import Learner
from pages.xor.sixteen import solution

MAP = """
outputs = network.fire(GATE_INPUTS)
print("outputs for 00, 01, 10, 11:", outputs)

grid = np.stack(np.meshgrid(*[np.linspace(-0.5, 1.5, 300)] * 2), axis=-1)
plt.imshow(network.fire(grid), extent=(-0.5, 1.5, -0.5, 1.5), origin="lower", vmin=0, vmax=1)
plt.scatter(*GATE_INPUTS.T, color="red")
plt.show()
"""


def script(state: Learner) -> Script:
    settings = state.settings
    if settings.scene == "adder":
        inputs = ", ".join(f"{name}={bit}" for name, bit in switches(settings).items())
        return Script(f"""
signals = run_circuit({settings.adder.upper()}_ADDER, {inputs})
print("sum", signals["sum"], "carry", signals["carry"])
plt.barh(list(signals), list(signals.values()))
plt.show()
""")
    if settings.scene == "sums":
        return Script(f"""
total, columns = ripple_add({settings.first}, {settings.second})
print("{settings.first} + {settings.second} =", total)

first, second = np.indices((16, 16))
sums, _ = ripple_add(first, second)
print((sums == first + second).sum(), "of 256 sums are right")
plt.imshow(sums)
plt.colorbar()
plt.show()
""")
    if settings.scene == "gates":
        return _network(solution(settings.table))
    return _network(
        network_lines(settings) if settings.scene == "hidden" else built(settings).lines
    )


def _network(lines: Sequence[Line | None]) -> Script:
    if len(lines) == 1:
        return Script(f"network = {_neuron(lines[0])}{MAP}")
    neurons = "".join(
        f"    {_neuron(line)},{'' if line else '  # an empty socket: it never fires'}\n"
        for line in lines
    )
    hidden = 'hidden = network.hidden(GATE_INPUTS)\nprint("(s1, s2):", hidden.tolist())'
    return Script(f"network = TwoLayers(\n{neurons})\n{hidden}{MAP}")


def _neuron(line: Line | None) -> str:
    w1, w2, b = line or (0, 0, 0)
    return f"Perceptron(({w1}, {w2}), {b})"
