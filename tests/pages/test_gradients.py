import re
from decimal import Decimal

import numpy as np
import pytest

from neuron_lab.draw.network import Part
from neuron_lab.lesson.vocabulary import ACTIVATION_NAMES
from neuron_lab.paths import ASSETS
from nncore.optimisers import Optimiser
from pages.gradients.backpropagation import drag_target, measured_slopes, restart, take_step
from pages.gradients.maths import LANDSCAPES, descend
from pages.gradients.nudge import drag_nudge, drag_power, slopes
from pages.gradients.rolling import FORMULAS, RATES, choose_surface, verdict
from pages.gradients.settings import BOOK, PARTS, STEPS, Drop, both_passes, move, run
from pages.gradients.terrain import LOWEST, drop_ball, scrub, track
from tests.learner import Learner


def loss(learner):
    return both_passes(learner.settings.example).loss


def test_it_opens_with_the_first_step_written_out():
    text = Learner("gradients").text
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
    learner = Learner("gradients").do(choose_surface, value=surface)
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


@pytest.mark.parametrize(
    ("part", "words"),
    [
        (Part(3, 0), "δ⁽³⁾₁ = y₁ − t₁ = 0.31683 − 1 = −0.68317"),
        (Part(3, 0, 0), "δ⁽³⁾₁ × z⁽²⁾₁ = (−0.68317) × 0.62625 = −0.42784"),
        (Part(3, 0, 0), "w⁽³⁾₁₁ ← 0.1 − 0.2 × (−0.42784) = 0.18557"),
        (Part(2, 0), "(0.1 × (−0.68317) + 0.3 × 0.69628) × 0.2341 = 0.0329"),
        (Part(1, 0, 1), "δ⁽¹⁾₁ × x₂ = 0.00325 × 0.5 = 0.00163"),
    ],
)
def test_pointing_writes_out_the_chain_rule(part, words):
    assert words in Learner("gradients", "scene=backward").set(point=PARTS.index(part)).text


def test_the_backward_pass_finds_the_last_layer_first():
    learner = Learner("gradients", "scene=backward").do(move, by=1)
    assert "L = ½ Σ (y − t)² = 0.4758" in learner.view.summary
    for layer, waiting in [(3, 5), (2, 3), (1, 0)]:
        assert f"Layer {layer} finds δ" in learner.do(move, by=1).view.summary
        assert learner.text.count("δ ?") == waiting
        assert '"bad result">?' in learner.html
        assert '"bad result">?' not in learner.do(move, by=1).html


@pytest.mark.parametrize("activation", ACTIVATION_NAMES)
def test_both_columns_of_the_table_agree_for_all_23_parameters(activation):
    learner = Learner("gradients", f"scene=backward&activation={activation}")
    example = learner.drag(drag_target, (-0.5, 0), index=1).settings.example
    measured = {i: v for layer in (1, 2, 3) for i, v in measured_slopes(example, layer).items()}
    assert example.t == (1, -0.5)
    derived = both_passes(example).gradients.vector()
    assert [measured[index] for index in range(23)] == pytest.approx(derived, abs=1e-8)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_explanation_counts_two_passes_for_each_parameter(language):
    assert f" {2 * len(PARTS)} " in (ASSETS / language / "gradients.md").read_text(encoding="utf-8")


def test_the_step_function_lets_no_gradient_through():
    assert "No gradient reaches" in Learner("gradients", "scene=backward&activation=step").text
    assert "No gradient reaches" not in Learner("gradients", "scene=backward").text


def test_an_update_gives_the_promised_loss_and_can_be_undone():
    learner = Learner("gradients", "scene=backward")
    assert "will bring it to 0.1728" in learner.view.summary
    assert loss(learner.do(take_step)) == pytest.approx(0.1728, abs=5e-5)
    assert learner.do(restart).settings.weights == tuple(BOOK.parameters)


def test_an_update_that_diverges_is_refused_and_the_weights_stay():
    learner = Learner("gradients", "scene=backward&network_rate=10")
    assert "This rate overshoots" in learner.view.summary
    before = learner.do(take_step).settings.weights
    assert "The rate is too large" in learner.do(take_step).notice
    assert learner.settings.weights == before


