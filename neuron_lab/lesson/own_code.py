"""Use mine: a scene asks for the result of the learner's function, which runs in their browser.

The view notes each call. The page has it made, and sends the numbers back for the next view.
"""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from neuron_lab.lesson.cache import Slot
from neuron_lab.lesson.parts import AnyState
from nncore.floats import Array

LARGEST = 1e6  # beyond this a wrong result is merely off the picture


@dataclass
class Exchange:
    """What has passed between an exercise and the browser that runs its code."""

    function: str
    calls: list[Any] = field(default_factory=list)  # those of the view in hand
    values: list[list[float]] = field(default_factory=list)  # the latest results
    answers: int = 0
    waiting: bool = False  # the view in hand had to do without a result
    report: str = ""
    output: str = ""
    passed: bool | None = None


exchange = Slot[Exchange]()


def uses_own(state: AnyState, function: str) -> bool:
    now = exchange.get(state)
    return bool(state.settings.mine and now and now.function == function)


def yours(state: AnyState, function: str, arguments: tuple[Any, ...], ours: ArrayLike) -> Array:
    """What the learner's function gives for these arguments under Use mine, and otherwise `ours`.

    Several results come laid end to end, in the shape of `ours`. They may be a frame behind.
    An argument may be a number, a list, an array, or a function of neuron_lab.textbook.basics.
    """
    ours, now = np.asarray(ours), exchange.get(state)
    if now is None or not uses_own(state, function):
        return ours
    place = len(now.calls)
    now.calls.append([function, _portable(arguments), ours.size])
    if place < len(now.values) and len(now.values[place]) == ours.size:
        return np.clip(now.values[place], -LARGEST, LARGEST).reshape(ours.shape)
    now.waiting = True
    return ours


def ask_again(state: AnyState) -> None:
    """For a function that goes on with its work each time: equal calls are made only once."""
    if now := exchange.get(state):
        now.calls[-1].append(now.answers)


def _portable(value: Any) -> Any:
    if callable(value):
        return {"function": value.__name__}
    if isinstance(value, np.ndarray):
        return {"array": value.tolist()}
    if isinstance(value, tuple | list):
        return [_portable(item) for item in value]
    return value.item() if isinstance(value, np.generic) else value
