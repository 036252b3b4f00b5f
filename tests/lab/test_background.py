import threading

import pytest

from neuron_lab.runs.background import Background


def test_work_starts_on_first_need_holds_nobody_up_and_is_done_once():
    release, calls = threading.Event(), []

    def work():
        calls.append(release.wait(30))
        return 42

    background = Background(work)
    assert calls == []
    job = background.start()
    assert background.start() is job
    assert background.result is None
    release.set()
    assert job.result() == background.result == background.start().result() == 42
    assert calls == [True]


def test_a_failure_is_raised_once_and_then_the_work_is_tried_again():
    divisors = iter([0, 2])
    background = Background(lambda: 1 / next(divisors))
    background.start().exception()
    with pytest.raises(ZeroDivisionError):
        background.start()
    assert background.start().result() == 0.5
