"""An epoch of the book's convolutional network, with nncore and with PyTorch, on one thread.

30 filters of 5 × 5, ReLU, pooling, 100, ReLU, 10. Adam, batches of 100, float32.
"""

import argparse
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from threadpoolctl import threadpool_limits

import nncore as nn
from benchmarks.baseline import print_table
from neuron_lab.mnist import load_mnist
from nncore.floats import Array

Epoch = Callable[[], float]  # it returns the mean loss


def nncore_epoch(x: Array, labels: Array) -> Epoch:
    images = [nn.Convolution(30, 5), nn.Activate("relu"), nn.MaxPool(2), nn.Flatten()]
    network = nn.Sequential((28, 28, 1), [*images, nn.Dense(100), "relu", nn.Dense(10)], rng=0)
    optimiser = nn.Optimiser("adam", 0.001)
    return lambda: nn.fit(network, optimiser, x, labels, rng=0)[0]


def torch_epoch(x: Array, labels: Array, *, tuned: bool) -> Epoch:
    """Channels last. Tuned, it also pools before ReLU, as nncore does, and fuses Adam."""
    middle = [torch.nn.ReLU(), torch.nn.MaxPool2d(2)][:: -1 if tuned else 1]
    dense = [torch.nn.Linear(4320, 100), torch.nn.ReLU(), torch.nn.Linear(100, 10)]
    model: Any = torch.nn.Sequential(torch.nn.Conv2d(1, 30, 5), *middle, torch.nn.Flatten(), *dense)
    model = model.to(memory_format=torch.channels_last)
    optimiser = torch.optim.Adam(model.parameters(), 0.001, fused=tuned)
    images = torch.from_numpy(x.reshape(-1, 28, 28, 1)).permute(0, 3, 1, 2)
    targets = torch.from_numpy(labels.astype(np.int64))

    def epoch() -> float:
        losses = []
        for rows in torch.randperm(len(images)).split(100):
            optimiser.zero_grad()
            loss = torch.nn.functional.cross_entropy(model(images[rows]), targets[rows])
            loss.backward()
            optimiser.step()
            losses.append(loss.item())
        return float(np.mean(losses))

    return epoch


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--images", type=int, default=60_000)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--cpu-time", action="store_true", help="for a busy machine")
    options = parser.parse_args()
    clock = time.process_time if options.cpu_time else time.perf_counter
    images, labels = (part[: options.images] for part in load_mnist("train"))
    x = images / np.float32(255)
    torch.set_num_threads(1)
    torch.manual_seed(0)
    epochs = {
        "nncore": nncore_epoch(x, labels),
        "PyTorch, channels last": torch_epoch(x, labels, tuned=False),
        "PyTorch, also pooling first and fused Adam": torch_epoch(x, labels, tuned=True),
    }
    times: dict[str, list[float]] = {name: [] for name in epochs}
    losses = {}
    with threadpool_limits(1):
        # They take turns, so that a busy moment cannot favour one. The first round warms up.
        for _ in range(options.repeats + 1):
            for name, epoch in epochs.items():
                started = clock()
                losses[name] = epoch()
                times[name].append(clock() - started)
    medians = {name: np.median(seconds[1:]) for name, seconds in times.items()}
    print_table(
        (f"An epoch of {len(x):,} images", "Seconds", "÷ nncore", "Last epoch's loss"),
        (
            (name, f"{seconds:.3f}", f"{seconds / medians['nncore']:.2f}", f"{losses[name]:.3f}")
            for name, seconds in medians.items()
        ),
    )


if __name__ == "__main__":
    main()
