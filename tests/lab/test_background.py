import pytest

from neuron_lab.runs.background import Background
from neuron_lab.runs.executor import compute
from tests.jobs import held_jobs


def test_work_starts_on_first_need_holds_nobody_up_and_is_done_once():
    with held_jobs() as jobs:
        background = Background(lambda: compute(pow, 6, 2))
        assert not jobs.waiting
        job = background.start()
        assert background.start() is job
        assert background.result is None
        assert len(jobs.waiting) == 1
        jobs.run()
        assert job.result() == background.result == background.start().result() == 36
        assert not jobs.waiting


def test_a_failure_is_raised_once_and_then_the_work_is_tried_again():
    divisors = iter([0, 2])
    background = Background(lambda: compute(lambda: 1 / next(divisors)))
    background.start()
    with pytest.raises(ZeroDivisionError):
        background.start()
    assert background.start().result() == 0.5
