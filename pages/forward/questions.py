"""What the guide's questions ask for."""

import numpy as np

from neuron_lab.draw.markup import short
from neuron_lab.draw.network import Part, network_parts
from neuron_lab.lesson.language import N_
from neuron_lab.lesson.parts import Exercise, Problem
from neuron_lab.textbook.forward import network
from nncore.network import forward, textbook_network
from pages.forward.settings import BOOK_INPUTS, BOOK_SIZES, Learner


def first_output_leads(state: Learner) -> bool:
    y = state.settings.trace.y
    return state.settings.sizes == BOOK_SIZES and bool(y[0] > y[1])


def third_neuron_loves_friends(state: Learner) -> bool:
    settings = state.settings
    return settings.sizes == BOOK_SIZES and bool(settings.network.weights[0][1, 2] == 1)


def second_sum(rng: np.random.Generator) -> Problem:
    book, x = textbook_network(), (rng.integers([7, 6], 11) / 10).tolist()
    trace, w, b = forward(book, x), book.weights[1][:, 1], float(book.biases[1][1])
    a, z = float(trace.sums[1][1]), trace.values[1]
    terms = " + ".join(f"{short(p)} × {short(q, 3)}" for p, q in zip(w, z, strict=True))
    return Problem(
        {"x": x, "pick": network_parts(BOOK_SIZES).index(Part(2, 1))},
        {},
        a,
        f"a = {terms} + {short(b)} ≈ {a:.2f}",
        {
            N_("That is the sum without the bias. Add b as well."): a - b,
            N_("Layer 1 passes on its z, not its a."): float(trace.sums[0] @ w + b),
            N_("That is z, after the sigmoid. Stop at the sum."): float(trace.values[2][1]),
        },
        tolerance=0.013,  # the picture rounds each z to two decimals
    )


GOALS = {"friends_weigh_one": third_neuron_loves_friends, "more_food": first_output_leads}
PROBLEMS = {"second_sum": second_sum}
EXERCISES = {
    "network": Exercise(
        network,
        [(np.array(x),) for x in (BOOK_INPUTS, (0.0, 1.0), (-2.0, 0.3))],
        {
            "sigmoid(a1)": {
                "a1": N_("A hidden layer puts its sums through the activation."),
                "sigmoid(b1)": N_("The activation takes the whole sum, and not only the bias."),
            },
            "z1 @ W2": {
                "a1 @ W2": N_("Layer 1 passes on its z, not its a."),
                "x @ W2": N_("Only layer 1 sees x. Layer 2 takes what layer 1 passes on."),
            },
            "return a3": {
                "return z2": N_("That stops one layer too soon."),
                "return sigmoid(a3)": N_("The outputs are amounts, so they get no sigmoid."),
            },
        },
    )
}
