import pytest

from neuron_lab.draw.knobs import line_of
from pages.learning.diary import read_day
from pages.learning.downhill import move_point, move_weights, take_step
from pages.learning.run import current, drag_start, go, play_run, restart, scrub, set_rate, set_step
from pages.learning.settings import MOST_POINTS, MOST_STEPS
from pages.learning.stepping import clear_points, edit_points
from tests.learner import Browser, Learner


def line(learner):
    run, step = current(learner.state)
    return line_of(run.steps[step].neuron)


def tap(learner, tool, *spots):
    learner.set(tool=tool)
    for x, y in spots:
        learner.do(edit_points, x=x, y=y, phase="start").do(edit_points, x=x, y=y, phase="end")
    return learner


def empty_plane():
    return Learner("learning", "scene=points").do(clear_points)


def play_to_the_end(learner):
    return learner.set(speed=60).do(play_run).tick(200)


@pytest.mark.parametrize("link", ["", "lang=en", "guide=0", "guide=0&present=1"])
def test_a_first_visit_opens_at_the_start_and_so_does_reset(link):
    learner = Learner("learning", link)
    assert "At the start" in learner.reconnect().text
    assert learner.set(step=10).reconnect().settings.step == 10
    assert learner.do("reset").settings.step == 0


@pytest.mark.parametrize("link", ["lang=en&scene=rule", "data=or", "scene=stuck", "rate=0.5"])
def test_a_link_with_other_settings_and_no_step_means_step_10(link):
    assert Learner("learning", link).settings.step == 10


def test_a_clicker_walks_through_the_run_but_gets_out_of_an_endless_one():
    assert Learner("learning").do("turn", by=1).settings.step == 1
    assert Learner("learning", "data=xor&step=32").do("turn", by=1).settings.scene == "points"


def test_the_diary_shows_the_answers_that_were_given_in_this_epoch():
    learner = Learner("learning", "guide=6").set(step=5).drag(read_day, (0, 1), (0, 2))
    assert "Epoch 2" in learner.text
    assert "Day 2 0 1 0 Stay home 1 Picnic ✗ Day 3 1 0 0 Stay home Day 4" in learner.text
    assert learner.drag(read_day, (0, 2), (0, 0)).settings.step == 5


def test_a_mistake_is_shown_with_its_arithmetic():
    learner = Learner("learning", "step=10")
    assert "a = 2 × 0 + 1 × 1 + 0 = 1 > 0, so y = 1. The target is t = 0." in learner.text
    assert "η(t − y) = 1 × (0 − 1) = −1" in learner.text
    assert "w₂ 1 + (−1) = 0" in learner.text
    assert "wrong points: 1 loss L = 1" in learner.text
    assert line(learner) == (2, 0, -1)


@pytest.mark.parametrize(
    ("link", "epochs", "updates", "result"),
    [
        ("data=and", 6, 10, (2, 1, -2)),
        ("data=or", 4, 4, (1, 1, 0)),
        ("data=nand", 6, 11, (-2, -1, 3)),
        ("data=and&rule=ge", 6, 11, (2, 1, -3)),
        ("data=or&rule=ge", 4, 5, (1, 1, -1)),
        ("data=nand&rule=ge", 6, 10, (-2, -1, 2)),
        ("data=and&rate=0.1", 6, 10, (0.2, 0.1, -0.2)),
    ],
)
def test_playing_ends_on_the_textbook_values(link, epochs, updates, result):
    learner = play_to_the_end(Learner("learning", link))
    assert f"Done: epoch {epochs} made no mistake. Updates in all: {updates}." in learner.text
    assert line(learner) == result
    assert not learner.settings.playing


@pytest.mark.parametrize("link", ["", "data=clouds&order=random&step=1"])
def test_back_undoes_a_step_even_after_a_reconnection(link):
    learner = Learner("learning", link)
    before = learner.text
    assert learner.do(go, by=1).text != before
    assert learner.reconnect().do(go, by=-1).text == before


