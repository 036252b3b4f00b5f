"""Play, step, restart, rewind and pin."""

import numpy as np

from neuron_lab.draw.markup import short
from neuron_lab.lesson.cache import Slot
from neuron_lab.lesson.language import N_, UserError, _
from neuron_lab.lesson.parts import Repeat
from neuron_lab.lesson.vocabulary import ACTIVATION_NAMES, OPTIMISER_NAMES
from neuron_lab.runs import executor
from neuron_lab.runs.executor import compute, submit, warm_up
from nncore.floats import Array
from pages.playground.dataset import dataset
from pages.playground.engine import Job, Outcome, advance, wake
from pages.playground.preview import (
    Preview,
    follow,
    followed,
    poll_preview,
    present_preview,
    preview,
    preview_is_due,
)
from pages.playground.render_cache import remember, render_cache, rendered, replace_run, scores
from pages.playground.runs import (
    checkpoints,
    current_curve,
    current_run,
    epochs_done,
    keep_run,
    shape_of,
    start_new_run,
    store_checkpoints,
    stride,
    thinned,
)
from pages.playground.work import MAX_CURVE, Learner, RunState, pack

SLICE_SECONDS = 0.022
SLOW_HOST_FRAMES = 4  # or else it would spend its time on pictures, and not on training
REDUCED_MOTION_FRAMES = 4  # with reduced motion, one repaint stands for this many
BATCH_SPEEDS = ("batch", "slow")
EPOCHS_PER_FRAME = {"normal": 1, "fast": 5, "max": 10_000}

_next_slice = Slot[tuple[Job, executor.Job[Outcome]]]()
_aim = Slot[float]()  # the epoch to which the knob was last dragged


def repeat(state: Learner) -> Repeat | None:
    if not state.settings.playing:
        warm_up(wake, quick=True)
        return Repeat(look_ahead, 30) if preview_is_due(state) else None
    return Repeat(
        tick, 400 if state.settings.speed == "batch" else 250 if state.reduced_motion else 16
    )


async def tick(state: Learner) -> None:
    if not state.settings.playing:
        return
    speed, batches = state.settings.speed, dataset(state).batches(state.settings.batch)
    frames = REDUCED_MOTION_FRAMES if state.reduced_motion and speed != "batch" else 1
    steps = 1 if speed in BATCH_SPEEDS else EPOCHS_PER_FRAME[speed] * batches
    longer = SLOW_HOST_FRAMES if executor.installed.is_slow else 1
    await _advance(state, frames * steps, max(frames, longer) * SLICE_SECONDS)


