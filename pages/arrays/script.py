"""The script that a learner takes away."""

from neuron_lab.lesson.parts import Script
from pages.arrays.plots import plot_script
from pages.arrays.primer import call, source_of
from pages.arrays.settings import Learner

SHOW_RESULT = """
try:
    result = {expression}
except (ValueError, ZeroDivisionError) as error:
    print("NumPy refuses:", error)
else:
    print(result)
    if np.size(result):
        plt.imshow(np.atleast_2d(result))
        plt.colorbar()
        plt.show()
"""


def script(state: Learner) -> Script:
    settings = state.settings
    if settings.scene == "plots":
        return plot_script(settings)
    if settings.scene == "numpy":
        setup, expression, _result = call(settings)
    else:
        a, b, x, w, bias = map(settings.array, ("a", "b", "x", "w", "bias"))
        arrays, expression = {
            "product": ({"A": a, "B": b}, "np.dot(A, B)  # the same as A @ B"),
            "layer": ({"x": x[0], "W": w}, "x @ W"),
            "broadcast": ({"X": x, "W": w, "b": bias}, "layer(X, W, b)"),
        }[settings.scene]
        setup = [f"{name} = {source_of(array)}" for name, array in arrays.items()]
    return Script("\n".join(setup) + SHOW_RESULT.format(expression=expression))
