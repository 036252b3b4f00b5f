"""Lesson 4. What happens after the sum?"""

from neuron_lab.lesson.language import N_
from neuron_lab.lesson.parts import Challenge, Lesson, Scene, Script
from nncore.activations import Activation, identity, leaky_relu, relu, sigmoid, step, tanh
from pages.activations import layer, probing, sharpening
from pages.activations.settings import ActivationSettings, Learner


def saturates(state: Learner) -> bool:
    settings = state.settings
    return settings.activation == "sigmoid" and bool(settings.h.derivative(settings.a) < 0.01)


def curves_meet(state: Learner) -> bool:
    a = state.settings.a
    return a > 0 and bool(abs(sigmoid(a) - relu(a)) < 0.02)  # far left they only come close


def switches_at_one(state: Learner) -> bool:
    settings = state.settings
    before, after = sigmoid([settings.w * x + settings.b for x in (0.8, 1.2)])
    return settings.activation == "sigmoid" and bool(before < 0.1 and after > 0.9)


def is_silent(state: Learner) -> bool:
    settings = state.settings
    return (
        settings.activation == "relu" and len(settings.sums) > 1 and not relu(settings.sums).any()
    )


def script(state: Learner) -> Script:
    settings = state.settings
    if settings.scene == "sharpen":
        return Script(f"""
h, w, b, x = {settings.activation}, {settings.w}, {settings.b}, {settings.x}
a = round(w * x + b, 10)  # in floats, 0.1 × 3 − 0.3 is not quite 0
y = h(a)
print("a =", a, "  y =", y)

xs = np.linspace(-4, 4, 801)
plt.plot(xs, h(w * xs + b), ".", markersize=2)  # dots, so that a jump stays a jump
plt.plot(x, y, "o")
plt.xlabel("x")
plt.ylabel("h(wx + b)")
plt.show()
""")
    names = settings.shown if settings.scene == "compare" else (settings.activation,)
    return Script(f"""
a = {list(settings.sums) if settings.scene == "layer" else settings.a}  # a number, a list or an array
sums = np.linspace(-6, 6, 1201)
figure, (top, bottom) = plt.subplots(2, sharex=True)
for name in {list(names)}:
    h = ACTIVATIONS[name]
    y, slope = h.function(a), h.derivative(a)
    print(name, "  y =", y, "  slope =", slope)
    top.plot(sums, h.function(sums), ".", markersize=2, label=name)  # dots: a jump stays a jump
    bottom.plot(sums, h.derivative(sums), ".", markersize=2)
top.set(ylabel="h(a)")
top.legend()
bottom.set(xlabel="a", ylabel="slope")
plt.show()
""")


LESSON = Lesson(
    "activations",
    ActivationSettings,
    scenes=[
        Scene(
            "probe",
            N_("One curve"),
            N_(
                "An activation function h turns a neuron's sum a into its output y. Drag the violet probe along it."
            ),
            probing.probe,
        ),
        Scene(
            "compare",
            N_("Compare"),
            N_(
                "Choose which functions to lay over each other, and drag the probe to read them all at once."
            ),
            probing.compare,
        ),
        Scene(
            "sharpen",
            N_("Weight and bias"),
            N_(
                "Drag knob b to slide the curve. Drag knob w towards it, and sigmoid sharpens into the dashed step."
            ),
            sharpening.sharpen,
        ),
        Scene(
            "layer",
            N_("A layer"),
            N_(
                "Each neuron of a layer has its own sum. Drag one: it goes up to the curve, and only its own output moves."
            ),
            layer.layer,
        ),
    ],
    actions=[
        *(probing.move_probe, layer.move_sum),
        *(sharpening.move_input, sharpening.shift, sharpening.steepen),
    ],
    challenges=[
        Challenge(
            "saturate",
            "probe",
            N_("Bring the slope of sigmoid below 0.01."),
            N_("Go deep into a grey stretch. Either side will do."),
            saturates,
            by=("a",),
        ),
        Challenge(
            "meet",
            "compare",
            N_("Find the sum for which sigmoid and ReLU give the same output."),
            N_("Their curves cross once, between 0 and 1."),
            curves_meet,
            by=("a",),
        ),
        Challenge(
            "switch",
            "sharpen",
            N_("Make sigmoid a switch: below 0.1 at x = 0.8, and above 0.9 at x = 1.2."),
            N_("Slide knob b to x = 1. Then bring knob w close to it from the right."),
            switches_at_one,
            by=("w", "b"),
        ),
        Challenge(
            "silence",
            "layer",
            N_("Silence a whole layer of ReLU neurons."),
            N_("Choose ReLU. Which sums does it turn into 0?"),
            is_silent,
            by=("sums",),
        ),
    ],
    source=[step, sigmoid, relu, identity, tanh, leaky_relu, Activation],
    script=script,
    style=".live .remark { min-height: 4.2em; padding-inline: 0.4em; }"
    " .live .stage pre { white-space: pre-wrap; }",
)