def test_all_zero_weights_are_explained():
    learner = Learner("gradients", f"scene=backward&weights={'0,' * 23}")
    assert "No gradient reaches layer 1" in learner.text
    learner.set(scene="nudge").assert_sound()


def test_a_nudge_can_be_too_large_or_too_small():
    learner = Learner("gradients", "scene=nudge").drag(drag_nudge, (1.1, 0))
    example, index = learner.settings.example, learner.settings.nudged
    assert learner.settings.nudge == 0.5
    large, right, tiny = (abs(np.subtract(*slopes(example, index, h))) for h in (1, 1e-5, 1e-15))
    assert min(large, tiny) > 1e6 * right


def test_a_nudge_across_relus_corner_measures_half_the_slope():
    bias, weights = PARTS.index(Part(1, 0)), BOOK.parameters.tolist()
    example = Learner("gradients", "activation=relu&x=0,0").settings.example

    def both(value):
        weights[bias] = value
        return slopes(example._replace(weights=tuple(weights)), bias, 1e-8)

    assert both(0.0) == (0, pytest.approx(0.5 * both(1e-7)[0], rel=1e-4))


def test_the_challenges_are_solved_as_their_hints_say():
    learner = Learner("gradients").set(rate=0.4)
    assert learner.solved == set()
    assert learner.set(rate=0.5).solved == {"one"}
    learner.set(scene="race", race_surface="dips")
    assert "escape" not in learner.solved
    assert "escape" in learner.set(race_rate=0.05).drag(drop_ball, (5, 1)).solved
    learner.set(scene="backward")
    learner.drag(drag_target, (0.3, 0), index=0).drag(drag_target, (0.7, 0), index=1)
    assert loss(learner) < 0.001
    assert "learn" not in learner.solved
    learner.set(t="1, 0")
    for _ in range(8):
        learner.do(take_step)
    assert "learn" in learner.solved
    assert "agree" not in learner.set(scene="nudge").drag(drag_power, (-15, 0)).solved
    assert "agree" in learner.drag(drag_power, (-5, 0)).solved


@pytest.mark.parametrize("link", ["surface=dips&start=1,2", "scene=race&race_rate=0.3"])
def test_the_script_rolls_the_same_paths(link):
    learner = Learner("gradients", link)
    paths = learner.run_script()["paths"]
    assert len(paths) == (3 if "race" in link else 1)
    for rule, path in paths.items():
        assert path.tolist() == track(learner.settings.drop, rule).places.tolist()


def test_the_script_takes_the_same_step_and_measures_the_same_slope():
    learner = Learner("gradients", "scene=backward&activation=tanh&x=2,-1").do(take_step)
    script = learner.run_script()
    assert script["before"] == pytest.approx(loss(learner))
    assert script["after"] == pytest.approx(loss(learner.do(take_step)), abs=1e-7)
    settings = learner.set(scene="nudge").settings
    measured = slopes(settings.example, settings.nudged, settings.nudge)[1]
    assert learner.run_script()["measured"] == pytest.approx(measured)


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


@pytest.mark.parametrize("scene", ["backward", "nudge"])
def test_a_sum_on_relus_corner_is_named(scene):
    learner = Learner("gradients", f"scene={scene}&activation=relu&x=-1,0")
    assert "The sum a⁽¹⁾₁ sits on the corner" in learner.text
    assert "corner" not in learner.set(x="1, 0").text


@pytest.mark.parametrize("nudge", [2, 1e-5, 1e-9, 1e-12])
def test_the_written_difference_gives_the_written_slope(nudge):
    text = Learner("gradients", f"scene=nudge&nudge={nudge}").text
    above, below, slope = re.search(r"\(([\d.]+) − ([\d.]+)\) / \S+ = (\S+)", text).groups()
    difference = float(Decimal(above) - Decimal(below))
    assert difference / (2 * nudge) == pytest.approx(float(slope.replace("−", "-")), rel=1e-4)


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
    learner.set(scene="backward").run_script()
    printed = capsys.readouterr().out.replace("-", "−").split()
    table = re.findall(r'result">(−?\d\.\d{6})<', learner.html)
    assert len(table) == 12
    assert set(table) <= set(printed)
