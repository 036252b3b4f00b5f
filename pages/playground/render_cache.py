"""Whatever is drawn from the weights is computed once, and by the worker while training runs."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from neuron_lab.lesson.cache import Slot
from neuron_lab.runs.executor import compute
from nncore.floats import Array
from nncore.network import Network, Trace, forward, network_loss
from pages.playground.dataset import Dataset, dataset
from pages.playground.runs import current_curve, current_run, keep_run, shape_of
from pages.playground.work import Learner, RunState

Request = tuple[Callable[..., Any], tuple[Hashable, ...]]


@dataclass
class RenderCache:
    source: tuple[object, ...]
    data: Dataset
    network: Network
    made: dict[Callable[..., Any], tuple[tuple[Hashable, ...], Any]] = field(default_factory=dict)
    asked: set[Callable[..., Any]] = field(default_factory=set)

    @property
    def requests(self) -> list[Request]:
        """What the next frame is likely to need."""
        return [(function, self.made[function][0]) for function in self.asked]


_rendered = Slot[RenderCache]()


def render_cache(state: Learner) -> RenderCache:
    data, shape, parameters = dataset(state), shape_of(state), current_run(state).parameters
    source, known = (data.frame, shape, parameters), _rendered.get(state)
    if known is None or known.source != source:
        _rendered.set(state, known := RenderCache(source, data, shape.network(parameters)))
    elif known.data is not data:  # other points change the scores, but not the maps
        known.data = data
        known.made.pop(scores, None)
        known.asked.discard(scores)
    return known


def answer_all(data: Dataset, network: Network, requests: list[Request]) -> list[Any]:
    return [function(data, network, *options) for function, options in requests]


def remember(state: Learner, requests: list[Request], answers: list[Any]) -> None:
    for (function, options), value in zip(requests, answers, strict=True):
        render_cache(state).made[function] = options, value


async def replace_run(state: Learner, run: RunState) -> None:
    """Show other weights. Their maps take too long for the event loop."""
    requests = render_cache(state).requests
    keep_run(state, run, current_curve(state))
    known = render_cache(state)
    if not known.made:
        remember(
            state,
            requests,
            await compute(answer_all, known.data, known.network, requests, quick=True),
        )


def rendered[T](state: Learner, function: Callable[..., T], *options: Hashable) -> T:
    """`function(dataset, network, *options)`, unless it is known already."""
    known = render_cache(state)
    if function not in known.made or known.made[function][0] != options:
        known.made[function] = options, function(known.data, known.network, *options)
    known.asked.add(function)
    return known.made[function][1]


class Score(NamedTuple):
    """On one side of the split. With no rows, or no classes, what cannot be measured is 0."""

    loss: float
    accuracy: float
    answers: Array  # the class with the highest output, or the number predicted


def score(data: Dataset, network: Network, rows: slice) -> Score:
    x, t = data.x[rows], data.t[rows]
    if not len(x):
        return Score(0.0, 0.0, np.zeros(0, int))
    trace = forward(network, x)
    # The square of a diverging output would overflow in float32.
    last = Trace([trace.sums[-1].astype(float)], [trace.y.astype(float)])
    loss = network_loss(network, last, t)
    if not data.classes:
        return Score(loss, 0.0, last.y[:, 0])
    answers = trace.y.argmax(axis=1).astype(np.int8)
    return Score(loss, float(np.mean(answers == data.targets[rows])), answers)


def scores(data: Dataset, network: Network) -> tuple[Score, Score]:
    """On the training rows, and on the test rows."""
    split = data.training
    return score(data, network, slice(split)), score(data, network, slice(split, None))
