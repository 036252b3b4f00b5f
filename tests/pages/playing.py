"""What the playground's tests share."""

import base64
import io
import secrets
import zipfile
from contextlib import chdir
from pathlib import Path

from pages.playground.dataset import sheet_in_use
from pages.playground.render_cache import rendered, scores
from pages.playground.runs import current_curve, current_run
from tests.learner import Learner


def opened(link="", **options):
    return Learner("playground", link, token=secrets.token_hex(16), **options)


def trained(learner, epochs, speed="max"):
    learner.set(speed=speed, stop_epoch=epochs).do("play").tick(100_000)
    assert run_of(learner).epoch == epochs or run_of(learner).diverged
    return learner


def results(learner):
    """The scores on the training points and on the test points."""
    return rendered(learner.state, scores)


def downloaded(learner, action):
    return base64.b64decode(learner.do(action).reply["download"][2])


def predictor(learner, folder):
    """The variables of the downloaded NumPy script, run beside its weights."""
    zipfile.ZipFile(io.BytesIO(downloaded(learner, "save_predictor"))).extractall(folder)
    variables = {"__name__": "__main__"}
    with chdir(folder):
        exec(Path("playground_predict.py").read_text("utf-8"), variables)
    return variables


def run_of(learner):
    return current_run(learner.state)


def course(learner):
    """The run and its curve, which is all that training decides."""
    return run_of(learner), current_curve(learner.state).tolist()


def sheet_of(learner):
    return sheet_in_use(learner.state)
