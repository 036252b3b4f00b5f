"""A multi-layer perceptron: a signal goes forward across it, and gradients come back."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from nncore.activations import (
    ACTIVATIONS,
    ActivationLike,
    as_activation,
    identity,
    sigmoid,
    softmax,
)
from nncore.floats import Array, Seed, as_floats, check_finite, quickest_dot
from nncore.initialisers import InitialiserLike, initial_weights, usual_initialiser
from nncore.losses import LossLike, class_labels, output_delta, output_loss

OUTPUTS = {"identity": identity, "sigmoid": sigmoid, "softmax": softmax}


class Views(list[Array]):
    """Arrays that are parts of one vector. Assigning to one copies the numbers into its place."""

    def __setitem__(self, index: Any, new: Any) -> None:
        views, new = (self[index], new) if isinstance(index, slice) else ([self[index]], [new])
        arrays = [as_floats(values).copy() for values in new]
        given, wanted = [a.shape for a in arrays], [view.shape for view in views]
        if given != wanted:
            raise ValueError(f"arrays of shapes {given} cannot replace those of shapes {wanted}")
        for view, array in zip(views, arrays, strict=True):
            view[...] = array

    def refuse(self, *_arguments: Any, **_options: Any) -> Any:
        raise TypeError("a network keeps its layers: make a new Network to change them")

    append = extend = insert = pop = remove = clear = reverse = __delitem__ = __iadd__ = refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


class Network:
    """Layers of weights, stored [from, to], and biases.

    `weights` and `biases` are views of one vector, `parameters`, so a training step
    moves them all at once. Assigning to any of the three copies the numbers in.
    """

    activation: str  # the name of h

    def __init__(
        self,
        weights: Sequence[ArrayLike],
        biases: Sequence[ArrayLike],
        activation: ActivationLike = "sigmoid",
        output: str = "identity",
    ) -> None:
        matrices, vectors = [as_floats(w) for w in weights], [as_floats(b) for b in biases]
        check_layers(matrices, vectors)
        self.h = as_activation(activation)
        self.activation, self.output = self.h.name, output
        self.sizes = (len(matrices[0]), *(len(b) for b in vectors))
        self.parameters = np.concatenate([*matrices, *vectors], axis=None)
        self.weights, self.biases = map(Views, self.split(self.parameters))
        self.dot = quickest_dot(self.parameters.size)  # the matrix product

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "output" and value not in OUTPUTS:
            raise ValueError(f"an output is one of {[*OUTPUTS]}, not {value!r}")
        if name not in vars(self):
            vars(self)[name] = value
        elif name in ("weights", "biases"):
            vars(self)[name][:] = value
        elif name == "parameters":
            Views([self.parameters])[0] = value
        elif name == "activation":
            self.h = as_activation(value)
            vars(self)[name] = self.h.name
        else:
            vars(self)[name] = value

    def split(self, vector: Array) -> tuple[list[Array], list[Array]]:
        """Views of a vector laid out like `parameters`: (weight matrices, bias vectors)."""
        weights, biases, start = [], [], 0
        for inputs, outputs in pairwise(self.sizes):
            weights.append(vector[start : start + inputs * outputs].reshape(inputs, outputs))
            start += inputs * outputs
        for outputs in self.sizes[1:]:
            biases.append(vector[start : start + outputs])
            start += outputs
        return weights, biases

    def with_parameters(self, parameters: ArrayLike) -> Network:
        """A new network of the same shape, holding a copy of these numbers."""
        vector = as_floats(parameters)
        if vector.shape != self.parameters.shape:
            raise ValueError(f"expected shape {self.parameters.shape}, got {vector.shape}")
        return Network(*self.split(vector), self.h, self.output)

    def copy(self) -> Network:
        return self.with_parameters(self.parameters)

    def __reduce__(self) -> tuple[Any, ...]:
        # A default copy or pickle would cut the views loose from `parameters`.
        h = self.activation if self.h in ACTIVATIONS.values() else self.h
        return Network, (list(self.weights), list(self.biases), h, self.output)

    def __repr__(self) -> str:
        return f"<Network {'-'.join(map(str, self.sizes))}, {self.activation}, {self.output}>"


def check_layers(weights: list[Array], biases: list[Array]) -> None:
    """Raise unless each layer's outputs are the next layer's inputs."""
    if not weights or len(weights) != len(biases):
        raise ValueError(f"{len(weights)} weight matrices and {len(biases)} bias vectors")
    for w, b in zip(weights, biases, strict=True):
        if w.ndim != 2 or w.size == 0 or b.shape != w.shape[1:]:
            raise ValueError(f"weights of shape {w.shape} do not fit biases of shape {b.shape}")
    for before, after in pairwise(weights):
        if before.shape[1] != after.shape[0]:
            raise ValueError(f"weights of shape {before.shape} cannot feed shape {after.shape}")


class Trace(NamedTuple):
    """Every number of a forward pass. `values[0]` is x; layer l has sums[l − 1] and values[l]."""

    sums: list[Array]
    values: list[Array]

    @property
    def y(self) -> Array:
        return self.values[-1]


def forward(network: Network, inputs: ArrayLike) -> Trace:
    """a = z W + b, then z = h(a), layer by layer. Inputs have shape (n,) or (N, n)."""
    if hasattr(network, "forward"):  # a Sequential runs its own layers
        return cast(Trace, network.forward(inputs))
    z = np.asarray(inputs, dtype=network.parameters.dtype)
    if z.shape[-1:] != network.sizes[:1]:
        first = network.weights[0].shape
        raise ValueError(f"inputs of shape {z.shape} do not fit weights of shape {first}")
    h, dot, last = network.h.function, network.dot, network.weights[-1]
    sums, values = [], [z]
    for w, b in zip(network.weights, network.biases, strict=True):
        a = dot(z, w)
        a += b
        z = OUTPUTS[network.output](a) if w is last else h(a)
        sums.append(a)
        values.append(z)
    return Trace(sums, values)


def without_softmax(network: Network) -> Network:
    """A view of the network that ends at its scores. Softmax never changes which is highest."""
    view = object.__new__(type(network))
    vars(view).update(vars(network), output="identity")
    return view


def input_rows(network: Network, inputs: ArrayLike) -> Array:
    """The inputs as finite numbers. For a network with one input, N numbers are N rows."""
    x = np.asarray(inputs)
    x = x if x.dtype.kind in "biu" else as_floats(x)  # bytes stay small until a batch is taken
    if x.ndim == 1 and network.sizes[0] == 1 != len(x):
        x = x[:, np.newaxis]
    check_finite(x, "inputs")
    return x


def predict(network: Network, inputs: ArrayLike) -> Array:
    """For each row, the class with the highest output. One sigmoid output says 1 above ½."""
    x, scorer = input_rows(network, inputs), without_softmax(network)
    if x.ndim > 1 and len(x) > 500 and x.size > network.sizes[0]:  # in parts, to save memory
        scores = np.concatenate([forward(scorer, x[i : i + 500]).y for i in range(0, len(x), 500)])
    else:
        scores = forward(scorer, x).y
    check_finite(scores, "network's scores")
    return chosen_classes(scores, network.output)


def chosen_classes(scores: Array, output: str) -> Array:
    if scores.shape[-1] > 1:
        return scores.argmax(axis=-1)
    if output != "sigmoid":
        raise ValueError(
            f"one {output} output names no class: for regression read "
            'forward(network, inputs).y, and for two classes use output="sigmoid"'
        )
    return (scores[..., 0] > 0).astype(np.intp)


def accuracy(network: Network, inputs: ArrayLike, labels: ArrayLike) -> float:
    """The share of rows whose predicted class is their label. Labels may be one-hot."""
    answers = np.ravel(predict(network, inputs))
    return float(np.mean(answers == class_labels(labels, (len(answers), network.sizes[-1]))))


def random_network(
    sizes: Sequence[int],
    rng: Seed = None,
    activation: ActivationLike = "relu",
    output: str | None = None,
    dtype: DTypeLike = np.float64,
    initialiser: InitialiserLike | None = None,
) -> Network:
    """Zero biases, and random weights scaled so that signals neither fade nor blow up.

    The output is softmax, or a sigmoid if there is only one.
    """
    if len(sizes) < 2 or not all(isinstance(n, int | np.integer) and n > 0 for n in sizes):
        raise ValueError(f"sizes are whole numbers such as [784, 50, 10], not {sizes}")
    if np.dtype(dtype).kind != "f":
        raise ValueError(f"weights are floats, not {np.dtype(dtype)}")
    h, rng = as_activation(activation), np.random.default_rng(rng)
    if initialiser is None:
        initialiser = usual_initialiser(h.name)
    weights = [initial_weights(shape, rng, initialiser).astype(dtype) for shape in pairwise(sizes)]
    output = output or ("sigmoid" if sizes[-1] == 1 else "softmax")
    return Network(weights, [np.zeros(m, dtype) for m in sizes[1:]], h, output)


def textbook_network() -> Network:
    """The 2-3-2-2 example of Saitoh's *Deep Learning from Scratch*, chapter 3."""
    weights = [
        [[0.1, 0.3, 0.5], [0.2, 0.4, 0.6]],
        [[0.1, 0.4], [0.2, 0.5], [0.3, 0.6]],
        [[0.1, 0.3], [0.2, 0.4]],
    ]
    return Network(weights, [[0.1, 0.2, 0.3], [0.1, 0.2], [0.1, 0.2]], "sigmoid", "identity")


