"""Training on MNIST with nncore, scikit-learn and PyTorch, in one run and with equal threads."""

import argparse
import itertools
import statistics
import time
from collections import deque
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from typing import Any

import numpy as np
from sklearn.neural_network import MLPClassifier
from threadpoolctl import threadpool_limits

from benchmarks.baseline import print_table
from neuron_lab.mnist import load_mnist
from neuron_lab.runs.reader import ReaderConfig, pixels
from nncore.floats import Array
from nncore.metrics import evaluate
from nncore.optimisers import Optimiser
from nncore.training import train
from scripts.harness import LAPTOP, Server, chromium, visit

Clock = Callable[[], float]
Epoch = Callable[[], object]

SHAPES = ((50,), (128,), (256, 128, 64))
BATCH, RATE = 100, 0.1
GOAL, MOST_EPOCHS = 0.975, 30

PASSED_97 = (
    "document.querySelector('[data-part=summary]').innerText.match(/[\\d.]+(?=%)/g)?.[1] >= 97"
)


def nncore_epoch(hidden: tuple[int, ...], x: Array, labels: Array) -> Epoch:
    network, optimiser = ReaderConfig(hidden).new_network(), Optimiser("sgd", RATE)
    rng = np.random.default_rng(0)
    return lambda: deque(train(network, optimiser, x, labels, rng, batch_size=BATCH), maxlen=0)


def scikit_epoch(hidden: tuple[int, ...], x: Array, labels: Array) -> Epoch:
    plain = {"solver": "sgd", "momentum": 0, "nesterovs_momentum": False, "alpha": 0}
    model = MLPClassifier(
        hidden, batch_size=BATCH, learning_rate_init=RATE, random_state=0, **plain
    )
    return lambda: model.partial_fit(x, labels, classes=np.arange(10))


def torch_epoch(hidden: tuple[int, ...], x: Array, labels: Array) -> Epoch:
    import torch

    layers: list[Any] = []
    for inputs, outputs in itertools.pairwise((784, *hidden, 10)):
        layers += [torch.nn.Linear(inputs, outputs), torch.nn.ReLU()]
    model = torch.nn.Sequential(*layers[:-1])
    optimiser = torch.optim.SGD(model.parameters(), lr=RATE)
    images, targets = torch.from_numpy(x), torch.from_numpy(labels.astype(np.int64))

    def epoch() -> None:
        for rows in torch.randperm(len(images)).split(BATCH):
            optimiser.zero_grad()
            scores = model(images.index_select(0, rows))
            torch.nn.functional.cross_entropy(scores, targets[rows]).backward()
            optimiser.step()

    return epoch


def bare_epoch(hidden: tuple[int, ...], x: Array, labels: Array) -> Epoch:
    """Every matrix product of an epoch and nothing else: no shuffling, activations or updates."""
    weights = ReaderConfig(hidden).new_network().weights

    def epoch() -> None:
        for start in range(0, len(x), BATCH):
            z = x[start : start + BATCH]
            for w in weights:
                a = z.dot(w)
                z.T.dot(a)  # the shape of ∂L/∂W
                if w is not weights[0]:
                    a.dot(w.T)  # the shape of δ
                z = a

    return epoch


def seconds(task: Epoch, clock: Clock) -> float:
    started = clock()
    task()
    return clock() - started


def epoch_rows(x: Array, labels: Array, clock: Clock, repeats: int) -> Iterator[list[str]]:
    makers = [bare_epoch, nncore_epoch, scikit_epoch, *[torch_epoch] * bool(find_spec("torch"))]
    for hidden in SHAPES:
        epochs = [make(hidden, x, labels) for make in makers]
        # They take turns, so that a busy moment cannot favour one. The first round warms up.
        rounds = [[seconds(epoch, clock) for epoch in epochs] for _ in range(repeats + 1)]
        bare, ours, *others = np.median(rounds[1:], axis=0)
        times = [f"{value:.3f}" for value in (bare, ours, *others)] + ["not installed"]
        name = "-".join(map(str, (784, *hidden, 10)))
        yield [name, *times[:4], f"{min(others) / ours:.2f}", f"{ours / bare:.2f}"]


