"""CPU time of nncore's hot paths, against another checkout: `python -m benchmarks.core_paths DIR`."""

import argparse
import importlib
import sys
import time
from collections import deque
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.baseline import print_table


def core_in(folder: Path) -> Any:
    """Every name of the nncore in that folder, whichever module holds it."""
    for name in [name for name in sys.modules if name.partition(".")[0] == "nncore"]:
        del sys.modules[name]
    sys.path.insert(0, str(folder))
    names: dict[str, Any] = {}
    for path in (folder / "nncore").glob("[a-z]*.py"):
        names |= vars(importlib.import_module(f"nncore.{path.stem}"))
    sys.path.pop(0)
    return SimpleNamespace(**names)


def hot_paths(nn: Any, images: Any) -> dict[str, Callable[[], object]]:
    rng = np.random.default_rng(0)
    small = nn.random_network([2, 4, 2, 2], rng, "tanh", dtype=np.float32)
    reader = nn.random_network([784, 128, 10], rng, dtype=np.float32)
    x, t = images[:10, :2].copy(), np.float32(nn.one_hot(np.arange(10) % 2, 2))
    labels, sgd, some = np.arange(len(images)) % 10, nn.Optimiser("sgd", 0.01), images[:3000]
    points, classes = images[:200, :2].copy(), np.tile(t, (20, 1))
    if hasattr(nn, "training_steps"):
        config = nn.TrainConfig(rate=0.01, batch=10)
        steps = nn.training_steps(small, sgd, points, classes, config)
    else:
        steps = (nn.train_step(small, sgd, *b[:2]) for b in nn.batches_from(points, classes, 10, 0))
    return {
        "300 steps of the playground's loop": lambda: deque(islice(steps, 300), 0),
        "300 of train_step, 2-4-2-2": lambda: [nn.train_step(small, sgd, x, t) for _ in range(300)],
        "An epoch, 784-128-10": lambda: deque(nn.train(reader, sgd, images, labels, rng), 0),
        "batch_scores, size 1": lambda: nn.batch_scores(reader, some[:500], 1),
        "batch_scores, size 100": lambda: nn.batch_scores(reader, some, 100),
        "predict, 1 row": lambda: [nn.predict(reader, row) for row in some[:500]],
        "predict, 100 rows": lambda: [nn.predict(reader, rows) for rows in np.split(some, 30)],
    }


def cpu_seconds(task: Callable[[], object]) -> float:
    started = time.process_time()
    task()
    return time.process_time() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("baseline", type=Path, help="the folder that holds the other nncore")
    parser.add_argument("--images", type=int, default=60_000)
    parser.add_argument("--repeats", type=int, default=15)
    options = parser.parse_args()
    images = np.random.default_rng(0).random((options.images, 784), np.float32)
    folders = options.baseline, Path(__file__).parent.parent
    theirs, ours = (hot_paths(core_in(folder), images) for folder in folders)
    rows = []
    with threadpool_limits(1):
        for name in ours:
            # They take turns, so that a busy moment cannot favour one.
            pairs = [
                (cpu_seconds(theirs[name]), cpu_seconds(ours[name])) for _ in range(options.repeats)
            ]
            before, now = np.median(pairs, axis=0) * 1000
            rows.append((name, f"{before:.1f}", f"{now:.1f}", f"{now / before:.2f}"))
    print_table(("Milliseconds", "Baseline", "This checkout", "Ratio"), rows)


if __name__ == "__main__":
    main()