def network_loss(
    network: Network, trace: Trace, targets: ArrayLike, loss: LossLike | None = None
) -> float:
    """The loss of a forward pass. Unless one is given, it is the one that suits the output."""
    return output_loss(network.output, trace.sums[-1], trace.y, targets, loss)


class Gradients(NamedTuple):
    """∂L/∂W, ∂L/∂b and δ = ∂L/∂a for each layer, first layer first."""

    weights: list[Array]
    biases: list[Array]
    deltas: list[Array]

    def vector(self) -> Array:
        """All of ∂L/∂W and ∂L/∂b, laid out like `Network.parameters`."""
        return np.concatenate([w.ravel() for w in self.weights] + self.biases)


def backward(
    network: Network,
    trace: Trace,
    targets: ArrayLike,
    loss: LossLike | None = None,
    out: Network | None = None,
) -> Gradients:
    """Carry δ from the output back to the first layer: δ ← (δ Wᵀ) h′(a).

    To save time, the gradients can be written into `out`, a spare network of the same shape.
    """
    if hasattr(network, "backward"):  # a Sequential runs its own layers
        return cast(Gradients, network.backward(trace, targets, loss))
    sums, values = trace
    if values[0].ndim == 1:  # one example is a batch of one
        sums, values = [a[np.newaxis] for a in sums], [z[np.newaxis] for z in values]
    delta = output_delta(network.output, values[-1], targets, loss)
    weights, biases, deltas, dot = [], [], [], network.dot
    for layer in reversed(range(len(sums))):
        z = values[layer]
        weights.append(dot(z.T, delta, out.weights[layer] if out else None))
        biases.append(np.add.reduce(delta, out=out.biases[layer] if out else None))
        deltas.append(delta)
        if layer > 0:
            delta = network.h.backward(sums[layer - 1], z, dot(delta, network.weights[layer].T))
    return Gradients(weights[::-1], biases[::-1], deltas[::-1])
