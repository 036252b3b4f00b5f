"""The settings of the lesson on non-linearity, and the networks that they describe."""

from itertools import pairwise
from typing import Annotated, Self

from pydantic import model_validator

from neuron_lab.lesson.language import N_, UserError
from neuron_lab.lesson.locks import changes
from neuron_lab.lesson.settings import Choice, Number, Numbers, Settings, Toggle
from neuron_lab.lesson.state import State
from neuron_lab.lesson.vocabulary import ACTIVATION_NAMES
from neuron_lab.lesson.work import Work
from nncore.network import Network
from pages.nonlinearity.maths import hinge_network

LIMIT = 10
MOST_UNITS = 8
EDGE = 3.0  # the curve to fit runs from −EDGE to EDGE
TALLEST = 2.0
CLOSEST = 0.1  # between two corners
# The step function would tear the grid into four points, leaving no lines to draw.
BENDS = {
    name: ACTIVATION_NAMES[name] for name in ("identity", "sigmoid", "tanh", "relu", "leaky_relu")
}
CURVE_NAMES = {"wave": N_("Wave"), "bowl": N_("Bowl"), "bump": N_("Bump")}
BAD_CORNERS = N_(
    "The corners must run from left to right, with a height for each and one for the end."
)
HEIGHTS = -0.2, -1.5, 0.2

Floats = tuple[float, ...]


class NonlinearitySettings(Settings):
    activation: Annotated[str, Choice(N_("Activation h between the layers"), BENDS)] = "identity"
    w1: Annotated[Floats, Numbers(N_("Weights W₁"), -LIMIT, LIMIT, 4, 4)] = (1.5, 0.5, -0.5, 1.0)
    b1: Annotated[Floats, Numbers(N_("Biases b₁"), -LIMIT, LIMIT, 2, 2)] = (0.2, 0.1)
    w2: Annotated[Floats, Numbers(N_("Weights W₂"), -LIMIT, LIMIT, 4, 4)] = (1.0, -0.6, 0.4, 1.2)
    b2: Annotated[Floats, Numbers(N_("Biases b₂"), -LIMIT, LIMIT, 2, 2)] = (-0.2, 0.1)
    point: Annotated[Floats, Numbers(N_("Input x"), -1, 1, 2, 2)] = (-0.5, -1.0)

    c: Annotated[float, Number(N_("Factor c"), -2, 2, 0.05)] = 1.5
    depth: Annotated[int, Number(N_("Layers"), 2, 5)] = 3
    squash: Annotated[bool, Toggle(N_("Put tanh between the layers"))] = False
    x: Annotated[float, Number(N_("Input x"), -EDGE, EDGE, 0.05)] = 0.8

    curve: Annotated[str, Choice(N_("Target"), CURVE_NAMES)] = "wave"
    corners: Annotated[Floats, Numbers("", -EDGE, EDGE - CLOSEST, 1, MOST_UNITS)] = (-3.0, -1.6)
    heights: Annotated[Floats, Numbers("", -TALLEST, TALLEST, 2, MOST_UNITS + 1)] = HEIGHTS
    linear: Annotated[bool, Toggle(N_("Take ReLU away"))] = False
    unit: Annotated[int, Number("", 0, MOST_UNITS, transient=True)] = 1

    @model_validator(mode="after")
    def _corners_fit(self) -> Self:
        crowded = any(right - left < CLOSEST / 2 for left, right in pairwise(self.corners))
        if crowded or len(self.heights) != len(self.corners) + 1:
            raise UserError(BAD_CORNERS)
        return self

    @property
    def two_layers(self) -> Network:
        weights = [[w[:2], w[2:]] for w in (self.w1, self.w2)]
        return Network(weights, [self.b1, self.b2], self.activation)

    @property
    def chain(self) -> Network:
        between = "tanh" if self.squash else "identity"
        return Network([[[self.c]]] * self.depth, [[0.0]] * self.depth, between)

    @property
    def knots(self) -> Floats:
        """The x of each corner, and of the right-hand end."""
        return *self.corners, EDGE

    @property
    def hinges(self) -> Network:
        return hinge_network(self.knots, self.heights, "identity" if self.linear else "relu")


Learner = State[NonlinearitySettings, Work]


@changes("x")
def move_input(state: Learner, x: float) -> None:
    state.set(x=min(max(round(x, 1), -EDGE), EDGE))
