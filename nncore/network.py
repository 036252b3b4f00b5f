"""A multi-layer perceptron: a signal goes forward across it, and gradients come back."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from nncore.activations import ACTIVATIONS, identity, softmax
from nncore.floats import Array, as_floats
from nncore.losses import half_squared_error, softmax_cross_entropy, target_rows

OUTPUTS = {"identity": identity, "softmax": softmax}


class Network:
    """Layers of weights, stored [from, to], and biases.

    `weights` and `biases` are views of one vector, `parameters`, so a training step
    moves them all at once. Change them in place: `network.weights[0][1, 0] = 0.2`.
    """

    def __init__(
        self,
        weights: Sequence[ArrayLike],
        biases: Sequence[ArrayLike],
        activation: str = "sigmoid",
        output: str = "identity",
    ) -> None:
        if activation not in ACTIVATIONS or output not in OUTPUTS:
            raise ValueError(f"choose from activations {[*ACTIVATIONS]}, outputs {[*OUTPUTS]}")
        matrices, vectors = [as_floats(w) for w in weights], [as_floats(b) for b in biases]
        check_layers(matrices, vectors)
        self.activation, self.output = activation, output
        self.sizes = (len(matrices[0]), *(len(b) for b in vectors))
        self.parameters = np.concatenate([*matrices, *vectors], axis=None)
        self.weights, self.biases = self.split(self.parameters)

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

    def with_parameters(self, parameters: ArrayLike) -> "Network":
        """A new network of the same shape, holding a copy of these numbers."""
        vector = as_floats(parameters)
        if vector.shape != self.parameters.shape:
            raise ValueError(f"expected shape {self.parameters.shape}, got {vector.shape}")
        return Network(*self.split(vector), self.activation, self.output)

    def copy(self) -> "Network":
        return self.with_parameters(self.parameters)

    def __reduce__(self) -> tuple[Any, ...]:
        # A default copy or pickle would cut the views loose from `parameters`.
        return Network, (self.weights, self.biases, self.activation, self.output)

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
    z = np.asarray(inputs, dtype=network.parameters.dtype)
    if z.shape[-1:] != network.sizes[:1]:
        first = network.weights[0].shape
        raise ValueError(f"inputs of shape {z.shape} do not fit weights of shape {first}")
    h = ACTIVATIONS[network.activation].function
    sums, values = [], [z]
    for w, b in zip(network.weights, network.biases, strict=True):
        a = z.dot(w)
        a += b
        z = OUTPUTS[network.output](a) if w is network.weights[-1] else h(a)
        sums.append(a)
        values.append(z)
    return Trace(sums, values)


def predict(network: Network, inputs: ArrayLike) -> Array:
    """The class with the highest output, for each row."""
    return np.argmax(forward(network, inputs).y, axis=-1)


def accuracy(network: Network, inputs: ArrayLike, labels: ArrayLike) -> float:
    """The share of rows whose predicted class is their label."""
    answers, labels = predict(network, inputs), np.asarray(labels)
    if answers.shape != labels.shape:
        raise ValueError(f"labels of shape {labels.shape} do not fit answers {answers.shape}")
    return float(np.mean(answers == labels))


def random_network(
    sizes: Sequence[int],
    rng: np.random.Generator,
    activation: str = "relu",
    output: str = "softmax",
    dtype: DTypeLike = np.float64,
) -> Network:
    """Zero biases, and random weights scaled so that signals neither fade nor blow up."""
    gain = 2 if activation in ("relu", "leaky_relu") else 1  # these silence half their inputs
    weights = [rng.normal(0, np.sqrt(gain / n), (n, m)).astype(dtype) for n, m in pairwise(sizes)]
    return Network(weights, [np.zeros(m, dtype) for m in sizes[1:]], activation, output)


def textbook_network() -> Network:
    """The 2-3-2-2 example of Saitoh's *Deep Learning from Scratch*, chapter 3."""
    weights = [
        [[0.1, 0.3, 0.5], [0.2, 0.4, 0.6]],
        [[0.1, 0.4], [0.2, 0.5], [0.3, 0.6]],
        [[0.1, 0.3], [0.2, 0.4]],
    ]
    return Network(weights, [[0.1, 0.2, 0.3], [0.1, 0.2], [0.1, 0.2]], "sigmoid", "identity")


def network_loss(network: Network, trace: Trace, targets: ArrayLike) -> float:
    """Cross-entropy after a softmax output, ½ Σ (y − t)² after an identity output."""
    if network.output == "softmax":
        return softmax_cross_entropy(trace.sums[-1], targets)
    return half_squared_error(trace.y, targets)


class Gradients(NamedTuple):
    """∂L/∂W, ∂L/∂b and δ = ∂L/∂a for each layer, first layer first."""

    weights: list[Array]
    biases: list[Array]
    deltas: list[Array]

    def vector(self) -> Array:
        """All of ∂L/∂W and ∂L/∂b, laid out like `Network.parameters`."""
        return np.concatenate(self.weights + self.biases, axis=None)


def backward(network: Network, trace: Trace, targets: ArrayLike) -> Gradients:
    """Carry δ from the output back to the first layer: δ ← (δ Wᵀ) h′(a)."""
    values = trace.values if trace.y.ndim == 2 else [z[np.newaxis] for z in trace.values]
    y, slope = values[-1], ACTIVATIONS[network.activation].slope
    # Both losses, each after its own output function, give the same δ = y − t.
    delta = np.subtract(y, target_rows(targets, y.shape), dtype=y.dtype) / len(y)
    weights, biases, deltas = [], [], []
    for layer in reversed(range(len(network.weights))):
        z = values[layer]
        weights.append(z.T.dot(delta))
        biases.append(delta.sum(axis=0))
        deltas.append(delta)
        if layer > 0:
            delta = delta.dot(network.weights[layer].T) * slope(z)
    return Gradients(weights[::-1], biases[::-1], deltas[::-1])
