import secrets
import threading
import time
from concurrent.futures import Future
from dataclasses import replace

import numpy as np
import pytest

from neuron_lab.runs import presence, trainer
from neuron_lab.runs.reader import ReaderConfig
from neuron_lab.runs.run import MAX_SCORES, MAX_SNAPSHOTS, Score, new_run
from neuron_lab.runs.slices import train_slice
from neuron_lab.runs.trainer import PLACES, change_run, place_in_line, run_of

TINY = ReaderConfig(hidden=(4,), images=100, batch=10, rate=0.01)


class Workers:
    """Stands in for the pool. A slice trains nothing, and ends only while the gate is open."""

    def __init__(self):
        self.gate, self.fault = threading.Event(), None

    def submit(self, _function, network, optimiser, _recipe, until):
        self.gate.wait(60)
        future = Future()
        if self.fault:
            future.set_exception(self.fault)
        else:
            future.set_result((network, optimiser, Score(until, 1, 0.5, 1, 0.5)))
        return future


@pytest.fixture
def workers(monkeypatch):
    wait_until(lambda: not trainer._line)
    monkeypatch.setattr(trainer, "LONG", workers := Workers())
    yield workers
    workers.gate.set()
    wait_until(lambda: not trainer._line)


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def start(goal=20):
    presence.expect(token := secrets.token_hex(16))
    change_run(token, lambda _old: replace(new_run(TINY), goal=goal))
    return token


def finished(token):
    wait_until(lambda: not run_of(token).busy)
    return run_of(token)


def test_a_few_train_and_the_rest_wait_in_order(workers):
    tokens = [start() for _ in range(PLACES + 2)]
    assert [place_in_line(token) for token in tokens] == [0] * PLACES + [1, 2]
    workers.gate.set()
    assert [finished(token).step for token in tokens] == [20] * len(tokens)


def test_a_slice_of_a_replaced_run_is_thrown_away(workers):
    token, other = start(), replace(new_run(TINY._replace(seed=1)), goal=3)
    change_run(token, lambda _old: other)
    workers.gate.set()
    assert (finished(token).recipe.seed, finished(token).step) == (1, 3)


def test_a_run_rests_when_its_owner_has_gone(workers):
    token = start(goal=10**6)
    presence.expect(token, 0)
    workers.gate.set()
    assert (finished(token).trouble, finished(token).step) == ("left", 0)


def test_a_worker_that_fails_is_reported_and_frees_its_place(workers):
    workers.fault = OSError("the worker died")
    workers.gate.set()
    assert finished(start()).trouble == "failed"


@pytest.mark.parametrize("hidden", [(128,), (512, 512, 512)])
def test_history_is_bounded_and_keeps_both_ends(hidden):
    run = new_run(ReaderConfig(hidden))
    for step in range(MAX_SCORES + 10):
        run = run.extended(run.network, run.optimiser, Score(step * 10, 1, 0.5, 1, 0.5))
    steps = [saved.score.step for saved in run.snapshots]
    assert len(run.scores) == MAX_SCORES
    assert 4 <= len(steps) <= MAX_SNAPSHOTS
    assert (steps[0], steps[-1], run.scores[0].step) == (0, run.step, 0)
    assert run.size < 20_000_000


def test_an_earlier_point_is_the_network_as_it_was():
    first = new_run(TINY)
    run = first.extended(first.network, first.optimiser, Score(0, 1, 0, 1, 0))
    run = run.extended(*train_slice(run.network.copy(), run.optimiser, TINY, until=1))
    assert run.step == 1
    assert np.allclose(run.network_at(0).parameters, first.network.parameters, atol=1e-3)
    assert run.network_at(1) is run.network_at(MAX_SNAPSHOTS) is run.network
