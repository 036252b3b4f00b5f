import re

import numpy as np
import pytest

from nncore.optimisers import Optimiser
from pages.gradients.contours import LOWEST, MAP, _contour
from pages.gradients.layer import layer_gradient, update_layer
from pages.gradients.maths import LANDSCAPES, descend
from pages.gradients.rolling import FORMULAS, RATES, choose_surface, verdict
from pages.gradients.settings import STEPS, Drop, run
from pages.gradients.slope import drag_weight, step_downhill
from pages.gradients.staircase import score_slopes
from pages.gradients.terrain import drop_ball, scrub, track
from tests.learner import Learner


def test_it_opens_with_the_first_step_written_out():
    text = Learner("gradients", "scene=descent").text
    assert "Step 1: w ← w − η ∇L = (−3, 4) − 0.1 × (−6, 8) = (−2.4, 3.2)" in text
    assert "L = 25" in text


@pytest.mark.parametrize("surface", LANDSCAPES)
def test_the_formula_on_show_is_the_surface_and_the_cross_is_its_bottom(surface):
    python = FORMULAS[surface][4:].translate(str.maketrans({"₁": "1", "₂": "2", "−": "-"}))
    python = re.sub(r"(\d)w", r"\1*w", python).replace("² (", "²*(").replace("²", "**2")
    assert eval(python, {"w1": 1.7, "w2": -2}) == pytest.approx(LANDSCAPES[surface].loss(1.7, -2))
    assert LANDSCAPES[surface].loss(*LOWEST[surface]) == 0


@pytest.mark.parametrize("surface", LANDSCAPES)
def test_the_three_rates_do_what_their_buttons_say(surface):
    learner = Learner("gradients", "scene=descent").do(choose_surface, value=surface)
    assert learner.settings.rate == RATES[surface][1]
    right = "a deeper dip exists" if surface == "dips" else "reaches the bottom"
    for rate, words in zip(RATES[surface], ["too small", right, "diverges"], strict=True):
        assert words in learner.set(rate=rate).view.summary


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("rate=1", "jumps from side to side"),
        ("rate=1.01", "diverges"),
        ("rate=1e-10", "the loss is still 25"),
        ("start=0,0", "starts on level ground"),
        ("surface=valley&start=5,0.1&rate=1.01", "diverges"),
        ("surface=dips&start=-3.1,0&rate=0.65", "jumps from side to side"),
        ("scene=race&race_rate=1.5", "too large for SGD"),
    ],
)
def test_the_verdict_names_what_happened(link, words):
    assert words in Learner("gradients", link).view.summary


@pytest.mark.parametrize("surface", LANDSCAPES)
def test_a_rate_that_runs_away_is_explained_at_every_step(surface):
    learner = Learner("gradients", f"surface={surface}&start=5,5&rate=10", reduced_motion=True).do(
        run
    )
    for _ in range(STEPS):
        learner.tick().assert_sound()
    assert "diverges" in learner.view.summary
    assert "L → ∞" in learner.text
    assert (learner.settings.start, learner.settings.playing) == ((5, 5), False)


def test_the_working_follows_the_ball_to_the_last_step_and_a_new_drop_starts_again():
    learner = Learner("gradients", "rate=1").drag(scrub, (99, 0))
    assert "Step 41: w ← w − η ∇L = (−3, 4) − 1 × (−6, 8) = (3, −4)" in learner.text
    assert "Step 1: w ← w − η ∇L = (1, 2)" in learner.drag(drop_ball, (1, 2)).text


def test_the_three_rules_move_as_described():
    drop, gradient = Drop("valley", (-4.5, 1.5), 0.1), LANDSCAPES["valley"].gradient
    plain, heavy, adam = (track(drop, rule).places for rule in ("sgd", "momentum", "adam"))
    assert plain[1] == pytest.approx(plain[0] - 0.1 * np.array(gradient(*plain[0])))
    carried = 0.9 * (heavy[1] - heavy[0])
    assert heavy[2] == pytest.approx(heavy[1] + carried - 0.1 * np.array(gradient(*heavy[1])))
    assert heavy[:, 0].max() > 0
    assert adam[1] - adam[0] == pytest.approx([0.1, -0.1], rel=1e-4)


def test_the_challenges_are_solved_as_their_hints_say():
    learner = Learner("gradients", "scene=descent").set(rate=0.4)
    assert learner.solved == set()
    assert learner.set(rate=0.5).solved == {"one"}
    learner.set(scene="race", race_surface="dips")
    assert "escape" not in learner.solved
    assert "escape" in learner.set(race_rate=0.05).drag(drop_ball, (5, 1)).solved
    assert "steep" in learner.set(scene="slope").drag(drag_weight, (4.5, 0)).solved


def test_an_overshooting_ball_is_never_told_that_its_steps_are_too_small():
    assert "overshoots" in Learner("gradients", "surface=dips&start=4,2&rate=0.89").view.summary
    rng = np.random.default_rng(0)
    for surface in [*LANDSCAPES, "dips", "dips"] * 80:
        start, rate = rng.uniform(-5, 5, 2).round(1), round(rng.uniform(0.01, 1.2), 2)
        drop = Drop(surface, tuple(start.tolist()), rate)
        path = track(drop, "sgd")
        words = verdict(drop, path)
        if "too small" in words:  # then slightly longer steps do better
            longer = track(drop._replace(rate=1.01 * rate), "sgd")
            assert longer.loss(STEPS) < path.loss(STEPS), drop
        elif "diverges" in words:
            assert len(descend(LANDSCAPES[surface], start, Optimiser("sgd", rate), 2000)) < 2000
        elif "reaches the bottom" in words:
            assert path.loss(STEPS) < 0.02
        elif "jumps" in words:
            assert rate > 0.5, drop


