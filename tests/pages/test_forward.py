import numpy as np
import pytest

from neuron_lab.draw.network import Part, between, network_parts
from neuron_lab.lesson.vocabulary import ACTIVATION_NAMES
from nncore.network import forward
from pages.forward.inside import drag_term
from pages.forward.settings import (
    drag_input,
    edit,
    layout_of,
    load_example,
    resize,
    run,
    step,
    touch,
)
from tests.learner import Learner

place = network_parts((2, 3, 2, 2)).index


def trace(learner):
    return forward(learner.settings.network, learner.settings.x)


@pytest.mark.parametrize(
    "words",
    [
        "a1 = [0.30000000, 0.70000000, 1.10000000]",
        "z1 = [0.57444252, 0.66818777, 0.75026011]",
        "a2 = [0.51615984, 1.21402696]",
        "z2 = [0.62624937, 0.77101070]",
        "y = [0.31682708, 0.69627909]",
        "a⁽¹⁾₁ = 0.1 × 1 + 0.2 × 0.5 + 0.1 = 0.3",
        "z⁽¹⁾₁ = h(a⁽¹⁾₁) = sigmoid(0.3) = 0.5744",
    ],
)
def test_it_opens_on_the_books_numbers(words):
    assert words in Learner("forward").text


def test_an_edge_gives_its_name_and_its_place_in_numpy():
    learner = Learner("forward").set(point=place(Part(1, 0, 1)))
    assert "w⁽¹⁾₁₂ × x₂ = 0.2 × 0.5 = 0.1" in learner.text
    assert "to neuron 1 of layer 1, from input 2" in learner.text
    assert "W1[1, 0]" in learner.text
    assert learner.settings.network.weights[0][1, 0] == 0.2


def test_layers_of_weights_are_counted():
    text = Learner("forward").text
    assert "Layer 3" in text
    assert "Layer 4" not in text


def test_each_step_reveals_one_more_row_with_its_matrix_and_shapes():
    learner = Learner("forward").do(step, by=1)
    assert "wait at layer 0, with shape (2,)" in learner.text
    shapes = ["(2,) · (2, 3) → (3,)", "(3,) · (3, 2) → (2,)", "(2,) · (2, 2) → (2,)"]
    for layer, raised in enumerate("¹²³"):
        assert learner.text.count("[?]") == 6 - 2 * layer
        assert shapes[layer] in learner.do(step, by=1).view.summary
        assert f"× W⁽{raised}⁾" in learner.text
        assert "0.6963" not in learner.view.summary
        learner.do(step, by=1)
    assert "y = (0.3168, 0.6963)" in learner.view.summary
    assert learner.do(step, by=-1).settings.stage == 5


@pytest.mark.parametrize(("link", "last"), [("", 6), ("sizes=4,5,3", 4), ("sizes=1,1", 2)])
def test_play_runs_from_the_inputs_to_the_end_and_stops(link, last):
    learner = Learner("forward", link, reduced_motion=True).do(run)
    assert learner.settings.stage == 0
    learner.tick(20)
    assert (learner.settings.stage, learner.reply["repeat"]) == (last, None)


def test_the_classifier_example_gives_probabilities_and_the_book_comes_back():
    learner = Learner("forward").do(edit, index=0, value=2).do(load_example, name="4-5-3")
    assert [w.shape for w in learner.settings.network.weights] == [(4, 5), (5, 3)]
    assert trace(learner).y.sum() == pytest.approx(1)
    assert "the class of y₂ wins" in learner.view.summary
    assert trace(learner).y.argmax() == 1
    assert "0.31682708" in learner.do(load_example, name="2-3-2-2").text


def test_every_weight_and_bias_can_be_edited_and_the_link_keeps_it():
    learner = Learner("forward")
    for index in range(23):
        learner.do(edit, index=index, value=f"−{index}")
    restored = Learner("forward", learner.link).settings.network
    assert restored.parameters.tolist() == [-index for index in range(23)]
    assert "0.31682708" in Learner("forward").text


def test_resizing_keeps_the_inputs_and_the_same_sizes_keep_the_weights():
    learner = Learner("forward", "x=2,-1").do(edit, index=0, value=3).do(resize, value="2 3 2 2")
    assert learner.settings.network.parameters[0] == 3
    assert learner.do(resize, value="3, 2").settings.x == (2, -1, -0.5)
    assert learner.do(resize, value="1, 2").settings.x == (2,)


def test_the_field_shows_every_input_when_a_link_gives_only_sizes():
    assert 'value="1, 0.5, -0.5, 0.8"' in Learner("forward", "sizes=4,5,3").html


def test_the_end_of_a_dragged_term_follows_the_pointer():
    learner = Learner("forward", "scene=neuron")
    learner.drag(drag_term, (0.8, 0), (-1, 0), index=place(Part(1, 2, 1)))
    assert "w⁽¹⁾₃₂ x₂ = −3 × 0.5 = −1.5" in learner.text
    assert trace(learner).sums[0][2] == pytest.approx(-1 + 0.3)


