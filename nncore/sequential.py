"""A network made of any layers, one after another."""

import json
import math
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from nncore.activations import ACTIVATIONS, ActivationLike, as_activation, portable_name
from nncore.convolution import Convolution, MaxPool, PooledConvolution
from nncore.floats import Array, Seed, as_floats
from nncore.initialisers import InitialiserLike, initial_weights, usual_initialiser
from nncore.layers import (
    Activate,
    BatchNorm,
    Dense,
    Dimensions,
    Dropout,
    Flatten,
    Layer,
    TrainingRng,
    check_whole,
)
from nncore.losses import LossLike, output_delta
from nncore.network import OUTPUTS, Gradients, Network, Trace, Views

LAYER_KINDS: dict[str, type[Layer]] = {
    kind.__name__: kind
    for kind in (Activate, BatchNorm, Convolution, Dense, Dropout, Flatten, MaxPool)
}
Plan = list[tuple[Layer, Sequence[Array]]]


class LayerTrace(Trace):
    """Layer l gave values[l]. sums[l − 1] is the same, but comes before the output function."""

    passed: list[tuple[Layer, Sequence[Array], Any]]  # each layer, its arrays, and what it saved


class Sequential(Network):
    """Layers, and the arrays that they learn. It goes wherever a Network does.

    `shape` is that of one example, and an activation stands for its layer. `arrays[i]` are the
    arrays of `layers[i]`. `weights` lists every W, and `biases` every other array.
    """

    def __init__(
        self,
        shape: int | Sequence[int],
        layers: Sequence[Layer | ActivationLike],
        rng: Seed = None,
        output: str | None = None,
        dtype: DTypeLike = np.float32,
        initialiser: InitialiserLike | None = None,
        parameters: ArrayLike | None = None,
    ) -> None:
        self.layers = tuple(map(as_layer, layers))
        self.shapes = signal_shapes(shape, self.layers)
        self.sizes = tuple(map(math.prod, self.shapes))
        self.layout = array_layout(self.shapes, self.layers)
        self.names = [name for name, _place in sorted(self.layout, key=lambda key: key[1])]
        self.output = output or ("sigmoid" if self.sizes[-1] == 1 else "softmax")
        if np.dtype(dtype).kind != "f":
            raise ValueError(f"weights are floats, not {np.dtype(dtype)}")
        self.parameters = np.zeros(sum(map(math.prod, self.layout.values())), dtype)
        self.weights, self.biases = map(Views, self.split(self.parameters))
        self.named = dict(zip(self.layout, self.weights + self.biases, strict=True))
        self.arrays = tuple(
            Views(self.named[name, i] for name in layer.array_shapes(self.shapes[i]))
            for i, layer in enumerate(self.layers)
        )
        if parameters is None:
            self.initialise(rng, initialiser)
        else:
            self.parameters = as_floats(parameters)

    def initialise(self, rng: Seed, initialiser: InitialiserLike | None = None) -> None:
        """Draw new weights. Scales start at 1, and shifts at 0."""
        rng = np.random.default_rng(rng)
        if initialiser is None:
            hs = [as_activation(one.activation) for one in self.layers if isinstance(one, Activate)]
            initialiser = usual_initialiser(hs[0].name if hs else "identity")
        for (name, _place), array in self.named.items():
            if name == "W":
                array[:] = initial_weights(array.shape, rng, initialiser)
            else:
                array[:] = name in ("gamma", "variance")

    def forward(self, inputs: ArrayLike, rng: TrainingRng = None) -> LayerTrace:
        """Through every layer. With a generator it is a pass of training, in which neurons drop."""
        z, single = self.examples(np.asarray(inputs, self.parameters.dtype))
        plan: Plan = list(zip(self.layers, self.arrays, strict=True))
        values, passed = [z], []
        for layer, arrays in plan if rng is None else pool_early(plan):
            z, saved = layer.forward(z, arrays, rng)
            values.append(z)
            passed.append((layer, arrays, saved))
        values = [value[0] for value in values] if single else values
        trace = LayerTrace(values[1:], [*values[:-1], OUTPUTS[self.output](values[-1])])
        trace.passed = passed
        return trace

    def backward(self, trace: Any, targets: ArrayLike, loss: LossLike | None = None) -> Gradients:
        """Back through every layer. The deltas begin at the first layer that has arrays."""
        dy = output_delta(self.output, np.atleast_2d(trace.y), targets, loss)
        first = next(i for i, (_layer, arrays, _saved) in enumerate(trace.passed) if arrays)
        gradients: list[Array] = []
        deltas: list[Array] = []
        for i in reversed(range(first, len(trace.passed))):
            layer, _arrays, saved = trace.passed[i]
            gradients, deltas = [*layer.gradients(dy, saved), *gradients], [dy, *deltas]
            if i > first:  # nothing before the first would use its gradient
                dy = layer.backward(dy, saved)
        named = list(zip(self.names, gradients, strict=True))
        weights = [gradient for name, gradient in named if name == "W"]
        return Gradients(weights, [gradient for name, gradient in named if name != "W"], deltas)

    def remember(self, trace: LayerTrace) -> None:
        for layer, arrays, saved in trace.passed:
            layer.remember(arrays, saved)

    def examples(self, x: Array) -> tuple[Array, bool]:
        """x as a batch, and whether it was one example. An image may also come as a row."""
        wanted = self.shapes[0]
        fitting = [[n for n in shape if n != 1] for shape in (wanted, self.sizes[:1])]
        for single, shape in [(False, x.shape[1:]), (True, x.shape)]:
            if x.ndim and [n for n in shape if n != 1] in fitting:
                return x.reshape(1 if single else len(x), *wanted), single
        raise ValueError(f"inputs of shape {x.shape} do not fit examples of shape {wanted}")

    def split(self, vector: Array) -> tuple[list[Array], list[Array]]:
        ends = np.cumsum([math.prod(shape) for shape in self.layout.values()])
        views = list(
            map(np.reshape, np.split(vector, ends[:-1]), self.layout.values(), strict=True)
        )
        count = self.names.count("W")
        return views[:count], views[count:]

    def with_parameters(self, parameters: ArrayLike) -> Sequential:
        vector = as_floats(parameters)
        return Sequential(
            self.shapes[0], self.layers, None, self.output, vector.dtype, None, vector
        )

    def file_arrays(self) -> dict[str, Any]:
        """What a file of version 2 holds, apart from the output's name."""
        layers = []
        for layer in self.layers:
            settings = {"kind": type(layer).__name__, **vars(layer)}
            if type(layer) not in LAYER_KINDS.values():
                raise ValueError(
                    f"a file holds no code, so your {settings['kind']} cannot be saved"
                )
            if isinstance(layer, Activate):
                settings["activation"] = portable_name(layer.activation)
            layers.append(settings)
        arrays = {f"{name}{place + 1}": array for (name, place), array in self.named.items()}
        text = json.dumps(layers, default=np.generic.item)
        return {"format_version": 2, "shape": self.shapes[0], "layers": text, **arrays}

    def __reduce__(self) -> tuple[Any, ...]:
        make = partial(Sequential, output=self.output, dtype=self.parameters.dtype)
        return partial(make, parameters=self.parameters), (self.shapes[0], self.layers)

    def __repr__(self) -> str:
        names = ", ".join(type(layer).__name__ for layer in self.layers)
        return f"<Sequential {self.shapes[0]}: {names}, {self.output}>"


