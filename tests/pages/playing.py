"""What the playground's tests share."""

import base64
import secrets

from pages.playground.sights import scores, seen
from tests.learner import Learner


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
