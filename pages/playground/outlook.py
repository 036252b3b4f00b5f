"""Where training would lead, so that a scene with a timeline has one before the first Play.

It is the run that Play would make. It becomes the learner's only when they move along it.
"""

import asyncio

from pages.playground.dataset import dataset
from pages.playground.engine import Job, Outcome, advance
from pages.playground.runs import checkpoints, current_run, shape_of
from pages.playground.work import Learner
from ui.workers import QUICK

SCENES = ("test", "rewind")
EPOCHS, SECONDS = 100, 0.2  # whichever comes first


def outlook_job(state: Learner) -> Job | None:
    """None where there is no timeline, or the learner has a run to show on it."""
    settings, data, run = state.settings, dataset(state), current_run(state)
    if (
        settings.scene not in SCENES
        or not data.training
        or run.steps
        or len(checkpoints(state)) > 1
    ):
        return None
    steps = EPOCHS * -(-data.training // settings.batch)
    return Job(settings, data, shape_of(state), run, steps, SECONDS, [])


def outlook(state: Learner) -> Outcome | None:
    """While η or a penalty is being dragged, the last one stands until the next is ready."""
    wanted, (job, outcome) = outlook_job(state), state.scratch.get("outlook", (None, None))
    return outcome if wanted and job and (job.data, job.run) == (wanted.data, wanted.run) else None


def outlook_is_due(state: Learner) -> bool:
    wanted, (job, _outcome) = outlook_job(state), state.scratch.get("outlook", (None, None))
    return wanted is not None and (job is None or job.course != wanted.course)


async def look_ahead(state: Learner) -> None:
    """Never waits for the worker, so sliders stay quick meanwhile."""
    if "looking" not in state.scratch and outlook_is_due(state):
        job = outlook_job(state)
        state.scratch["looking"] = job, await asyncio.to_thread(QUICK.submit, advance, job)
    elif "looking" in state.scratch and state.scratch["looking"][1].done():
        job, future = state.scratch.pop("looking")
        state.scratch["outlook"] = job, future.result()


async def present_outlook(state: Learner) -> Outcome | None:
    """The outlook for the settings as they are now, waited for if need be."""
    if outlook_is_due(state):
        job = outlook_job(state)
        state.scratch["outlook"] = job, await QUICK.run(advance, job)
    return outlook(state)