def test_stepping_and_scrubbing_stay_within_the_run():
    learner = Learner("learning", "step=0").do(go, by=-1)
    assert learner.settings.step == 0
    assert line(learner.drag(scrub, (0, 0), (4.2, 0))) == (1, 1, 1)
    assert learner.drag(scrub, (4, 0), (500, 0)).do(go, by=1).settings.step == 24
    assert learner.do(play_run).settings.step == 0


def test_with_reduced_motion_the_line_jumps_instead_of_gliding():
    def pictures(**device):
        learner = Learner("learning", "speed=0.5&step=9", **device).do(play_run)
        while learner.settings.step < 10:
            learner.tick()
        return {learner.tick().view.picture[0] for _ in range(3)}

    assert (len(pictures()), len(pictures(reduced_motion=True))) == (3, 1)


def test_the_threshold_is_the_weight_of_a_dummy_input():
    learner = Learner("learning", "dummy=1")
    assert "dummy −1 θ 0 + 1 = 1" in learner.text
    assert line(learner) == (2, 0, -1)


def test_the_loss_can_rise_on_the_way():
    learner = Learner("learning", "step=3")
    assert "loss L = 0" in learner.text
    assert "loss L = 5" in learner.do(go, by=1).text


def test_xor_is_recognised_at_once_and_goes_round_in_circles():
    learner = Learner("learning", "scene=stuck&step=0")
    assert "the two outlines overlap at (0.5, 0.5). The rule will never stop." in learner.text
    assert "wrong points: 2 loss L = 0" in learner.text
    assert "2 −1, 0, 1 3 3 −1, 0, 1 4 as it began" in learner.text
    assert learner.text.count("as it began") == 6
    play_to_the_end(learner.set(step=MOST_STEPS - 5))
    assert f"This page stops at step {MOST_STEPS}" in learner.text


def test_a_dragged_line_is_the_start_of_a_new_run():
    learner = Learner("learning", "scene=stuck&data=clouds")
    w1, w2, _b = line(learner)
    learner.drag(drag_start, (1, 0), (0.5, 0.25), knob="move")
    assert learner.settings.step == 0
    assert line(learner) == (w1, w2, -0.5 * w1 - 0.25 * w2)


def test_points_are_added_moved_erased_and_kept():
    learner = tap(tap(empty_plane(), "one", (1.03, 1.02), (2, 2)), "zero", (-1, -1))
    tap(learner.drag(edit_points, (2, 2), (2.4, 0)), "erase", (1, 1))
    assert learner.reconnect().work.points == ((2.4, 0, 1), (-1, -1, 0))
    assert "Done" in play_to_the_end(learner).text


def test_no_points_one_class_and_a_point_in_both_are_explained():
    learner = empty_plane()
    assert "There are no points" in play_to_the_end(learner).do(go, by=1).text
    assert "only one class" in tap(learner, "one", (1, 1)).text
    tap(learner, "zero", (2, 2)).drag(edit_points, (2, 2), (1, 1))
    assert "The point (1, 1) is in both classes" in learner.text
    assert len(learner.work.points) == 2


@pytest.mark.parametrize("link", ["step=0", "scene=downhill&weights=0,0,0"])
def test_all_zero_weights_are_explained(link):
    assert "There is no line" in Learner("learning", link).text


