"""The script that a learner takes away."""

from neuron_lab.lesson.parts import Script
from pages.softmax.settings import Learner

BAR_CHART = """
print("y =", y, "  sum =", y.sum())

plt.bar(np.arange(1, len(y) + 1), y)
plt.xlabel("k")
plt.ylabel("y")
plt.show()
"""
TEMPERATURE_CHART = """
print("y =", y)

temperatures = np.geomspace(0.1, 100, 200)
curves = [stable_softmax(a / t) for t in temperatures]
plt.semilogx(temperatures, curves)
plt.plot([T] * len(y), y, "ko")
plt.xlabel("T")
plt.ylabel("y")
plt.show()
"""


def script(state: Learner) -> Script:
    settings = state.settings
    tempered = f"T = {settings.temperature}  # the temperature\ny = stable_softmax(a / T)"
    overflow = f"""shifted = (a + {settings.shift}).astype(np.{settings.precision})
with np.errstate(all="ignore"):  # or NumPy warns of an overflow
    naive = naive_softmax(shifted)
print("naive:", naive)

# This softmax takes the maximum and the sum of each row.
print("a and a + c as two rows:")
print(softmax(np.array([a, shifted])))
y = softmax(shifted)"""
    outputs = f"""y = {"stable_softmax(a)" if settings.task == "classes" else "a  # the identity"}
print("largest a:", a.argmax() + 1, "  largest y:", y.argmax() + 1)"""
    middle = {"overflow": overflow, "outputs": outputs}.get(settings.scene, tempered)
    chart = TEMPERATURE_CHART if settings.scene == "temperature" else BAR_CHART
    return Script(f"a = np.array({list(settings.scores)})\n{middle}{chart}")
