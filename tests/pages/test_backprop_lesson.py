import re
from decimal import Decimal

import numpy as np
import pytest

from neuron_lab.draw.network import Part
from neuron_lab.lesson.vocabulary import ACTIVATION_NAMES
from neuron_lab.paths import ASSETS
from nncore.gradcheck import numerical_gradient
from pages.backprop.chain import passes_of, update_chain
from pages.backprop.check import drag_nudge, drag_power, slopes
from pages.backprop.maths import loss_by_parameters
from pages.backprop.network import drag_target, load_preset, take_step
from pages.backprop.settings import BOOK, PARTS, both_passes, move
from pages.backprop.table import measured_slopes
from tests.learner import Learner


def loss(learner):
    return both_passes(learner.settings.example).loss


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
    assert words in Learner("backprop", "scene=backward").set(point=PARTS.index(part)).text


def test_the_backward_pass_finds_the_last_layer_first():
    learner = Learner("backprop", "scene=backward").do(move, by=1)
    assert "L = ½ Σ (y − t)² = 0.4758" in learner.view.summary
    for layer, waiting in [(3, 5), (2, 3), (1, 0)]:
        name = "The output layer" if layer == 3 else f"Layer {layer}"
        assert f"{name} finds δ" in learner.do(move, by=1).view.summary
        assert learner.text.count("δ ?") == waiting
        assert '"bad result">?' in learner.html
        assert '"bad result">?' not in learner.do(move, by=1).html


@pytest.mark.parametrize("activation", ACTIVATION_NAMES)
def test_both_columns_of_the_table_agree_for_all_23_parameters(activation):
    learner = Learner("backprop", f"scene=backward&activation={activation}")
    example = learner.drag(drag_target, (-0.5, 0), index=1).settings.example
    measured = {i: v for layer in (1, 2, 3) for i, v in measured_slopes(example, layer).items()}
    assert example.t == (1, -0.5)
    derived = both_passes(example).gradients.vector()
    assert [measured[index] for index in range(23)] == pytest.approx(derived, abs=1e-8)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_explanation_counts_two_passes_for_each_parameter(language):
    assert f" {2 * len(PARTS)} " in (ASSETS / language / "backprop.md").read_text(encoding="utf-8")


def test_the_step_function_lets_no_gradient_through():
    assert "No gradient reaches" in Learner("backprop", "scene=backward&activation=step").text
    assert "No gradient reaches" not in Learner("backprop", "scene=backward").text


def test_an_update_gives_the_promised_loss_and_can_be_undone():
    learner = Learner("backprop", "scene=backward")
    assert "will bring it to 0.1728" in learner.view.summary
    assert loss(learner.do(take_step)) == pytest.approx(0.1728, abs=5e-5)
    assert learner.do(load_preset, book="saitoh").settings.weights == tuple(BOOK.parameters)


def test_an_update_that_diverges_is_refused_and_the_weights_stay():
    learner = Learner("backprop", "scene=backward&network_rate=10")
    assert "This rate overshoots" in learner.view.summary
    before = learner.do(take_step).settings.weights
    assert "The rate is too large" in learner.do(take_step).notice
    assert learner.settings.weights == before


def test_all_zero_weights_are_explained():
    learner = Learner("backprop", f"scene=backward&weights={'0,' * 23}")
    assert "No gradient reaches layer 1" in learner.text
    learner.set(scene="nudge").assert_sound()


def test_a_nudge_can_be_too_large_or_too_small():
    learner = Learner("backprop", "scene=nudge").drag(drag_nudge, (1.1, 0))
    example, index = learner.settings.example, learner.settings.nudged
    assert learner.settings.nudge == 0.5
    large, right, tiny = (abs(np.subtract(*slopes(example, index, h))) for h in (1, 1e-5, 1e-15))
    assert min(large, tiny) > 1e6 * right


def test_a_nudge_across_relus_corner_measures_half_the_slope():
    bias, weights = PARTS.index(Part(1, 0)), BOOK.parameters.tolist()
    example = Learner("backprop", "activation=relu&x=0,0").settings.example

    def both(value):
        weights[bias] = value
        return slopes(example._replace(weights=tuple(weights)), bias, 1e-8)

    assert both(0.0) == (0, pytest.approx(0.5 * both(1e-7)[0], rel=1e-4))


def test_the_challenges_are_solved_as_their_hints_say():
    learner = Learner("backprop", "scene=paths").set(w2=2.8)
    assert learner.solved == set()
    assert learner.set(w2=2.5).solved == {"cancel"}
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


def test_the_script_takes_the_same_step_and_measures_the_same_slope():
    learner = Learner("backprop", "scene=backward&activation=tanh&x=2,-1").do(take_step)
    script = learner.run_script()
    assert script["before"] == pytest.approx(loss(learner))
    assert script["after"] == pytest.approx(loss(learner.do(take_step)), abs=1e-7)
    settings = learner.set(scene="nudge").settings
    measured = slopes(settings.example, settings.nudged, settings.nudge)[1]
    assert learner.run_script()["measured"] == pytest.approx(measured)


