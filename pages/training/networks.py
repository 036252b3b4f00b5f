"""The learner's two networks and the worked examples, as the server holds them for this tab.

In a guide the step's own run stands in for the example, and the learner's networks are left alone.
"""

from collections.abc import Hashable
from contextlib import suppress
from typing import Any

from neuron_lab.lesson.cache import Slot
from neuron_lab.lesson.language import UserError
from neuron_lab.runs.run import new_run
from neuron_lab.runs.trainer import RUNS, Goal, Training, request
from pages.training.examples import WORKED
from pages.training.settings import PAIRS, USUAL, USUAL_EPOCHS, Learner, OwnRun, as_settings

STEPS_BY_HAND = 10  # a run that is no further from its goal is being stepped, not played

# After Play, a run that the server has ready is shown checkpoint by checkpoint.
_REPLAYED: Slot[tuple[Goal, int]] = Slot()
_LAST_SETTINGS: Slot[dict[str, dict[str, Any]]] = Slot()  # by pair, the one on show last


def kept_run(state: Learner) -> OwnRun | None:
    return state.work.runs.get(state.settings.pair)


def own_training(state: Learner) -> Training | None:
    """None if this pair of scenes has no network, or the server does not hold it."""
    kept = kept_run(state)
    return _as_replayed(state, kept.key) if kept else None


def _as_replayed(state: Learner, key: Goal | str) -> Training | None:
    training, replayed = RUNS.peek(key), _REPLAYED.get(state)
    if training and replayed and replayed[0] == key:
        run, point = training.run, replayed[1]
        if point < len(run.checkpoints) - 1:
            return Training(run.up_to(point), training.goal)
    return training


def example_goal(state: Learner) -> Goal:
    settings = state.settings
    if not settings.guide:
        return WORKED[settings.pair].goal
    if settings.started:
        return Goal(settings.config, settings.epochs * settings.config.steps_per_epoch)
    # These two make no difference before the first step, so dragging them starts no work.
    return Goal(settings.config._replace(rate=USUAL.rate, distortion=0), 0)


def example_training(state: Learner) -> Training:
    goal = example_goal(state)
    training = _as_replayed(state, goal) if state.settings.guide else RUNS.peek(goal)
    return training or Training(new_run(goal.task), goal.step)


def is_playing(training: Training | None) -> bool:
    return bool(training and training.busy and training.goal > training.run.step + STEPS_BY_HAND)


def keep_run(state: Learner, kept: OwnRun) -> None:
    """Raises UserError if the server has no room for it."""
    if isinstance(kept.key, Goal):
        request(kept.key, state.settings.pair)
    state.keep(runs=state.work.runs | {state.settings.pair: kept})
    _REPLAYED.set(state, None)


def replay(state: Learner, goal: Goal, step: int) -> None:
    """Show the way from that step to the goal, or as much of it as is known already."""
    role = "example" if state.settings.guide else state.settings.pair
    checkpoints = request(goal, role).run.checkpoints
    passed = sum(checkpoint.score.step <= step for checkpoint in checkpoints)
    if passed < len(checkpoints):
        _REPLAYED.set(state, (goal, max(passed - 1, 0)))


def replay_further(state: Learner) -> None:
    if replayed := _REPLAYED.get(state):
        goal, point = replayed
        training = RUNS.peek(goal)
        more = training and point + 2 < len(training.run.checkpoints)
        _REPLAYED.set(state, (goal, point + 1) if more else None)


def hold_runs(state: Learner) -> bool:
    """Ask the server for all that the browser names. False if it has no room for something."""
    pair, keys = state.settings.pair, {name: kept.key for name, kept in state.work.runs.items()}
    held: dict[str, Hashable] = {name: keys.get(name) for name in PAIRS}
    held["own"] = keys.get(pair, next(iter(keys.values()), None))
    for role, key in held.items():
        RUNS.get(key, role)
    if isinstance(key := keys.get(pair), str):
        RUNS.get(key, "file")  # it cannot be trained again, so it stays for Undo
    with suppress(UserError):
        request(example_goal(state), "example")
        if isinstance(key, Goal):
            request(key, pair)
        return True
    return False


def bring_back_settings(state: Learner) -> None:
    """Each pair of scenes has its own settings, so that 300 images stay out of the first pair."""
    if state.settings.guide:
        return
    pair, known = state.settings.pair, _LAST_SETTINGS.get(state) or {}
    left = next(reversed(known), pair)
    # Undo and the example buttons may change the scene too, but they bring their own settings.
    if left != pair and known[left] == state.settings.for_training:
        settings = known.get(pair) or _first_settings(state)
        state.set(**{name: settings[name] for name in settings.keys() - state.settings.barred})
    others = {name: settings for name, settings in known.items() if name != pair}
    _LAST_SETTINGS.set(state, others | {pair: state.settings.for_training})


def _first_settings(state: Learner) -> dict[str, Any]:
    if (kept := kept_run(state)) and kept.config:
        return as_settings(kept.config, kept.epochs)
    if state.settings.pair == "many" and "few" in state.work.runs:
        return as_settings(USUAL, USUAL_EPOCHS)
    return {}
