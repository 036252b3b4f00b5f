import random
import re
from xml.etree import ElementTree

import numpy as np
import pytest

from neuron_lab.draw.markup import brief, short
from neuron_lab.mnist import load_mnist
from nncore.losses import half_squared_error, softmax_cross_entropy
from nncore.network import accuracy, forward
from pages.loss.curves import COUNT
from pages.loss.draws import DRAWS
from pages.loss.guarding import drag_score
from pages.loss.questions import GOALS
from pages.loss.sampling import drag_batch, draw_back, draw_next, error_at, play_draws
from pages.loss.settings import EXAMPLE
from pages.loss.table import SUMS, Columns, drag_probability
from tests.learner import Learner
from tests.pages.test_every_lesson import handle_something


@pytest.fixture(scope="module")
def draws():
    return DRAWS.start().result()


def pull(learner, digit, *shares):
    return learner.drag(drag_probability, *((share, digit) for share in shares), digit=digit)


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("", "½ Σ (y − t)² = ½ × 0.195 = 0.0975"),
        ("", "The mean square is 0.195 ÷ 10 = 0.0195."),
        ("", "−log 0.6 = 0.51083"),
        ("target=0", "−log 0.1 = 2.30259"),
        ("target=0&guard=1", "−log(0.1 + 10⁻⁷) = 2.30258"),
        ("target=3", "−log 0 is infinite"),
        ("target=3&guard=1", "Cross-entropy: 16.1181."),
        ("y=0,0,1,0,0,0,0,0,0,0", "Squared error: 0. Cross-entropy: 0."),
        ("y=0,0,1,0,0,0,0,0,0,0&guard=1", "−log(1 + 10⁻⁷) = −1×10⁻⁷"),
        ("y=1,0,0,0,0,0,0,0,0,0", "Squared error: 1. Cross-entropy: ∞."),
        ("y=1,1,1,1,0,0,0,0,0,0", "add up to 4, so each is divided by that"),
        ("y=1,1,1,1,0,0,0,0,0,0", "−log 0.25 = 1.38629"),
        ("scene=guard&score=100", "log(e 0 + e 100 ) − 0 = 100 "),
        ("scene=guard&score=100", "Cross-entropy 100 1.000 With 10⁻⁷ added 16.118 0.000"),
        ("scene=guard&score=100", "Squared error 1 0.000"),
        ("scene=guard", "true loss is 40. With 10⁻⁷ added, it can never show more than 16.118."),
        ("scene=guard&score=0", "adding 10⁻⁷ makes almost no difference"),
    ],
)
def test_the_numbers_on_the_page(link, words):
    learner = Learner("loss", link)
    assert words in learner.text
    learner.assert_sound()


def test_squared_error_between_probabilities_never_exceeds_one():
    rows = np.random.default_rng(0).dirichlet(np.full(10, 0.05), 300)
    assert 0.99 < max(half_squared_error(y, 2) for y in rows) <= 1


def test_a_drag_keeps_the_sum_and_can_be_taken_back():
    learner = pull(Learner("loss"), 2, 0.6, 0.2)
    assert learner.settings.y == (0.2, 0.1, 0.2, 0, 0.1, 0.2, 0, 0.2, 0, 0)
    assert pull(learner, 2, 0.2, 1.4, 0.97, -1, 0.6).settings.y == EXAMPLE


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("0,0,0,0,0,0,0,0,0,0", "cannot all be 0"),
        ("0.5,0.5", "Prediction y"),
        ("a,0,0,0,0,0,0,0,0,1", "Prediction y"),
        ("-1,1,1,0,0,0,0,0,0,0", "Prediction y"),
    ],
)
def test_a_bad_prediction_is_explained_and_the_old_one_stays(typed, words):
    learner = pull(Learner("loss"), 2, 0.9)
    before = learner.settings.y
    assert words in learner.set(y=typed).notice
    assert learner.settings.y == before


def test_a_link_of_zeros_falls_back_to_the_example():
    learner = Learner("loss", "y=0,0,0,0,0,0,0,0,0,0&target=5")
    assert (learner.settings.y, learner.settings.target) == (EXAMPLE, 5)
    assert "Ignored" in learner.notice


def test_the_network_has_only_begun_to_learn_and_the_set_is_training_images(draws):
    images, labels = (array[:10_000] for array in load_mnist("train"))
    assert 0.6 < accuracy(draws.network, images / 255, labels) < 0.9
    scores = forward(draws.network, images / 255).sums[-1]
    assert draws.whole == pytest.approx(softmax_cross_entropy(scores, labels), rel=1e-4)


@pytest.mark.parametrize("size", [10, 100, 1000])
def test_batches_scatter_on_both_sides_of_the_whole_set_as_the_page_says(draws, size):
    errors, scatter = draws.means[:, size - 1] - draws.whole, error_at(draws, size)
    assert 0.3 < np.mean(errors > 0) < 0.7
    assert np.sqrt(np.mean(errors**2)) == pytest.approx(scatter, rel=0.25)
    assert f"at this size: {scatter:.3f}" in Learner("loss", f"scene=estimate&batch={size}").text


def test_four_times_the_images_halve_the_scatter_and_the_whole_set_has_none(draws):
    assert error_at(draws, 40) / error_at(draws, 10) == pytest.approx(0.5, abs=0.01)
    assert error_at(draws, 8000) / error_at(draws, 2000) < 0.3
    text = Learner("loss", "scene=estimate&batch=10000").text
    assert f"loss is {draws.whole:.3f}. The whole set's is {draws.whole:.3f}" in text


