"""What the playground's tests share."""

import base64
import secrets
from concurrent.futures import Future

import pytest

from neuron_lab.hosts.streamlit.workers import LONG, QUICK
from pages.playground.sights import scores, seen
from tests.learner import Learner


@pytest.fixture(autouse=True)
def no_worker_processes(monkeypatch):
    """Real workers give way to everything else on a busy machine. The browser tests use them."""

    def at_once(function, *args):
        future = Future()
        future.set_result(function(*args))
        return future

    for lane in QUICK, LONG:
        monkeypatch.setattr(lane, "submit", at_once)


def opened(link="", **options):
    return Learner("playground", link, token=secrets.token_hex(16), **options)


def trained(learner, epochs, speed="max"):
    learner.set(speed=speed, stop_epoch=epochs).do("play").tick(100_000)
    assert learner.work.run.epoch == epochs or learner.work.run.diverged
    return learner


def results(learner):
    """The scores on the training points and on the test points."""
    return seen(learner.state, scores)


def downloaded(learner, action):
    return base64.b64decode(learner.do(action).reply["download"][2])
