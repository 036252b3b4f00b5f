from urllib.parse import quote

import pytest

from pages.graphs.settings import (
    load_example,
    move_input,
    play_passes,
    set_value,
    step,
    tick,
    write_expression,
)
from tests.learner import Learner
from tests.pages.test_graphs_expressions import random_expressions


def own(text, values="1", more=""):
    return Learner("graphs", f"scene=own&expression={quote(text)}&values={values}{more}")


@pytest.mark.parametrize(
    ("scene", "total", "slopes"),
    [
        ("apples", 220, [2.2, 110, 200]),
        ("oranges", 715, [2.2, 110, 3.3, 165, 650]),
        ("voucher", 165, [1.1, -1.1, 150]),
        ("fork", 1000, [4, 250, 4]),
    ],
)
def test_the_worked_numbers_are_in_the_picture_and_the_script(scene, total, slopes):
    learner = Learner("graphs", f"scene={scene}")
    for number in total, *slopes:
        assert f">{number}<".replace("-", "−") in learner.view.picture[0]
    variables = learner.run_script()
    assert [variables["result"], *variables["slopes"]] == pytest.approx([total, *slopes])


def test_a_dragged_input_is_checked_against_the_real_change():
    learner = Learner("graphs").drag(move_input, (1.52, 1), index=2)
    assert "If Tax rises by 0.1, the slope predicts 200 × 0.1 = 20" in learner.text
    assert "320 − 300 = 20" in learner.text
    curved = own("x²", "3")
    assert "6 × 0.1 = 0.6 . The real change is 9.61 − 9 = 0.61" in curved.text
    assert ">+0.61<" in curved.set(under="changes").view.picture[0]


def test_the_passes_are_stepped_and_played():
    learner = Learner("graphs").do(step, by=1)
    wanted = [">200<", ">220<", ">1<", 'bad bold result" x', ">2.2<"]
    for mark in wanted:
        assert mark not in learner.view.picture[0]
        assert mark in learner.do(step, by=1).view.picture[0]
    assert learner.do(play_passes).view.stepper.now == 0
    assert (learner.do(tick, dt=10).view.stepper.now, learner.settings.playing) == (5, False)
    assert learner.do(step, by=-1).set(scene="fork").view.stepper.now == 8


def test_a_click_on_a_node_shows_its_rule():
    assert "+ passes the slope on" in Learner("graphs", "scene=oranges").set(node=6).text


def test_refused_text_stays_in_its_field_as_text_and_the_graph_stays_too():
    learner = own("2x").do(write_expression, value='"><b>x</b>')
    assert 'value="&#34;&gt;&lt;b&gt;x&lt;/b&gt;"' in learner.html
    assert "<b>x" not in learner.html
    assert "cannot be used" in learner.text
    assert (learner.settings.expression, "draft" in learner.link) == ("2x", False)
    assert "cannot be used" not in learner.do(write_expression, value="2x").text


def test_an_input_keeps_its_value_while_it_keeps_its_name():
    learner = own("x*y", "2,3").do(write_expression, value="y + z − x")
    assert learner.reload().settings.inputs == (3, 1, 2)
    assert learner.do(set_value, index=1, value="5000").notice.startswith("Enter a number from")
    assert learner.do(load_example, value="x*x + x").settings.passes.gradient == [5]


@pytest.mark.parametrize(
    ("text", "values", "cause"),
    [
        ("1/x", "0", "divided by zero"),
        ("1/(x + 0.2 - 0.3)", "0.1", "divided by zero"),
        ("log(x)", "-2", "log(−2) has no value"),
        ("1/exp(x)", "710", "Overflow"),
        ("x^0.5", "-1", "needs a whole power"),
        ("x^0.5", "0", "vertical"),
        ("x^y", "-2,2", "The power has no slope"),
        ("x^-1", "0", "must be above 0"),
    ],
)
def test_a_value_that_does_not_exist_is_explained(text, values, cause):
    learner = own(text, values)
    learner.assert_sound()
    assert cause in learner.view.summary
    assert "NaN" not in learner.text
    assert cause in learner.do("take_code").notice
    assert learner.do(set_value, index=0, value="2").settings.passes.fault is None


def test_rounding_does_not_switch_a_relu_on():
    learner = own("relu(3x - 0.3)", "0.1")
    assert learner.settings.passes.gradient == learner.run_script()["slopes"] == [0]


def test_any_expression_is_drawn_soundly_and_its_script_agrees():
    compared = 0
    for text, _graph in random_expressions(4, 30):
        learner = own(text, "0.7,1.3,0.4,2,1.1,0.9")
        learner.assert_sound()
        assert (learner.notice, "NaN" in learner.text) == ("", False)
        if not (passes := learner.settings.passes).fault:
            assert learner.run_script()["slopes"] == pytest.approx(passes.gradient), text
            compared += 1
    assert compared > 15


def test_the_challenges_can_be_solved():
    assert Learner("graphs").set(count=4, tax=1.5).solved == {"six"}
    assert Learner("graphs", "scene=oranges").set(price=150).solved == {"equal"}
    assert Learner("graphs", "scene=voucher").set(voucher=200).solved == {"off"}
    learner = own("x+x", "2").do(write_expression, value="x*x − 2x")
    assert not learner.solved
    assert learner.drag(move_input, (1.02, 1), index=0).solved == {"cancel"}