def lesson_defaults(seed: int) -> tuple[Epoch, Callable[[], float]]:
    """As /training runs it, from bytes, so the time includes turning each batch into floats."""
    recipe = ReaderConfig(seed=seed)
    network, optimiser = recipe.new_network(), recipe.training.new_optimiser()
    steps = recipe.steps(network, optimiser)
    return (
        lambda: deque(itertools.islice(steps, recipe.steps_per_epoch), maxlen=0),
        lambda: evaluate(network, *load_mnist("test"), pixels)[1],
    )


def scikit_defaults(seed: int, x: Array, labels: Array) -> tuple[Epoch, Callable[[], float]]:
    # Given a number, partial_fit would seed itself again and shuffle every epoch alike.
    model, test = MLPClassifier(random_state=np.random.RandomState(seed)), load_mnist("test")
    return (
        lambda: model.partial_fit(x, labels, classes=np.arange(10)),
        lambda: model.score(test.images / np.float32(255), test.labels),
    )


def time_to_goal(epoch: Epoch, score: Callable[[], float], clock: Clock) -> tuple[float, int]:
    """Seconds of training, and epochs. The test set is scored after each epoch, off the clock."""
    spent = 0.0
    for count in range(1, MOST_EPOCHS + 1):
        spent += seconds(epoch, clock)
        if score() >= GOAL:
            return spent, count
    return np.inf, MOST_EPOCHS


def goal_rows(x: Array, labels: Array, clock: Clock, seeds: int) -> Iterator[list[str]]:
    results = [
        [time_to_goal(*each, clock) for each in (lesson_defaults(s), scikit_defaults(s, x, labels))]
        for s in range(seeds)
    ]
    medians = [statistics.median(result[side][0] for result in results) for side in (0, 1)]
    for side, name in enumerate(["nncore, with the lesson's", "scikit-learn, with its own"]):
        epochs = ", ".join(str(result[side][1]) for result in results)
        yield [name, f"{medians[side]:.2f}", epochs, f"{medians[1] / medians[side]:.2f}"]


def page_seconds(seeds: int) -> float:
    """From Play until /training shows 97% on the test images, with all its scoring and painting."""
    times = []
    with Server() as server, chromium() as browser:
        for seed in range(seeds):
            with browser.new_page(**LAPTOP) as page:
                visit(page, f"{server.url}/training?scene=train&seed={seed}")
                started = time.perf_counter()
                page.get_by_test_id("play").click()
                page.wait_for_function(PASSED_97)
                times.append(time.perf_counter() - started)
    return statistics.median(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--threads", type=int, default=1, help="the app's workers use one each")
    parser.add_argument("--repeats", type=int, default=5, help="epochs timed, and seeds tried")
    parser.add_argument("--cpu-time", action="store_true", help="for a busy machine, one thread")
    options = parser.parse_args()
    clock = time.process_time if options.cpu_time else time.perf_counter
    if find_spec("torch"):
        import torch

        torch.set_num_threads(options.threads)
    images, labels = load_mnist("train")
    x = images / np.float32(255)
    with threadpool_limits(options.threads):
        print(f"\nThreads: {options.threads}. Float32. Medians of {options.repeats}, in seconds.")
        names = "Bare products", "nncore", "scikit-learn", "PyTorch"
        header = (
            f"One epoch of SGD, batch {BATCH}",
            *names,
            "Faster rival ÷ nncore",
            "nncore ÷ bare",
        )
        print_table(header, epoch_rows(x, labels, clock, options.repeats))
        columns = f"To {GOAL:.1%} on default settings", "Seconds", "Epochs, by seed", "Speed-up"
        print_table(columns, goal_rows(x, labels, clock, options.repeats))
    print(f"\nIn Chromium, /training shows 97% {page_seconds(options.repeats):.1f} s after Play.")


if __name__ == "__main__":
    main()