def test_the_batchs_loss_is_the_mean_of_the_images_on_show(draws):
    losses, text = draws.losses[draws.orders[29, :20]], Learner("loss", "scene=estimate").text
    assert " ".join(f"{loss:.3f}" for loss in losses) in text
    assert f"= {short(losses.sum(), 3)} ÷ 20 = {short(losses.mean(), 3)}" in text


def test_draws_can_be_stepped_both_ways_and_played_to_the_end(draws):
    learner = Learner("loss", "scene=estimate&draws=97")
    before = learner.view.summary
    assert learner.do(draw_next).view.summary != before
    assert learner.do(draw_back).view.summary == before
    settings = learner.do(play_draws).tick(9).settings
    assert (settings.draws, settings.playing) == (100, False)
    assert learner.do(play_draws).settings.draws == 1


def test_until_the_losses_are_known_it_shows_progress(monkeypatch):
    monkeypatch.setattr(DRAWS, "result", None)
    learner = Learner("loss", "scene=estimate").set(batch=400)
    assert "<progress" in learner.html
    assert learner.reply["repeat"][0] == "prepare_draws"
    assert learner.solved == set()


def test_the_challenges_can_be_solved_as_their_hints_say(draws):
    learner = pull(Learner("loss"), 2, 0.16)
    assert learner.solved == set()
    for digit in (3, 6, 8):
        pull(learner, digit, 0.1)
    assert pull(learner, 2, 0.16).solved == {"costly"}
    assert pull(pull(learner, 7, 0.8), 2, 0.6).solved == {"costly", "squares"}
    assert "bite" in learner.set(scene="guard").drag(drag_score, (40, 40), (17, 17)).solved
    assert "halve" not in learner.set(scene="estimate", batch=200).solved
    assert "halve" in learner.drag(drag_batch, (2, 2), (2.6, 2)).solved


def test_the_scripts_give_the_numbers_on_the_page(draws):
    learner = Learner("loss", "target=0&guard=1&score=30&batch=333&draws=7")
    script = learner.run_script()
    assert f"error: {script['squared']:.4f}. Cross-entropy: {script['entropy']:.5f}" in learner.text
    script = learner.set(scene="estimate").run_script()
    assert script["means"] == pytest.approx(draws.means[:7, 332], rel=1e-5)
    assert script["whole"] == pytest.approx(draws.whole, rel=1e-5)


def test_random_gestures_on_the_loaded_mini_batches(draws):
    learner, rng = Learner("loss", "scene=estimate"), random.Random(3)
    for _ in range(40):
        handle_something(learner, rng)
        learner.assert_sound()


def test_a_small_probability_keeps_its_figures():
    text = Learner("loss", "y=0.996,0,0.004,0,0,0,0,0,0,0").text
    assert "0.004 0.992 5.5215" in text
    assert "−log 0.004 = 5.52146" in text
    assert "0.004 1.6×10⁻⁵ 0" in Learner("loss", "y=0.004,0,0.996,0,0,0,0,0,0,0").text


@pytest.mark.parametrize(("scene", "answers"), [("guard", ("30", "40")), ("compare", ("2", "0"))])
def test_cover_leaves_no_curve_and_no_knob_at_the_answer(scene, answers):
    name, heights = "score" if scene == "guard" else "target", set()
    for answer in answers:
        learner = Learner("loss", f"scene={scene}&cover=1&{name}={answer}")
        plot = ElementTree.fromstring(learner.view.picture[-1 if scene == "compare" else 0])
        covered = {
            e for part in plot.iter() if "result" in part.get("class", "") for e in part.iter()
        }
        shown = [e for e in plot.iter() if e not in covered]
        assert all(len(e.get("d")) < 30 for e in shown if "thick" in e.get("class", ""))
        heights |= {e.get("cy") for e in shown if e.tag == "circle"}
    assert len(heights) == 1


def test_the_script_of_very_wrong_prints_the_table(capsys):
    learner = Learner("loss", "scene=guard&score=17")
    learner.run_script()
    rows = re.findall(r"([\d.]+)  rise.*: (\S+)", capsys.readouterr().out)
    assert len(rows) == 3
    for loss, rise in rows:
        assert f"{short(float(loss), 3)} {brief(float(rise), 3)}" in learner.text


def test_the_guides_five_batches_lie_on_both_sides_and_a_few_hundred_images_are_enough(draws):
    size = Learner("loss", "guide=10").settings.batch
    assert draws.means[:5, size - 1].min() < draws.whole < draws.means[:5, size - 1].max()
    learner = Learner("loss", "guide=11")
    assert not GOALS["agree"](learner.set(batch=100).state)
    assert GOALS["agree"](learner.set(batch=500).state)


def test_the_count_of_mistakes_jumps_where_the_answer_changes():
    learner = Learner("loss", "guide=2")
    assert "answers 7" in pull(learner, 2, 0.49).view.summary
    assert "answers 2" in pull(learner, 2, 0.51).view.summary
    assert f"M{COUNT.x(0.5):.1f} {COUNT.y(0):.1f}" in learner.html


@pytest.mark.parametrize("column", ["squares", "logs"])
def test_either_column_of_terms_has_room_for_its_total(column):
    shown = Columns(t=True, squares=column == "squares", logs=column == "logs")
    assert shown.height > SUMS + 12
