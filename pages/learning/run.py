"""A run of the rule, worked out as far as it is needed, and the actions that move through it."""

from functools import lru_cache
from itertools import islice
from typing import Literal, NamedTuple

import numpy as np

from neuron_lab.draw.knobs import Knob, dragged_line, line_of
from neuron_lab.lesson.cache import Cache, Slot
from neuron_lab.lesson.language import _
from neuron_lab.lesson.locks import changes
from nncore.perceptron import GATE_INPUTS, GATES, Perceptron, RuleStep, rule_steps, separable_clouds
from nncore.separability import convex_hull, shared_spot
from pages.learning.settings import MOST_STEPS, Example, Learner

FIRST_HORIZON = 32

_run = Cache["RuleRun"]()
step_fraction = Slot[float]()  # how far Play has come towards the next step


class RuleConfig(NamedTuple):
    """All that decides a run."""

    examples: tuple[Example, ...]
    start: Perceptron
    rate: float
    seed: int | None  # None takes the points in order


class RuleRun:
    def __init__(self, config: RuleConfig) -> None:
        self.config = config
        table = np.reshape(config.examples, (-1, 3))
        self.inputs, self.targets = table[:, :2], table[:, 2].astype(int)
        self.classes = [self.inputs[self.targets == t] for t in (0, 1)]
        self.hulls = [convex_hull(points) for points in self.classes]
        self.overlap = shared_spot(*self.hulls)
        rng = None if config.seed is None else np.random.default_rng(config.seed)
        self._source = rule_steps(config.start, self.inputs, self.targets, config.rate, rng)
        self.steps: list[RuleStep] = []

    def reach(self, step: int) -> int:
        """The last step on the timeline while `step` is shown. The timeline doubles as it fills."""
        horizon = min(FIRST_HORIZON << (step // FIRST_HORIZON).bit_length(), MOST_STEPS)
        # Keep twice as far ahead, or Play would stall for the next stretch at each doubling.
        ahead = min(max(horizon, 2 * step), MOST_STEPS)
        self.steps += islice(self._source, max(ahead + 2 - len(self.steps), 0))
        return min(horizon, len(self.steps) - 1)

    def finished(self, step: int) -> bool:
        return step == len(self.steps) - 1


@lru_cache(maxsize=128)
def _examples(data: str, seed: int) -> tuple[Example, ...]:
    if data == "clouds":
        inputs, targets = separable_clouds(8, np.random.default_rng(seed))
    else:
        inputs, targets = GATE_INPUTS, np.array(GATES[data])
    return tuple((*x, t) for x, t in zip(inputs.tolist(), targets.tolist(), strict=True))


def current(state: Learner) -> tuple[RuleRun, int]:
    """The scene's run, and the step that it stands at."""
    settings, stuck = state.settings, state.settings.scene == "stuck"
    examples = state.work.points
    if settings.scene != "points":
        examples = _examples("xor" if stuck else settings.data, settings.seed)
    start = Perceptron(settings.start[:2], settings.start[2], settings.rule == "ge")
    seed = settings.seed if settings.order == "random" and not stuck else None
    config = RuleConfig(examples, start, settings.rate, seed)
    run = _run.get(state, config, lambda: RuleRun(config))
    return run, min(settings.step, run.reach(settings.step))


@changes("step")
def go(state: Learner, by: Literal[-1, 1]) -> None:
    run, step = current(state)
    state.set(step=min(max(step + by, 0), run.reach(step)), playing=False)


@changes("step")
def scrub(state: Learner, x: float) -> None:
    state.set(step=min(max(round(x), 0), MOST_STEPS), playing=False)


@changes("step")
def set_step(state: Learner, value: str) -> None:
    state.set(step=value)
    if (last := current(state)[1]) < state.settings.step:
        state.set(step=last)
        state.notice = _("This run ends at step {step}.", step=last)


@changes("step")
def play_run(state: Learner) -> None:
    """Play or pause. From the end, play again."""
    run, step = current(state)
    step_fraction.set(state, 0.5)
    state.set(playing=not state.settings.playing, step=0 if step == run.reach(step) else step)


@changes("step")
def tick(state: Learner, dt: float = 0.016) -> None:
    if not state.settings.playing:
        return
    run, step = current(state)
    due = (step_fraction.get(state) or 0) + min(max(dt, 0), 0.25) * state.settings.speed
    step_fraction.set(state, due % 1)
    if due >= 1:
        last = run.reach(step)
        state.set(step=min(step + int(due), last), playing=step < last)


def restart(
    state: Learner, name: Literal["data", "order", "start", "rule", "seed"], value: str
) -> None:
    state.set_unlocked(**{name: value}, step=0)


@changes("rate")
def set_rate(state: Learner, value: str) -> None:
    """An early step stays, so that rates can be compared. A late one is too slow to redo in a drag."""
    step = state.settings.step
    state.set_unlocked(rate=value, step=step if step < FIRST_HORIZON else 0)


@changes("start", lambda settings, _args: ["step"] if settings.step else [])
def drag_start(state: Learner, knob: Knob, x: float, y: float, phase: str) -> None:
    """The line becomes the start of a new run."""
    run, step = current(state)
    line, plane = line_of(run.steps[step].neuron), state.settings.plane
    line, near = dragged_line(state, plane, line, state.settings.knob, knob, (x, y), phase)
    if phase == "move":
        state.set(start=line, knob=near, step=0, playing=False)
