"""Where training would lead, so that a scene with a timeline has one before the first Play.

It is the run that Play would make. It becomes the learner's when they move along it, and until
they play or edit it, it is made again whenever η or a penalty changes.
"""

from typing import NamedTuple

from neuron_lab.runs.executor import compute, submit
from pages.playground.dataset import dataset
from pages.playground.engine import Job, Outcome, advance
from pages.playground.runs import checkpoints, current_run, shape_of
from pages.playground.work import Learner, Run

SCENES = ("test", "rewind")
EPOCHS, SECONDS = 100, 0.2  # whichever comes first


class Outlook(NamedTuple):
    job: Job
    outcome: Outcome

    @property
    def runs(self) -> list[Run]:
        return [self.job.run, *self.outcome.runs]


def followed(state: Learner) -> Outlook | None:
    """The outlook that the learner has moved along, if their run is still nothing more."""
    ahead, run = state.scratch.get("followed"), current_run(state)
    fits = ahead and ahead.job.data is dataset(state) and ahead.job.run.setup == run.setup
    return ahead if fits else None


def outlook_job(state: Learner) -> Job | None:
    """None where there is no timeline, or the learner's run is the right one to show on it."""
    settings, data, start = state.settings, dataset(state), current_run(state)
    if settings.scene not in SCENES or settings.playing or not data.training:
        return None
    if (before := followed(state)) and before.job.settings.tuning != settings.tuning:
        start = before.job.run
    elif start.steps or len(checkpoints(state)) > 1:
        return None
    steps = EPOCHS * data.batches(settings.batch)
    return Job(settings, data, shape_of(state), start, steps, SECONDS, [])


def outlook(state: Learner) -> Outlook | None:
    """While η or a penalty is being dragged, the last one stands until the next is ready."""
    wanted, known = outlook_job(state), state.scratch.get("outlook")
    fits = wanted and known and (known.job.data, known.job.run) == (wanted.data, wanted.run)
    return known if fits else None


def outlook_is_due(state: Learner) -> bool:
    wanted, known = outlook_job(state), state.scratch.get("outlook")
    return wanted is not None and (known is None or known.job.course != wanted.course)


async def poll_outlook(state: Learner) -> None:
    """Never waits for the worker, so sliders stay quick meanwhile."""
    if "looking" not in state.scratch and outlook_is_due(state):
        job = outlook_job(state)
        state.scratch["looking"] = job, submit(advance, job, quick=True)
    elif "looking" in state.scratch and state.scratch["looking"][1].done():
        job, future = state.scratch.pop("looking")
        state.scratch["outlook"] = Outlook(job, future.result())


async def present_outlook(state: Learner) -> Outlook | None:
    """The outlook for the settings as they are now, waited for if need be."""
    if outlook_is_due(state) and (job := outlook_job(state)):
        state.scratch["outlook"] = Outlook(job, await compute(advance, job, quick=True))
    return outlook(state)