@pytest.mark.parametrize(
    ("action", "args", "words"),
    [
        (edit, {"index": 0, "value": "<b>abc"}, "“<b>abc” is not a number"),
        (edit, {"index": 0, "value": "1e9"}, "from −100 to 100"),
        (resize, {"value": "2, 600, 2"}, "Layer sizes"),
        (resize, {"value": "3"}, "Layer sizes"),
        ("set", {"name": "x", "value": "1, 2, 3"}, "This network has 2"),
        (drag_term, {"index": 0, "x": 1, "phase": "move"}, "carries a signal of 0"),
    ],
)
def test_bad_input_is_explained_and_costs_nothing(action, args, words):
    learner = Learner("forward", "x=0,1").do(edit, index=1, value=2)
    before = learner.settings
    assert words in learner.do(action, **args).notice
    assert learner.settings == before
    assert "<b>abc" not in learner.html


@pytest.mark.parametrize("name", ["x", "weights"])
def test_a_list_of_the_wrong_length_in_a_link_is_named_and_the_sizes_stay(name):
    learner = Learner("forward", f"sizes=4,5,3&{name}=1,2,3")
    assert name in learner.notice
    assert learner.settings.sizes == (4, 5, 3)


@pytest.mark.parametrize(
    ("link", "words"),
    [("sizes=2,1", "always 1"), ("sizes=1,2&weights=0,0,0,0", "(0.5, 0.5): a tie")],
)
def test_softmax_without_a_winner_says_so(link, words):
    assert words in Learner("forward", f"output=softmax&{link}").view.summary


@pytest.mark.parametrize("activation", ACTIVATION_NAMES)
@pytest.mark.parametrize("output", ["identity", "softmax"])
def test_the_largest_numbers_still_give_a_sound_picture(activation, output):
    link = f"sizes=5,5,5,5&x={'100,' * 5}&weights={'100,' * 90}&pick=89"
    learner = Learner("forward", f"{link}&activation={activation}&output={output}")
    assert learner.notice == ""
    learner.assert_sound()
    learner.set(scene="neuron").assert_sound()


def test_the_challenges_are_solved_as_their_hints_say():
    learner = Learner("forward").drag(drag_input, (0, 0), index=0)
    assert learner.solved == set()
    assert learner.drag(drag_input, (0, 0), index=1).solved == {"biases"}
    assert "overtake" in learner.do(edit, index=place(Part(3, 0, 0)), value=1).solved
    assert "silence" not in learner.set(scene="neuron", pick=-1, activation="relu").solved
    assert "silence" in learner.drag(drag_term, (-0.5, 0), index=place(Part(1, 2))).solved


@pytest.mark.parametrize("link", ["", "scene=neuron&sizes=4,5,3&output=softmax&activation=tanh"])
def test_the_script_gives_the_pages_numbers(link):
    learner = Learner("forward", link).do(edit, index=2, value=-1.25)
    ours, theirs = trace(learner), learner.run_script()["values"]
    assert np.concatenate(theirs) == pytest.approx(np.concatenate(ours.values), rel=1e-12)


@pytest.mark.parametrize("typed", ["1, 0.5", "1", "1 2 3 4 5"])
def test_too_few_or_too_many_inputs_are_refused(typed):
    learner = Learner("forward", "sizes=4,5,3&x=4,3,2,1").set(x=typed)
    assert "This network has 4" in learner.notice
    assert learner.settings.x == (4, 3, 2, 1)
    assert "Ignored" in Learner("forward", f"sizes=4,5,3&x={typed}").notice


def test_a_typed_weight_keeps_every_figure():
    assert 'value="1.23456789"' in Learner("forward").do(edit, index=0, value="1.23456789").html


def test_a_sum_that_is_only_rounding_error_says_so():
    learner = Learner("forward", "sizes=2,1&x=3,1&weights=0.1,0,-0.3")
    assert "On paper this sum is 0" in learner.text
    assert "On paper" not in learner.set(x="2, 1").text


def test_an_edge_is_pointed_at_and_picked_by_its_pixel():
    learner, part = Learner("forward"), Part(3, 1, 1)
    x, y = between(layout_of(learner.state).edges[part], 0.5)
    assert learner.do(touch, x=x, y=y).settings.shown == part
    assert learner.do(touch, x=1, y=1).settings.shown == Part(1, 0)
    assert learner.drag(touch, (x, y)).do(touch, x=1, y=1).settings.shown == part


def test_a_lock_holds_by_every_route_and_leaves_the_rest_working():
    learner = Learner("forward", "lock=weights").do(resize, value="2-4-2")
    assert learner.do(load_example, name="4-5-3").settings.sizes == (2, 3, 2, 2)
    learner = Learner("forward", "lock=x,pick,stage&x=2,1&stage=2")
    assert learner.do(resize, value="2-4-2").settings.sizes == (2, 4, 2)
    assert "locked" in learner.do(resize, value="3-4-2").notice
    assert learner.do(edit, index=0, value=5).settings.weights[0] == 5


def test_hidden_weights_are_shown_but_have_no_fields():
    learner = Learner("forward", "hide=weights")
    assert "0.1 0.3 0.5 0.2 0.4 0.6" in learner.text
    assert '<input type="text" class="cell' not in learner.html
