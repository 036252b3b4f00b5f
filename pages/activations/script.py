"""The script that a learner takes away."""

from neuron_lab.lesson.parts import Script
from pages.activations.settings import ActivationSettings, Learner

HUGE_SUM = 700
QUIET = 'np.seterr(over="ignore")  # a huge exp becomes inf, and 1 / inf is rightly 0\n'


def script(state: Learner) -> Script:
    settings = state.settings
    if settings.scene == "sharpen":
        largest, body = 4 * abs(settings.w) + abs(settings.b), _one_neuron(settings)
    else:
        largest, body = abs(settings.a), _curves(settings)
    return Script(QUIET * (largest > HUGE_SUM) + body)


def _one_neuron(settings: ActivationSettings) -> str:
    return f"""
x, w, b, h = {settings.x}, {settings.w}, {settings.b}, {settings.activation}
y = neuron(x, w, b, h)
print(f"y = {{y:.4f}}")

xs = np.linspace(-4, 4, 801)
plt.plot(xs, neuron(xs, w, b, h), ".", markersize=2)  # dots, so that a jump stays a jump
plt.plot(x, y, "o")
plt.xlabel("x")
plt.ylabel("h(wx + b)")
plt.show()
"""


def _curves(settings: ActivationSettings) -> str:
    names = settings.shown if settings.scene == "compare" else (settings.activation,)
    return f"""
a = {f"np.array({list(settings.sums)})" if settings.scene == "layer" else settings.a}
sums = np.linspace(-6, 6, 1201)
for h in [{", ".join(names)}]:
    y = h(a)
    print(h.__name__, "  y =", np.round(y, 4), "  slope =", np.round(slope(h, a), 4))
    plt.plot(sums, h(sums), ".", markersize=2, label=h.__name__)  # dots: a jump stays a jump

plt.xlabel("a")
plt.ylabel("h(a)")
plt.legend()
plt.show()
"""
