"""The script that a learner takes away."""

from neuron_lab.lesson.parts import Script
from nncore.perceptron import GATES
from pages.perceptron.deciding import as_code
from pages.perceptron.settings import Learner


def script(state: Learner) -> Script:
    settings = state.settings
    name, gate = as_code(settings).function.__name__, settings.gate
    gate = "xor" if settings.scene == "xor" else gate
    body = f"""
w1, w2, b = {settings.w1!r}, {settings.w2!r}, {settings.b!r}
inputs = [(0, 0), (0, 1), (1, 0), (1, 1)]
targets = {list(GATES[gate])}  # {gate.upper()}

right = 0
for (x1, x2), t in zip(inputs, targets):
    a, y = {name}(x1, x2, w1, w2, b)
    print(f"x = ({{x1}}, {{x2}})   a = {{a:g}}   y = {{y}}")
    right += y == t
    plt.scatter(x1, x2, color="blue" if y else "orange")
print(right, "of 4 rows match {gate.upper()}")

# The decision boundary is where the sum is 0.
x1, x2 = np.meshgrid([-0.5, 1.5], [-0.5, 1.5])
plt.contour(x1, x2, w1 * x1 + w2 * x2 + b, levels=[0])
plt.xlabel("x1")
plt.ylabel("x2")
plt.show()
"""
    return Script(body)