def test_a_ball_that_runs_away_at_the_very_last_step_can_be_drawn():
    learner = Learner("gradients", "start=5,0&rate=1.18&step=40")
    assert len(track(learner.settings.drop, "sgd").places) == STEPS + 1
    assert "diverges" in learner.view.summary


def test_a_rate_from_a_link_earns_nothing():
    learner = Learner("gradients", "rate=0.5").set(cover=True).set(cover=False).do(run).tick(3)
    assert not learner.do(choose_surface, value="valley").do(choose_surface, value="bowl").solved
    assert learner.set(rate=0.4).set(start="0.5, 0.5").set(rate=0.5).solved == {"one"}


def test_a_locked_start_and_rate_leave_the_surface_free():
    learner = Learner("gradients", "lock=start,rate").do(choose_surface, value="valley")
    assert learner.drag(drop_ball, (1, 1)).settings.drop == Drop("valley", (-3, 4), 0.1)


def test_the_scripts_print_the_numbers_on_the_page(capsys):
    learner = Learner("gradients", "step=1")
    learner.run_script()
    assert "step 1: w = [-2.4  3.2], L = 16, gradient = [-4.8  6.4]" in capsys.readouterr().out
    assert "(−2.4, 3.2) − 0.1 × (−4.8, 6.4)" in learner.text


@pytest.mark.parametrize("link", ["surface=dips&start=1,2", "scene=race&race_rate=0.3"])
def test_the_script_rolls_the_same_path(link):
    learner = Learner("gradients", link)
    places = track(learner.settings.drop, "adam" if "race" in link else "sgd").places
    assert learner.run_script()["path"][: STEPS + 1] == pytest.approx(places, abs=1e-5)


@pytest.mark.parametrize("link", ["surface=dips&rate=10", "scene=race&race_rate=10"])
def test_the_script_of_a_runaway_does_not_overflow(link):
    assert np.isfinite(Learner("gradients", link).run_script()["path"]).all()


def test_a_hundred_steps_end_where_the_books_do(capsys):
    learner = Learner("gradients", "scene=descent")
    assert "(−6.11110793×10⁻¹⁰, 8.14814391×10⁻¹⁰)" in learner.text
    learner.run_script()
    assert "[-6.11110793e-10  8.14814391e-10] after 100" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("link", "slope"),
    [("curve=book", "0.2"), ("curve=book&book_x=10&epsilon=1e-4", "0.3"), ("weight=4", "4")],
)
def test_the_page_and_its_script_measure_the_slope(capsys, link, slope):
    learner = Learner("gradients", f"scene=slope&{link}")
    assert f"slope = {slope} " in learner.text
    learner.run_script()
    assert f"slope {slope}\n" in capsys.readouterr().out


def test_steps_lead_to_the_bottom_and_one_that_leaves_the_picture_is_refused():
    learner = Learner("gradients", "scene=slope&slope_rate=2").do(step_downhill)
    assert ("would land at 17" in learner.notice, learner.settings.weight) == (True, 1)
    assert learner.set(slope_rate=0.1).do(step_downhill).settings.weight == 1.8
    assert "the bottom" in learner.set(slope_rate=0.25).do(step_downhill).view.summary


def test_accuracy_is_flat_wherever_the_loss_shows_the_way():
    slopes = np.array([score_slopes(theta) for theta in np.arange(0.005, 1, 0.01)])
    assert not slopes[:, 0].any()
    assert slopes[:, 1].all()
    assert "jumps" in Learner("gradients", "scene=accuracy&threshold=0.35").view.summary
    learner = Learner("gradients", "scene=accuracy")
    accuracy, loss = learner.run_script()["scores"](0.23)
    assert f"accuracy: {accuracy:.1%}" in learner.text
    assert f"loss: {loss:.2f}" in learner.text


def test_the_layer_has_the_books_loss_and_gradient(capsys):
    learner = Learner("gradients", "scene=layer")
    book = [0.21925, 0.14356, -0.36281, 0.32887, 0.21534, -0.54422]
    assert layer_gradient(learner.settings.layer) == pytest.approx(book, abs=5e-6)
    assert learner.run_script()["grad"].ravel() == pytest.approx(book, abs=5e-6)
    before, after = re.findall(r"0\.\d+", learner.view.summary)
    assert before == "0.92807"
    assert after in capsys.readouterr().out
    assert f"is {after}." in learner.do(update_layer).view.summary


@pytest.mark.parametrize("surface", LANDSCAPES)
def test_a_contour_joins_places_of_its_own_loss(surface):
    pixels = np.array(re.findall(r"-?[\d.]+", _contour(surface, 1)), float).reshape(-1, 2)
    w1, w2 = ((pixels - MAP.at(0, 0)) / (MAP.width / 10)).T
    assert LANDSCAPES[surface].loss(w1, w2) == pytest.approx(1, abs=0.02)
