"""The time to score the MNIST test set with nncore, beside its bare matrix products."""

import argparse
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from nncore.floats import Array
from nncore.network import Network
from nncore.scoring import batch_scores
from ui.mnist import load_mnist
from ui.reader import shipped_network
from ui.scoring import TEST_IMAGES, digit_inputs

SIZES = (1, 100, 333, 1000, TEST_IMAGES)
TEXTBOOK_RIGHT = 9352


def bare_products(network: Network, x: Array, size: int) -> None:
    """The same batches, with no biases, activations or answers."""
    for start in range(0, len(x), size):
        z = x[start : start + size]
        for w in network.weights:
            z = z.dot(w)


def count_right(network: Network, x: Array, size: int) -> int:
    answers = batch_scores(network, x, size).argmax(axis=1)
    return int(np.sum(answers == load_mnist("test").labels))


def best_times(tasks: list[Callable[[], object]], repeats: int) -> list[float]:
    """The tasks take turns, so that a busy moment cannot favour one."""
    best = [np.inf] * len(tasks)
    for _ in range(repeats):
        for index, task in enumerate(tasks):
            started = time.perf_counter()
            task()
            best[index] = min(best[index], time.perf_counter() - started)
    return best


def report(name: str, network: Network, repeats: int) -> set[int]:
    """Print a row for each batch size, and return the counts right that they gave."""
    x, counts = digit_inputs(0, TEST_IMAGES), set()
    for size in SIZES:
        score = partial(count_right, network, x, size)
        bare, ours = best_times([partial(bare_products, network, x, size), score], repeats)
        counts.add(right := score())
        print(
            f"| {name} {'-'.join(map(str, network.sizes))} | {size:,} | {1000 * bare:.1f}"
            f" | {1000 * ours:.1f} | {ours / bare:.2f} | {right:,} |"
        )
    return counts


def read_textbook(path: Path) -> Network:
    with np.load(path) as arrays:
        weights, biases = ([arrays[f"{kind}{layer}"] for layer in (1, 2, 3)] for kind in "Wb")
    return Network(weights, biases, "sigmoid", "softmax")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--textbook",
        type=Path,
        metavar="WEIGHTS.npz",
        help="the sample network of Deep Learning from Scratch, as W1, b1, … b3",
    )
    parser.add_argument("--repeats", type=int, default=5)
    options = parser.parse_args()
    print("| Network | Batch size | Bare products, ms | nncore, ms | Ratio | Right |")
    print("|---|--:|--:|--:|--:|--:|")
    report("Shipped", shipped_network(), options.repeats)
    if options.textbook:
        counts = report("Textbook", read_textbook(options.textbook), options.repeats)
        if counts != {TEXTBOOK_RIGHT}:
            raise SystemExit(f"Expected {TEXTBOOK_RIGHT} right at every size, not {sorted(counts)}")
        print(f"\nThe textbook's network gets {TEXTBOOK_RIGHT:,} right at every batch size.")


if __name__ == "__main__":
    main()