async def step(state: Learner) -> None:
    """One mini-batch at the slow speeds, and otherwise on to the end of the epoch."""
    state.set(playing=False)
    if state.settings.speed in BATCH_SPEEDS:
        await _advance(state, 1)
        return
    while True:
        left = dataset(state).training - current_run(state).used
        run = await _advance(state, max(1, -(-left // state.settings.batch)))
        if run.diverged or not run.used:
            return


async def _advance(state: Learner, steps: int, seconds: float = SLICE_SECONDS) -> RunState:
    settings, data, start = state.settings, dataset(state), current_run(state)
    if not data.training:
        raise UserError(N_("There are no points to learn from. Paint some, or choose other data."))
    job = Job(settings, data, shape_of(state), start, steps, seconds, render_cache(state).requests)
    job, outcome = await _slice(state, job)
    run = _record(state, outcome)
    remember(state, job.requests, outcome.drawn)
    if outcome.stop:
        state.set(playing=False)
    if outcome.stop == "epoch" and not settings.guide:
        state.notice = _("Stopped at epoch {epoch}, as you asked.", epoch=run.epoch)
    elif outcome.stop == "loss":
        state.notice = _(
            "Stopped: the training loss has reached {loss}.", loss=short(settings.stop_loss)
        )
    return run


def _record(state: Learner, outcome: Outcome) -> RunState:
    """Take the run on from its present state, in place of whatever came after that."""
    start, run, curve = current_run(state), outcome.runs[-1], current_curve(state)
    earlier = [old for old in checkpoints(state) if old.steps < start.steps]
    store_checkpoints(state, [*earlier, start, *outcome.runs])
    past = curve[(curve[:, 0] <= start.epoch) & (start.steps > 0)]
    curve = np.vstack([past, *outcome.curve])
    keep_run(state, run, curve[curve[:, 0] % stride(run.epoch, MAX_CURVE) == 0])
    return run


async def _slice(state: Learner, job: Job) -> tuple[Job, Outcome]:
    """Unless slowed down, the next slice is begun at once, to train while we paint."""
    wanted, (job, future) = job, _next_slice.get(state) or (job, None)
    _next_slice.set(state, None)
    if future is None or job.course != wanted.course:
        job, outcome = wanted, await compute(advance, wanted, quick=True)
    else:
        outcome = await future
    if state.settings.playing and state.settings.speed not in BATCH_SPEEDS and not outcome.stop:
        ahead = wanted._replace(run=outcome.runs[-1])
        _next_slice.set(state, (ahead, submit(advance, ahead, quick=True)))
    return job, outcome


def restart(state: Learner) -> None:
    start_new_run(state)


async def rewind(state: Learner, x: float) -> None:
    """Go to the checkpoint nearest to epoch x. Later ones stay until training goes on."""
    _aim.set(state, x)
    await _go_to_aim(state, await present_preview(state))


async def look_ahead(state: Learner) -> None:
    await poll_preview(state)
    if followed(state) and (ahead := preview(state)):
        await _go_to_aim(state, ahead)


async def _go_to_aim(state: Learner, ahead: Preview | None) -> None:
    following = ahead or followed(state)
    if ahead:
        keep_run(state, ahead.job.run, current_curve(state))
        _record(state, ahead.outcome)
    training, aim = dataset(state).training, _aim.get(state) or 0
    await _go_to(
        state, min(checkpoints(state), key=lambda run: abs(epochs_done(run, training) - aim))
    )
    if following:
        follow(state, following)


async def recover(state: Learner) -> None:
    """To the last checkpoint before the loss began to climb."""
    curve, runs = current_curve(state), checkpoints(state)
    best = curve[:, 1].min(initial=np.inf)
    good = {0, *curve[curve[:, 1] <= 2 * best, 0].tolist()}
    sound = [run for run in runs if run.epoch in good and not (run.used or run.diverged)]
    await _go_to(state, sound[-1] if sound else runs[0].model_copy(update={"diverged": False}))


async def _go_to(state: Learner, run: RunState) -> None:
    store_checkpoints(state, checkpoints(state))
    state.set(playing=False)
    await replace_run(state, run)


def stations(state: Learner) -> list[RunState]:
    """Where the timeline's knob can go."""
    ahead = preview(state)
    return thinned(ahead.runs) if ahead else checkpoints(state)


def curve_so_far(state: Learner) -> Array:
    """The recorded losses, ending with the present ones unless the run has been rewound."""
    if ahead := preview(state):
        return np.array(ahead.outcome.curve)
    curve = current_curve(state)
    now = epochs_done(current_run(state), dataset(state).training)
    if len(curve) and curve[-1, 0] >= now:
        return curve
    training, test = rendered(state, scores)
    return np.vstack([curve, [now, training.loss, test.loss]])


async def pin(state: Learner) -> None:
    await present_preview(state)
    settings, last = state.settings, stations(state)[-1]
    if not last.steps:
        raise UserError(N_("There is no curve to pin yet. Press Play first."))
    parts = (
        "-".join(map(str, shape_of(state).sizes)),
        _(ACTIVATION_NAMES[settings.activation]),
        _(OPTIMISER_NAMES[settings.optimiser]),
        f"η = {short(last.tuning[0], 5)}",
    )
    curve = curve_so_far(state)[: MAX_CURVE + 2]
    state.keep(pinned=pack(curve), pinned_name=", ".join(parts))


def unpin(state: Learner) -> None:
    state.keep(pinned="", pinned_name="")
