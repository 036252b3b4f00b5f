"""Keeps each tab's run, and trains a few at a time while the others wait in line."""

import logging
from collections.abc import Callable
from dataclasses import replace

from neuron_lab.runs.executor import compute, spawn
from neuron_lab.runs.presence import is_present
from neuron_lab.runs.run import Run
from neuron_lab.runs.slices import train_slice
from neuron_lab.runs.store import Store

log = logging.getLogger(__name__)

PLACES = 3
SLICES_PER_TURN = 50  # then a long run goes to the back of the line
POINTS_PER_CURVE = 30
STORE_BYTES = 240_000_000
STORE_SECONDS = 3600

_runs: Store[Run] = Store(STORE_BYTES, STORE_SECONDS, size=lambda run: run.size)
_line: list[str] = []  # the first PLACES are being trained
_turns: set[str] = set()


def run_of(token: str) -> Run | None:
    return _runs.get(token)


def place_in_line(token: str) -> int:
    """1 for the next to be served, and 0 for one that is not waiting."""
    return max(_line.index(token) + 1 - PLACES, 0) if token in _line else 0


def change_run(token: str, change: Callable[[Run | None], Run | None]) -> Run | None:
    """Replace a tab's run, and train it to its goal. A slice of the old one is thrown away."""
    run = change(_runs.get(token))
    if run is None:
        _runs.pop(token)
    else:
        _runs.put(token, run)
    _join_line(token)
    return _runs.get(token)


def _join_line(token: str) -> None:
    run = _runs.get(token)
    if run and run.busy and token not in _line:
        _line.append(token)
    for waiting in set(_line[:PLACES]) - _turns:
        _turns.add(waiting)
        spawn(_take_turn(waiting))


async def _take_turn(token: str) -> None:
    for _ in range(SLICES_PER_TURN):
        run = _runs.get(token)
        if not (run and run.busy):
            break
        after = await after_slice(run) if is_present(token) else replace(run, trouble="left")
        if _runs.get(token) is run:
            _runs.put(token, after)
    _line.remove(token)
    _turns.remove(token)
    _join_line(token)


async def after_slice(run: Run) -> Run:
    # The first slices are short, since that is where the curves change fastest.
    steps = max(1, min(run.step, run.goal // POINTS_PER_CURVE))
    until = min(run.goal, run.step + steps) if run.scores else 0
    try:
        result = await compute(train_slice, run.network, run.optimiser, run.recipe, until)
    except Exception:
        log.exception("A slice of training failed")
        return replace(run, trouble="failed")
    return run.extended(*result) if result else replace(run, optimiser=None, trouble="diverged")
