"""Where training would lead, so that a scene with a timeline has one before the first Play.

It is the run that Play would make. It becomes the learner's when they move along it, and until
they play or edit it, it is made again whenever η or a penalty changes.
"""

from typing import NamedTuple

from neuron_lab.lesson.cache import Slot
from neuron_lab.runs import executor
from neuron_lab.runs.executor import compute, submit
from pages.playground.dataset import dataset
from pages.playground.engine import Job, Outcome, advance
from pages.playground.runs import checkpoints, current_run, shape_of
from pages.playground.work import Learner, RunState

SCENES = ("test", "rewind")
EPOCHS, SECONDS = 100, 0.2  # whichever comes first


class Preview(NamedTuple):
    job: Job
    outcome: Outcome

    @property
    def runs(self) -> list[RunState]:
        return [self.job.run, *self.outcome.runs]


_latest = Slot[Preview]()
_awaited = Slot[tuple[Job, executor.Job[Outcome]]]()
_followed = Slot[tuple[Preview, RunState]]()


def follow(state: Learner, ahead: Preview) -> None:
    """The learner's run is now a point of this preview."""
    _followed.set(state, (ahead, current_run(state)))
    _latest.set(state, None)


def followed(state: Learner) -> Preview | None:
    """The preview that the learner has moved along, if their run is still nothing more."""
    ahead, run = _followed.get(state) or (None, None)
    return (
        ahead if ahead and ahead.job.data is dataset(state) and run == current_run(state) else None
    )


def preview_job(state: Learner) -> Job | None:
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


def preview(state: Learner) -> Preview | None:
    """While η or a penalty is being dragged, the last one stands until the next is ready."""
    wanted, known = preview_job(state), _latest.get(state)
    fits = wanted and known and (known.job.data, known.job.run) == (wanted.data, wanted.run)
    return known if fits else None


def preview_is_due(state: Learner) -> bool:
    wanted, known = preview_job(state), _latest.get(state)
    return wanted is not None and (known is None or known.job.course != wanted.course)


async def poll_preview(state: Learner) -> None:
    """Never waits for the worker, so sliders stay quick meanwhile."""
    if awaited := _awaited.get(state):
        if awaited[1].done():
            _awaited.set(state, None)
            _latest.set(state, Preview(awaited[0], awaited[1].result()))
    elif preview_is_due(state) and (job := preview_job(state)):
        _awaited.set(state, (job, submit(advance, job, quick=True)))


async def present_preview(state: Learner) -> Preview | None:
    """The preview for the settings as they are now, waited for if need be."""
    if preview_is_due(state) and (job := preview_job(state)):
        _latest.set(state, Preview(job, await compute(advance, job, quick=True)))
    return preview(state)
