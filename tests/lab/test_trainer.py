import numpy as np
import pytest

from neuron_lab.runs import presence, trainer
from neuron_lab.runs.reader import ReaderConfig
from neuron_lab.runs.run import MAX_CHECKPOINTS, new_run
from neuron_lab.runs.slices import train_slice
from neuron_lab.runs.store import Store
from neuron_lab.runs.trainer import CROWD, Goal, keep_training, request
from tests.jobs import held_jobs

SMALL = ReaderConfig(hidden=(4,), rate=0.05, batch=10, images=50)


@pytest.fixture(autouse=True)
def jobs(monkeypatch):
    monkeypatch.setattr(presence, "_tabs", {})
    monkeypatch.setattr(trainer, "RUNS", Store(100, seconds=60))
    with held_jobs() as jobs:
        jobs.workers = 2
        yield jobs
        presence._tabs.clear()  # so that endless runs end
    presence.current_tab.set("")


def play(tab, steps, **changes):
    presence.expect(tab)
    training = request(Goal(SMALL._replace(**changes), steps), "own")
    keep_training()
    return training


def steps_asked_for(jobs):
    """Finish all training, and count the steps that workers were given."""
    steps = 0
    while jobs.waiting:
        start, until = jobs.waiting[0][2][:2]
        steps += until - start.step
        jobs.run()
    return steps


def test_equal_runs_are_computed_once(jobs):
    trainings = [play(f"tab {number}", 8) for number in range(60)]
    assert steps_asked_for(jobs) == 8
    assert {training.run.step for training in trainings} == {8}


def test_a_longer_run_goes_on_from_a_shorter_one(jobs):
    short = play("first", 8)
    jobs.run(-1)
    long = play("second", 11)
    assert steps_asked_for(jobs) == 3
    assert (short.run.step, long.run.step) == (8, 11)


def test_slices_give_the_network_that_one_stretch_gives(jobs):
    training = play("tab", 40, optimiser="adam")
    jobs.run(-1)
    run = training.run
    assert np.array_equal(
        run.network.parameters, train_slice(new_run(run.task), 40).network.parameters
    )
    assert len(run.checkpoints) == MAX_CHECKPOINTS
    for point, checkpoint in enumerate(run.checkpoints):
        then = train_slice(new_run(run.task), checkpoint.score.step).network
        assert np.allclose(run.network_at(point).parameters, then.parameters, atol=2e-3)


def test_every_run_has_a_turn_before_any_has_its_second(jobs):
    trainings = [play(f"tab {seed}", 10**6, seed=seed) for seed in range(10)]
    turns = []
    for _ in range(20):
        turns.append(jobs.waiting[0][2][0].task.seed)
        jobs.run()
    assert sorted(turns[:10]) == sorted(turns[10:]) == list(range(10))
    assert all(training.run.step for training in trainings)


def test_a_crowds_scores_are_sampled_but_never_the_last(jobs):
    trainings = [play(f"tab {seed}", 90, seed=seed) for seed in range(CROWD + 3)]
    jobs.run(-1)
    assert any(score.sampled for score in trainings[-1].run.scores)
    for run in (training.run for training in trainings):
        assert run.scores[-1] == run.task.score(run.network, 90, sampled=False)


def test_a_slice_that_fails_is_tried_again_after_a_rest(jobs, monkeypatch):
    training = play("tab", 8)
    jobs.run(2)
    jobs.run(error=MemoryError())
    assert (training.failed, training.run.step, jobs.waiting) == (True, 2, [])
    monkeypatch.setattr(trainer, "RETRY_SECONDS", 0)
    keep_training()
    jobs.run(-1)
    assert (training.failed, training.run.step) == (False, 8)


def test_nothing_is_trained_for_a_tab_that_has_gone(jobs):
    training = play("tab", 8)
    presence.expect("tab", seconds=-1)
    jobs.run(-1)
    assert training.run.step == 1
    play("tab", 8)
    assert steps_asked_for(jobs) == 7