@pytest.mark.parametrize("scene", ["backward", "nudge"])
def test_a_sum_on_relus_corner_is_named(scene):
    learner = Learner("backprop", f"scene={scene}&activation=relu&x=-1,0")
    assert "The sum a⁽¹⁾₁ sits on the corner" in learner.text
    assert "corner" not in learner.set(x="1, 0").text


@pytest.mark.parametrize("nudge", [2, 1e-5, 1e-9, 1e-12])
def test_the_written_difference_gives_the_written_slope(nudge):
    text = Learner("backprop", f"scene=nudge&nudge={nudge}").text
    above, below, slope = re.search(r"\(([\d.]+) − ([\d.]+)\) / \S+ = (\S+)", text).groups()
    difference = float(Decimal(above) - Decimal(below))
    assert difference / (2 * nudge) == pytest.approx(float(slope.replace("−", "-")), rel=1e-4)


@pytest.mark.parametrize("book", ["saitoh", "zhou"])
def test_the_script_prints_the_table(capsys, book):
    learner = Learner("backprop")
    learner.set(scene="backward").do(load_preset, book=book).set(
        pick=12 if book == "saitoh" else 0
    ).run_script()
    printed = capsys.readouterr().out.replace("-", "−").split()
    table = re.findall(r'result">(−?\d\.\d{6})<', learner.html)
    assert len(table) == (12 if book == "saitoh" else 18)
    assert set(table) <= set(printed)


def test_the_chain_shows_every_slope_and_its_script_prints_them(capsys):
    learner = Learner("backprop", "scene=chain")
    assert "∂L/∂w₁ = 24" in learner.text
    assert "∂L/∂w₂ = 20" in learner.text
    learner.run_script()
    assert "L = 8, slopes = [24. 20.]" in capsys.readouterr().out
    settings = learner.do(update_chain).settings
    assert (settings.w1, settings.w2) == (2.26, 2.8)
    assert learner.run_script()["losses"][0] == pytest.approx(passes_of(settings).loss)


def test_two_paths_add_up_to_the_measured_slope(capsys):
    learner = Learner("backprop", "scene=paths&reach=3")
    assert "∂L/∂z = 4 × 3 + (−2) × 2 = 8" in learner.text
    network, _trace, _loss, gradients = passes_of(learner.settings)
    measured = numerical_gradient(
        loss_by_parameters(network, [0, 1, 2], [2], [11, 12]), [2.5, 3, 2]
    )
    assert gradients.vector()[:3] == pytest.approx(measured)
    learner.run_script()
    assert "L = 10, slopes = [ 16.  20. -10.]" in capsys.readouterr().out


def test_the_chain_names_relus_corner_and_its_off_side():
    assert "corner" in Learner("backprop", "scene=chain&w1=0").text
    assert "ReLU is off" in Learner("backprop", "scene=chain&w1=-1").view.summary


def test_an_update_off_the_rail_is_refused():
    learner = Learner("backprop", "scene=paths&w1=5&w2=5&w3=5&eaten=0").do(update_chain)
    assert "was not made" in learner.notice
    assert learner.settings.w1 == 5


def test_zhous_g_and_e_follow_his_formulas_and_his_network_learns():
    learner = Learner("backprop", "scene=backward&activation=relu").do(load_preset, book="zhou")
    example = learner.settings.example
    network, trace, before, gradients = both_passes(example)
    b, y = trace.values[1:]
    g = y * (1 - y) * (example.t - y)
    e = b * (1 - b) * (network.weights[1] @ g)
    assert f"g₁ = ŷ₁ (1 − ŷ₁) (y₁ − ŷ₁) = −δ = {g[0]:.5f}" in learner.set(pick=15).text
    assert -gradients.deltas[0][0] == pytest.approx(e)
    measured = measured_slopes(example, 1) | measured_slopes(example, 2)
    assert [measured[n] for n in range(17)] == pytest.approx(gradients.vector(), abs=1e-9)
    assert loss(learner.do(take_step)) < before
    assert learner.reload().settings.example.preset.sizes == (2, 3, 2)


def test_weights_that_fit_neither_network_are_named():
    assert "weights" in Learner("backprop", f"scene=backward&weights={'1,' * 20}").notice


@pytest.mark.parametrize("activation", ACTIVATION_NAMES)
def test_the_script_has_the_same_gradient_for_each_activation(activation):
    learner = Learner("backprop", f"scene=backward&activation={activation}&x=1.3,-2")
    derived = both_passes(learner.settings.example).gradients.vector()
    assert learner.run_script()["derived"] == pytest.approx(derived)


def test_softmax_with_cross_entropy_gives_y_minus_t(capsys):
    learner = Learner("backprop", "scene=softmax&scores=0.3,2.9,4&label=cinema")
    assert learner.text.count("(0.01821, −0.75481, 0.7366)") == 2
    learner.run_script()
    assert capsys.readouterr().out.count("0.01821 -0.75481  0.7366") == 2


def test_a_locked_activation_is_not_replaced_by_zhous():
    learner = Learner("backprop", "scene=backward&activation=relu&lock=activation")
    assert learner.do(load_preset, book="zhou").settings.example.activation == "relu"