def test_a_full_plane_refuses_another_point():
    points = [(index % 8 / 2 - 2, index // 8 / 2, index % 2) for index in range(MOST_POINTS)]
    learner = Learner("learning", "scene=points", work={"points": points})
    learner.do(edit_points, x=0, y=-2, phase="start")
    assert f"room for {MOST_POINTS} points" in learner.notice
    assert list(learner.work.points) == points


@pytest.mark.parametrize("value", ["1e9", "0", "-1", "fast", "nan"])
def test_a_wild_rate_is_refused_and_the_run_stays(value):
    learner = Learner("learning", "step=10").do(set_rate, value=value)
    assert learner.notice.startswith("Learning rate η")
    assert line(learner) == (2, 0, -1)


def test_each_part_of_an_update_moves_the_sum_towards_the_correct_side():
    learner = Learner("learning", "scene=downhill")
    assert "w₁x₁: +4 w₂x₂: +1 b: +1" in learner.text
    assert "from −2.5 to 3.5, and the answer is now right" in learner.text
    assert "gradient = (y − t)(x₁, x₂, 1) = (−2, −1, −1)" in learner.text
    assert learner.do(take_step).settings.weights == (0.5, 2, 0.5)
    assert "nothing moves" in learner.text
    learner.drag(move_weights, (0, 0), (0, -2), knob="move").drag(move_point, (2, 1), (-2, 1))
    assert "w₁x₁: −0.4 w₂x₂: −0.1 b: −0.1" in learner.set(target="0", rate=0.1).text
    assert "from 5 to 4.4. It needs another update" in learner.text


def test_the_challenges_can_be_solved():
    learner = play_to_the_end(Learner("learning"))
    assert learner.solved == set()
    learner.drag(drag_start, (1, 0), (1.1, 1), knob="move").do(set_rate, value="0.1")
    assert play_to_the_end(learner).solved == {"quick"}
    assert play_to_the_end(learner.do(restart, name="data", value="nand")).solved >= {"nand"}
    tap(learner.set(scene="points").do(clear_points), "one", (-1, 1), (1, 1))
    assert "three" not in tap(learner, "zero", (0, 0)).solved
    assert learner.drag(edit_points, (0, 0), (0, 1)).solved == {"quick", "nand", "three"}


@pytest.mark.parametrize(
    "link", ["rule=ge", "data=clouds&order=random&rate=0.3&step=2", "scene=points", "scene=stuck"]
)
def test_the_script_repeats_the_run(link, capsys):
    learner = Learner("learning", link)
    run, step = current(learner.state)
    counts, (w1, w2, b) = learner.run_script()["counts"], line(learner)
    assert counts == [each.wrong.sum() for each in run.steps[: len(counts)]]
    assert f"wrong points: {counts[step]}" in learner.text
    assert f"step {step}: w1, w2, b = {w1:g}, {w2:g}, {b:g} " in capsys.readouterr().out


def test_the_script_repeats_the_one_update(capsys):
    learner = Learner("learning", "scene=downhill")
    learner.run_script()
    assert capsys.readouterr().out.splitlines() == [
        "The new w1, w2, b are 0.5, 2, 0.5.",
        "The sum goes from -2.5 to 3.5",
    ]


def test_two_tabs_share_their_points_and_clearing_can_be_undone():
    browser = Browser()
    first, second = (Learner("learning", "scene=points", browser=browser) for _ in range(2))
    tap(first.do(clear_points), "one", (0, 0), (1, 1), (2, 0))
    tap(second, "zero", (-1, -1))
    points = (0, 0, 1), (1, 1, 1), (2, 0, 1), (-1, -1, 0)
    assert first.reload().work.points == points
    assert first.do(clear_points).undo().work.points == points
    assert any('data-history="undo"' in item for item in first.view.toolbar)
    assert "data-armed" not in first.html  # so a finger scrolls


def test_a_locked_step_stops_the_run_but_not_the_choice_of_another():
    learner = Learner("learning", "lock=step")
    assert learner.html.count("data-locked") >= 8
    for action, args in (go, {"by": 1}), (scrub, {"x": 0}), (play_run, {}):
        assert "“Step number” is locked" in learner.do(action, **args).notice
    learner.do(restart, name="data", value="or").do(set_rate, value="0.5")
    assert (learner.settings.data, learner.settings.rate, learner.settings.step) == ("or", 0.5, 10)


def test_a_step_past_the_end_is_answered_with_the_end():
    learner = Learner("learning").do(set_step, value="500")
    assert (learner.settings.step, learner.notice) == (24, "This run ends at step 24.")


@pytest.mark.parametrize(
    "link", ["data=nand&start=-2,-1,3&step=0", "start=1,1,-0.95&rate=0.1&step=0"]
)
def test_a_start_that_a_link_gave_or_that_needs_no_learning_earns_nothing(link):
    learner = play_to_the_end(Learner("learning", link))
    assert "Done" in learner.text
    assert not learner.solved