def as_layer(layer: Layer | ActivationLike) -> Layer:
    if isinstance(layer, type):
        raise ValueError(f"pass a layer such as {layer.__name__}(...), not its class")
    return layer if isinstance(layer, Layer) else Activate(layer)


def signal_shapes(shape: int | Sequence[int], layers: Sequence[Layer]) -> tuple[Dimensions, ...]:
    """The shape of one example at the input, and after each layer."""
    shapes = [tuple(shape) if isinstance(shape, Sequence) else (shape,)]
    for side in shapes[0] or (0,):
        check_whole(1, shape=side)
    for layer in layers:
        shapes.append(layer.output_shape(shapes[-1]))
    if len(shapes[-1]) != 1:
        raise ValueError(f"the last layer gives shape {shapes[-1]}: end with Flatten and Dense")
    return tuple(shapes)


def array_layout(
    shapes: Sequence[Dimensions], layers: Sequence[Layer]
) -> dict[tuple[str, int], Dimensions]:
    """The shape of each array, by its name and its layer's place. The weights come first."""
    found = [
        ((name, place), shape)
        for place, layer in enumerate(layers)
        for name, shape in layer.array_shapes(shapes[place]).items()
    ]
    if not found:
        raise ValueError("a network needs a layer that learns, such as Dense")
    return dict(sorted(found, key=lambda item: item[0][0] != "W"))


def pool_early(plan: Plan) -> Plan:
    """Join each convolution with the pooling that follows it.

    Our activations never fall, so max h(a) = h(max a), and h can wait for the smaller image.
    """
    plan = list(plan)
    for i in reversed(range(len(plan) - 1)):
        (layer, arrays), (after, _none) = plan[i : i + 2]
        if type(after) is not MaxPool or after.stride not in (None, after.size):
            continue
        if type(layer) is Activate and as_activation(layer.activation) in ACTIVATIONS.values():
            plan[i], plan[i + 1] = plan[i + 1], plan[i]
        elif type(layer) is Convolution:
            plan[i : i + 2] = [(PooledConvolution(layer, after.size), arrays)]
    return plan
