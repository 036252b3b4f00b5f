import numpy as np
import pytest
from numpy.testing import assert_allclose

from neuron_lab.draw.network import Part, network_parts
from neuron_lab.lesson.vocabulary import ACTIVATION_NAMES
from neuron_lab.textbook.forward import network
from nncore.network import forward, textbook_network
from pages.forward.settings import layout_of, touch
from tests.learner import Learner


@pytest.mark.parametrize("x", [(1, 0.5), (0, 0), (-2, 1.3)])
def test_the_written_out_network_equals_nncore(x):
    assert_allclose(network(np.array(x)), forward(textbook_network(), x).y)


@pytest.mark.parametrize("activation", ACTIVATION_NAMES)
def test_the_loop_the_neuron_and_the_script_equal_nncore(activation):
    learner = Learner("forward", f"sizes=4,5,3,2&activation={activation}")
    trace, (loop, arguments) = learner.settings.trace, learner.view.code
    assert_allclose(loop(*arguments), trace.y)
    assert_allclose(learner.run_script()["values"][-1], trace.y)
    for to, z in enumerate(trace.values[1]):
        pick = network_parts((4, 5, 3, 2)).index(Part(1, to))
        neuron, arguments = learner.set(scene="neuron", pick=pick).view.code
        assert neuron(*arguments) == pytest.approx(z)


def test_a_clicker_walks_the_stages_before_it_leaves_the_step():
    learner = Learner("forward", "guide=8")
    places = [(learner.do("turn", by=1).settings.guide, learner.settings.stage) for _ in range(7)]
    assert places == [(8, stage) for stage in range(1, 7)] + [(9, 6)]


@pytest.mark.parametrize("narrow", [False, True])
@pytest.mark.parametrize(("step", "weights"), [(1, 2), (2, 6), (3, 6), (5, 12), (6, 16)])
def test_the_network_grows_and_its_weights_are_written_where_there_is_room(step, weights, narrow):
    learner = Learner("forward", f"guide={step}", narrow=narrow)
    assert len(layout_of(learner.state).edges) == weights
    assert learner.view.picture[0].count("shape paper inert") == (
        2 if narrow and step == 6 else weights
    )


def test_only_what_is_drawn_can_be_pointed_at():
    learner = Learner("forward", "guide=2")
    for x in range(0, 400, 20):
        for y in range(0, 336, 40):
            assert learner.do(touch, x=x, y=y).settings.shown.layer == 1


def test_no_indices_appear_before_their_step():
    assert "⁽" not in Learner("forward", "guide=2").set(point=3).text
    assert "to neuron 1 2 from input 2" in Learner("forward", "guide=3").text
