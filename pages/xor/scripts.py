"""The script that each scene gives to take away."""

from neuron_lab.lesson.parts import Script
from pages.xor.adders import switches
from pages.xor.circuit import built
from pages.xor.hidden import network_lines
from pages.xor.settings import Learner
from pages.xor.sixteen import solution

NETWORK = """
# Each neuron is (w1, w2, b).
{weights}

outputs = []
for x1, x2 in [(0, 0), (0, 1), (1, 0), (1, 1)]:
    y = {call}
    outputs.append(y)
    print(f"x = ({{x1}}, {{x2}})   y = {{y}}")

# The answer at every point of the plane.
grid = np.linspace(-0.5, 1.5, 100)
answers = [[{call} for x1 in grid] for x2 in grid]
plt.pcolormesh(grid, grid, answers, cmap="coolwarm_r", vmin=0, vmax=1)
plt.scatter([0, 0, 1, 1], [0, 1, 0, 1], color="black")
plt.xlabel("x1")
plt.ylabel("x2")
plt.show()
"""
ADDER = """
carry, digit = {kind}_adder({bits})
print(f"{terms} = {{carry}}{{digit}} in binary")

plt.bar(["carry", "digit"], [carry, digit])
plt.show()
"""
SUMS = """
total = add({first}, {second})
print("{first} + {second} =", total)

table = [[add(a, b) for b in range(16)] for a in range(16)]
right = sum(table[a][b] == a + b for a in range(16) for b in range(16))
print(right, "of 256 sums are right")
plt.imshow(table)
plt.colorbar()
plt.show()
"""


def script(state: Learner) -> Script:
    settings = state.settings
    if settings.scene == "adder":
        bits = list(map(str, switches(settings).values()))
        body = ADDER.format(kind=settings.adder, bits=", ".join(bits), terms=" + ".join(bits))
        return Script(body)
    if settings.scene == "sums":
        return Script(SUMS.format(**vars(settings)))
    lines = built(settings).lines
    if settings.scene != "circuit":
        lines = (
            solution(settings.table) if settings.scene == "gates" else (*network_lines(settings),)
        )
    function, names = "two_layers", ["first", "second", "last"]
    if len(lines) == 1:
        function, names = "neuron", ["weights"]
    weights = (
        f"{name} = {line or '(0, 0, 0)  # an empty socket: it never fires'}"
        for name, line in zip(names, lines, strict=True)
    )
    call = f"{function}(x1, x2, {', '.join(names)})"
    return Script(NETWORK.format(weights="\n".join(weights), call=call))
