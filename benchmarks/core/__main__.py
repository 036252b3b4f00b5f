"""Every public nncore function at the lessons' size and at ten times that, beside a baseline.

A baseline that starts with a library's name does the same job. Any other is a plain NumPy floor:
the least that the job could cost, with no checks.
"""

import importlib
import inspect
import pkgutil
import sys
from collections.abc import Iterator
from itertools import islice
from timeit import timeit

import numpy as np
from threadpoolctl import threadpool_limits

import nncore
from benchmarks.baseline import print_table
from benchmarks.core import digits, networks, neurons, outputs  # noqa: F401 (they fill GROUPS)
from benchmarks.core.cases import GROUPS, STEPS, Call


def public_names() -> Iterator[str]:
    """Functions and methods. Properties do no work worth timing."""
    for about in pkgutil.walk_packages(nncore.__path__, "nncore."):
        for item in vars(importlib.import_module(about.name)).values():
            for member in vars(item).values() if inspect.isclass(item) else [item]:
                ours = inspect.isroutine(member) and getattr(member, "__module__", "") == about.name
                if ours and "._" not in name_of(member):
                    yield name_of(member)


def name_of(function: object) -> str:
    module = getattr(function, "__module__", "").removeprefix("nncore.")
    return f"{module}.{getattr(function, '__qualname__', '')}"


def finished(call: Call) -> Call:
    """A generator does nothing until it is iterated."""
    return (lambda: [*islice(call(), STEPS)]) if isinstance(call(), Iterator) else call


def compare(ours: Call, baseline: Call) -> list[str]:
    """The best of five, taken in turns so that a busy moment falls on both."""
    calls = [
        (call, 1 + int(0.004 / timeit(call, number=1))) for call in map(finished, (ours, baseline))
    ]
    time, floor = np.min([[timeit(call, number=n) / n for call, n in calls] for _ in range(5)], 0)
    return [f"{1e6 * time:,.{int(time < 1e-5)}f} µs", f"{time / floor:.2f}"]


def main() -> None:
    rng, rows = np.random.default_rng(0), []
    usual = [list(group.make(group.size, rng)) for group in GROUPS]
    timed = {name_of(ours.func) for cases in usual for ours, _label, _baseline in cases}
    if missing := set(public_names()) - timed:
        sys.exit(f"Add a case in benchmarks/core/ for: {', '.join(sorted(missing))}")
    for (make, size, unit), cases in zip(GROUPS, usual, strict=True):
        for (ours, label, baseline), large in zip(cases, make(10 * size, rng), strict=True):
            tenfold = compare(large[0], large[2]) if size > 1 else ["–", "–"]
            about = [f"`{name_of(ours.func)}`", f"{size:,} {unit}", label]
            rows.append([*about, *compare(ours, baseline), *tenfold])
    print_table(
        ["Function", "Size", "Baseline", "Time", "Ratio", "Ten times", "Ratio"], sorted(rows)
    )


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
