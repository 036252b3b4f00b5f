"""The time to score the MNIST test set with nncore, beside its bare matrix products."""

import argparse
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.baseline import print_table
from neuron_lab.mnist import load_mnist
from neuron_lab.reader import shipped_network
from neuron_lab.reader.scoring import TEST_IMAGES, digit_inputs
from nncore.floats import Array
from nncore.metrics import batch_scores
from nncore.network import Network

SIZES = (1, 100, 333, 1000, TEST_IMAGES)
HEADER = "Network", "Batch size", "Bare products, ms", "nncore, ms", "Ratio", "At most 1.5", "Right"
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


def measure(network: Network, size: int, repeats: int) -> tuple[float, float, int]:
    """For a worker, which has one thread as the lesson's do: bare and own seconds, and the count."""
    x = digit_inputs(0, TEST_IMAGES)

    def seconds(task: Callable[[Network, Array, int], object]) -> float:
        started = time.process_time()
        task(network, x, size)
        return time.process_time() - started

    # The two take turns, so that a busy moment cannot favour one.
    bare, ours = np.min([(seconds(bare_products), seconds(count_right)) for _ in range(repeats)], 0)
    return bare, ours, count_right(network, x, size)


def read_textbook(path: Path) -> Network:
    with np.load(path) as arrays:
        weights, biases = ([arrays[f"{kind}{layer}"] for layer in (1, 2, 3)] for kind in "Wb")
    return Network(weights, biases, "sigmoid", "softmax")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="?", help="the folder of textbook-weights.npz")
    parser.add_argument("--repeats", type=int, default=5, help="the best of these is shown")
    options = parser.parse_args()
    networks = {"Shipped": shipped_network()}
    if options.data:
        if not (path := options.data / "textbook-weights.npz").is_file():
            parser.error(f"there is no file {path}")
        networks["Textbook"] = read_textbook(path)
    threadpool_limits(1)  # as in the app's workers
    rows, counts = [], {}
    for name, network in networks.items():
        title = f"{name} {'-'.join(map(str, network.sizes))}"
        for size in SIZES:
            bare, ours, right = measure(network, size, options.repeats)
            times = f"{1000 * bare:.1f}", f"{1000 * ours:.1f}", f"{ours / bare:.2f}"
            met = "yes" if ours <= 1.5 * bare else "no"
            rows.append((title, f"{size:,}", *times, met, f"{right:,}"))
            counts[name, size] = right
    print_table(HEADER, rows)
    if not options.data:
        print("\nThe textbook's network was not checked: no data folder was given.")
    elif all(counts["Textbook", size] == TEXTBOOK_RIGHT for size in SIZES):
        print(f"\nThe textbook's network gets {TEXTBOOK_RIGHT:,} right at every batch size.")
    else:
        raise SystemExit(f"The textbook's network should get {TEXTBOOK_RIGHT:,} right at each size")


if __name__ == "__main__":
    main()
