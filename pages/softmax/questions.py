"""What the guide's questions ask for."""

import numpy as np

from neuron_lab.draw.markup import short
from neuron_lab.lesson.language import N_
from neuron_lab.lesson.parts import Exercise, Problem
from neuron_lab.textbook.softmax import stable_softmax
from nncore.activations import softmax
from pages.softmax.breaking import fault
from pages.softmax.maths import are_probabilities, plain_shares
from pages.softmax.settings import NEW_SCORES, Learner

CINEMA, PICNIC = 1, 2


def cinema_wins(state: Learner) -> bool:
    scores = state.settings.scores
    return bool(scores[CINEMA] > np.delete(scores, CINEMA).max())


def surer_with_no_more_score(state: Learner) -> bool:
    scores, y = state.settings.scores, state.settings.y
    return len(scores) == 3 and scores[PICNIC] <= NEW_SCORES[PICNIC] and bool(y[PICNIC] > 0.9)


def cinemas_probability(rng: np.random.Generator) -> Problem:
    """Only scores for which each usual slip gives a visibly different answer."""
    while True:
        a = rng.choice(np.arange(-2, 7), 3, replace=False) / 2
        e, y = np.exp(a), float(softmax(a)[CINEMA])
        slips = {
            N_("Those are the plain shares. Take exp of each score first."): plain_shares(a)[1],
            N_("That is exp of the score. Now divide it by the sum of all three."): e[CINEMA],
            N_("The sum has three terms: Cinema's own is one of them."): y / (1 - y),
        }
        if a.sum() > 0 and all(abs(slip - y) > 0.03 for slip in slips.values()):
            break
    terms = [short(value, 3) for value in e.tolist()]
    working = f"y₂ = {terms[CINEMA]} ÷ ({' + '.join(terms)}) = {short(y, 2)}"
    given = {f"a{k}": short(score) for k, score in enumerate(a.tolist(), start=1)}
    return Problem({"scores": tuple(a.tolist()), "pick": CINEMA}, given, y, working, slips)


GOALS = {
    "cinema_wins": cinema_wins,
    "broken_shares": lambda state: not are_probabilities(plain_shares(state.settings.scores)),
    "surer": surer_with_no_more_score,
    "unsure": lambda state: bool(state.settings.y.max() < 0.5),
    "overflow": lambda state: fault(state.settings.shifted) == "overflow",
}
PROBLEMS = {"cinema": cinemas_probability}
EXERCISES = {
    "softmax": Exercise(
        stable_softmax,
        [(np.array(a),) for a in ([0.3, 2.9, 4.0], [1010.0, 1000.0, 990.0], [-1.0, 0.0, 1.0])],
        {
            "a - np.max(a)": {
                "a + np.max(a)": N_("Adding the largest score makes overflow come sooner."),
                "a / np.max(a)": N_("Dividing changes the gaps between the scores."),
            },
            "np.exp(a)": {
                "np.abs(a)": N_("That loses the order: −3 would count for as much as 3."),
                "2**a": N_("Softmax uses the powers of e, not those of 2."),
            },
            "np.sum(exps)": {
                "np.sum(a)": N_("Add up the exponentials, not the scores."),
                "np.max(exps)": N_("Only dividing by the sum makes the results add up to 1."),
            },
        },
    )
}
