"""nncore's gradients and optimisers against PyTorch's, in float64. It fails if any differs."""

import sys
from collections.abc import Iterator
from typing import Any

import numpy as np
import torch
from torch.nn import functional

import nncore as nn
from benchmarks.baseline import print_table
from nncore import Activate, BatchNorm, Convolution, Dense, Dropout, Flatten, MaxPool

TOLERANCE = 1e-10
FUNCTIONS: dict[Any, Any] = {
    "relu": torch.relu,
    "sigmoid": torch.sigmoid,
    "tanh": torch.tanh,
    "leaky_relu": lambda a: functional.leaky_relu(a, 0.1),
}
LOSSES: dict[str, Any] = {
    "softmax": functional.cross_entropy,
    "sigmoid": lambda a, t: functional.binary_cross_entropy_with_logits(a, t) * t.shape[1],
    "identity": lambda a, t: functional.mse_loss(a, t) * t.shape[1] / 2,
}
STACKS: dict[str, tuple[Any, list[Any]]] = {
    **{name: (6, [Dense(7), name]) for name in FUNCTIONS},
    "batch normalisation, dropout": (6, [Dense(7), BatchNorm(), "relu", Dropout(0.3)]),
    "the book's convolution": ((28, 28, 1), [Convolution(30, 5), "relu", MaxPool(2)]),
    "strides, padding, channels": (
        (13, 11, 3),
        [Convolution(4, 3, 2, 1), BatchNorm(), MaxPool(3, 1), Convolution(5, 2, 1, 1), MaxPool(2)],
    ),
}


def torch_layer(layer: nn.Layer, x: Any, arrays: list[Any], rng: np.random.Generator) -> Any:
    """The same layer in PyTorch, whose images have their channels first."""
    match layer:
        case Dense():
            return x @ arrays[0] + arrays[1]
        case Activate(name):
            return FUNCTIONS[name](x)
        case BatchNorm(_, epsilon):
            return functional.batch_norm(x, None, None, arrays[0], arrays[1], True, eps=epsilon)
        case Dropout():
            return x * torch.tensor(layer.forward(np.ones(x.shape), rng=rng)[0])
        case Convolution(_, _, stride, padding):
            return functional.conv2d(x, arrays[0].permute(3, 2, 0, 1), arrays[1], stride, padding)
        case MaxPool(size, stride):
            return functional.max_pool2d(x, size, stride)
    return x.movedim(1, -1).flatten(1)


def gradient_difference(shape: Any, layers: list[Any], output: str) -> float:
    rng = np.random.default_rng(0)
    network = nn.Sequential(shape, [*layers, Flatten(), Dense(4)], rng, output, np.float64)
    x, t = rng.normal(size=(8, *network.shapes[0])), nn.one_hot(np.arange(8) % 4, 4)
    ours = nn.backward(network, network.forward(x, np.random.default_rng(1)), t).vector()
    tensors = {key: torch.tensor(array, requires_grad=True) for key, array in network.named.items()}
    z, rng = torch.tensor(x).movedim(-1, 1), np.random.default_rng(1)
    for place, layer in enumerate(network.layers):
        z = torch_layer(layer, z, [a for (_, i), a in tensors.items() if i == place], rng)
    loss = LOSSES[output](z, torch.tensor(t))
    theirs = torch.autograd.grad(loss, list(tensors.values()), materialize_grads=True)
    return float(np.abs(ours - np.concatenate(theirs, axis=None)).max())


def optimiser_differences() -> Iterator[tuple[str, float]]:
    # PyTorch adds ε after Adam's correction and the book before it, so ε is made negligible.
    rivals: dict[str, Any] = {
        "sgd": lambda p: torch.optim.SGD(p, 0.05),
        "momentum": lambda p: torch.optim.SGD(p, 0.05, momentum=0.9),
        "adagrad": lambda p: torch.optim.Adagrad(p, 0.05, eps=1e-30),
        "adam": lambda p: torch.optim.Adam(p, 0.05, eps=1e-30),
    }
    for rule, make in rivals.items():
        p, q = np.zeros(10), torch.zeros(10, dtype=torch.float64)
        ours, theirs = nn.Optimiser(rule, 0.05, epsilon=1e-30), make([q])
        for gradient in np.random.default_rng(0).normal(size=(50, 10)):
            q.grad = torch.tensor(gradient)
            ours.update(p, gradient)
            theirs.step()
        yield f"50 steps of {rule}", float(np.abs(p - q.numpy()).max())


def main() -> None:
    rows = [
        (name, max(gradient_difference(*stack, output) for output in LOSSES))
        for name, stack in STACKS.items()
    ]
    rows += optimiser_differences()
    print_table(("Against PyTorch", "Largest difference"), ((n, f"{d:.0e}") for n, d in rows))
    sys.exit(not all(difference < TOLERANCE for _name, difference in rows))


if __name__ == "__main__":
    main()
