"""What the guide's questions ask for."""

from typing import Any

import numpy as np

from neuron_lab.draw.markup import factor, short
from neuron_lab.lesson.language import N_
from neuron_lab.lesson.parts import Exercise, Problem
from neuron_lab.textbook.basics import sgd_step
from nncore.network import Network, backward, forward
from nncore.training import epoch_order
from pages.playground.dataset import Dataset, built_in_sheet, dataset, prepared
from pages.playground.render_cache import rendered, scores
from pages.playground.runs import Shape, current_run, first_network
from pages.playground.settings import PlaygroundSettings
from pages.playground.work import Learner, RunState

ONE_STEP: dict[str, Any] = {"data": "blobs", "points": 100, "noise": 1, "hidden": (), "rate": 0.1}


def weight_and_slope(
    settings: PlaygroundSettings, data: Dataset, network: Network, run: RunState
) -> tuple[float, float]:
    """The first weight, and the slope for it of the loss on the next mini-batch."""
    rows = epoch_order(data.training, settings.seed, run.epoch)[run.used :][: settings.batch]
    slopes = backward(network, forward(network, data.x[rows]), data.t[rows])
    return float(network.weights[0][0, 0]), float(slopes.weights[0][0, 0])


def next_weight(rng: np.random.Generator) -> Problem:
    """The numbers are those of a real first step, so the learner can take it and compare."""
    w = slope = 0.0
    while abs(slope) < 0.5:  # a smaller step would hardly show in two decimals
        settings = PlaygroundSettings(**ONE_STEP, seed=int(rng.integers(1000)))
        network = first_network(Shape((2, 2), settings.activation, "softmax"), settings.seed)
        data = prepared(built_in_sheet(settings), settings)
        w, slope = (round(v, 2) for v in weight_and_slope(settings, data, network, RunState()))
    rate = settings.rate
    answer = sgd_step([w], [slope], rate)[0]
    return Problem(
        ONE_STEP | {"seed": settings.seed, "picked": "1-1-1"},
        {"w": w, "slope": slope},
        answer,
        f"{short(w)} − {rate} × {factor(slope)} = {short(answer, 3)}",
        {
            N_("That step goes uphill. Subtract η times the slope."): w + rate * slope,
            N_("Multiply the slope by the learning rate η first."): w - slope,
        },
        tolerance=0.011,
    )


def _learnt(state: Learner) -> bool:
    """The run has reached its stop, with nearly all the training points right."""
    ended = current_run(state).epoch >= state.settings.stop_epoch
    return ended and bool(dataset(state).training) and rendered(state, scores)[0].accuracy >= 0.95


GOALS = {
    "good_day": lambda state: min(state.settings.probe_x, state.settings.probe_y) >= 1,
    "stepped": lambda state: current_run(state).steps > 0,
    "ended": lambda state: current_run(state).epoch >= state.settings.stop_epoch,
    "learnt": _learnt,
}
PROBLEMS = {"next_weight": next_weight}
EXERCISES = {
    "sgd_step": Exercise(
        sgd_step,
        [([1.0], [2.0], 0.1), ([0.5, -1.0], [-3.0, 4.0], 0.5)],
        {
            "zip(params, grads)": {
                "zip(grads, params)": N_("The order matters: p is a parameter, and grad its slope.")
            },
            "p - rate * grad": {
                "p + rate * grad": N_("That step goes uphill. Subtract η times the slope."),
                "p - grad": N_("Multiply the slope by the learning rate η first."),
                "-rate * grad": N_("That is only the change. Add it to the old value p."),
            },
        },
    )
}
