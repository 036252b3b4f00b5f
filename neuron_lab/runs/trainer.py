"""Keeps each tab's run, and trains a few at a time while the others wait in line."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from neuron_lab.hosts.streamlit.workers import LONG, WORKERS
from neuron_lab.runs.presence import is_present
from neuron_lab.runs.run import Run
from neuron_lab.runs.slices import train_slice
from neuron_lab.runs.store import Store

log = logging.getLogger(__name__)

PLACES = WORKERS + 1
SLICES_PER_TURN = 50  # then a long run goes to the back of the line
POINTS_PER_CURVE = 30
STORE_BYTES = 240_000_000
STORE_SECONDS = 3600

_runs: Store[Run] = Store(STORE_BYTES, STORE_SECONDS, size=lambda run: run.size)
_turns = ThreadPoolExecutor(PLACES, thread_name_prefix="training")
_line: list[str] = []  # the first PLACES are being trained
_lock = threading.RLock()


def run_of(token: str) -> Run | None:
    return _runs.get(token)


def place_in_line(token: str) -> int:
    """1 for the next to be served, and 0 for one that is not waiting."""
    with _lock:
        return max(_line.index(token) + 1 - PLACES, 0) if token in _line else 0


def change_run(token: str, change: Callable[[Run | None], Run | None]) -> Run | None:
    """Replace a tab's run, and train it to its goal. A slice of the old one is thrown away."""
    with _lock:
        run = change(_runs.get(token))
        if run is None:
            _runs.pop(token)
        else:
            _runs.put(token, run)
        _join_line(token)
        return run


def _join_line(token: str) -> None:
    run = _runs.get(token)
    if run and run.busy and token not in _line and threading.main_thread().is_alive():
        _line.append(token)
        _turns.submit(_take_turn, token)


def _take_turn(token: str) -> None:
    try:
        for _ in range(SLICES_PER_TURN):
            run = _runs.get(token)
            if not (run and run.busy):
                break
            after = after_slice(run) if is_present(token) else replace(run, trouble="left")
            with _lock:
                if _runs.get(token) is run:
                    _runs.put(token, after)
    finally:
        with _lock:
            _line.remove(token)
            _join_line(token)


def after_slice(run: Run) -> Run:
    # The first slices are short, since that is where the curves change fastest.
    steps = max(1, min(run.step, run.goal // POINTS_PER_CURVE))
    until = min(run.goal, run.step + steps) if run.scores else 0
    try:
        result = LONG.submit(train_slice, run.network, run.optimiser, run.recipe, until).result()
    except Exception:
        if threading.main_thread().is_alive():  # at exit, the workers are meant to be gone
            log.exception("A slice of training failed")
        return replace(run, trouble="failed")
    return run.extended(*result) if result else replace(run, optimiser=None, trouble="diverged")
