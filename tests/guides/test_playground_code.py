"""The playground's textbook code, and what its guide says that the runs do."""

import numpy as np
import pytest

from neuron_lab.guide.position import current_step, problem_of
from neuron_lab.textbook import basics
from neuron_lab.textbook.playground import adam, gradients, momentum
from nncore.activations import ACTIVATIONS
from nncore.network import backward, forward, random_network
from nncore.optimisers import Optimiser
from pages.playground.render_cache import render_cache
from pages.playground.script import SLOPES
from pages.playground.work import MAX_RUNS
from tests.guides.catalogue import steps_of
from tests.pages.playing import opened, results, run_of, trained

X, T = np.random.default_rng(0).normal(size=(6, 2)), np.eye(2)[[0, 1, 1, 0, 1, 0]]


@pytest.mark.parametrize("name", SLOPES)
@pytest.mark.parametrize("output", ["softmax", "identity"])
def test_gradients_equal_nncore(name, output):
    network = random_network([2, 4, 3, 2], 0, ACTIVATIONS[name], output)
    params = [a for pair in zip(network.weights, network.biases, strict=True) for a in pair]
    h, out, slope = (
        getattr(basics, name),
        getattr(basics, output),
        eval(f"lambda z: {SLOPES[name]}"),
    )
    grads = gradients(X, T, params, h, slope, out)
    ours = backward(network, forward(network, X), T).vector()
    assert np.concatenate(grads[::2] + grads[1::2], axis=None) == pytest.approx(ours)


@pytest.mark.parametrize("rule", ["sgd", "momentum", "adam"])
def test_steps_equal_nncore(rule):
    optimiser, ours, params, m, v = Optimiser(rule, 0.1), np.ones(2), [np.ones(2)], [0], [0]
    ways = {"momentum": lambda g: momentum(g, v), "adam": lambda g: adam(g, m, v, optimiser.steps)}
    for gradient in X:
        optimiser.update(ours, gradient)
        params = basics.sgd_step(params, ways.get(rule, list)([gradient]), 0.1)
    assert params[0] == pytest.approx(ours, rel=1e-4)


def test_each_step_opens_at_epoch_0_stops_by_itself_and_spares_the_learners_work():
    learner = opened("scene=data").drag("paint", (1, 1))
    for seed in range(MAX_RUNS - 1):
        trained(learner.set(data="circle", seed=seed), 2)
    learner.do("go_to_step", step=9).do("explore")
    trained(learner.set(features="x1,x2,x1x2"), 3)  # just the run that step 9 asks for
    sheets, runs = learner.work.sheets, learner.work.runs
    assert (len(sheets), len(runs)) == (1, MAX_RUNS)
    for number in [*range(1, len(steps_of("playground")) + 1), 9, 9]:
        learner.do("go_to_step", step=number)
        if number == 9:
            learner.do("toggle_feature", feature="x1x2")
        assert run_of(learner).steps == 0
        if number > 1:
            assert run_of(learner.do("play").wait()).epoch == learner.settings.stop_epoch
    assert run_of(learner.do("play").wait()).epoch == 2 * learner.settings.stop_epoch
    assert learner.work.sheets == sheets
    assert runs.items() <= learner.work.runs.items()
    assert len(learner.work.runs) == MAX_RUNS + 1


def test_step_arrives_at_the_calculated_weight():
    for _ in range(10):
        learner = opened("guide=3")
        question = current_step(learner.lesson, learner.state).question
        problem = problem_of(learner.lesson, question, learner.settings.guide_seed)
        weight = render_cache(learner.do("step").state).network.weights[0][0, 0]
        assert weight == pytest.approx(problem.answer, abs=0.006)


def test_the_runs_end_as_the_guide_says():
    learner = opened("guide=2")
    before = results(learner)[0]
    assert before.accuracy < 0.5
    assert results(learner.do("step"))[0].loss < before.loss
    xor, hidden, line, large = (
        results(opened(f"guide={number}").do("play").wait()) for number in (6, 7, 10, 11)
    )
    assert 0.4 < xor[0].accuracy < 0.6
    assert hidden[0].accuracy == large[0].accuracy == 1
    assert 0.9 < line[1].accuracy <= line[0].accuracy < 1
    assert large[0].loss < 0.01
    assert large[1].loss > 2 * line[1].loss
    assert large[1].accuracy < line[1].accuracy
