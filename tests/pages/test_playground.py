"""Examples, challenges, the diagram and the probe."""

import base64
import io
import re

import numpy as np
import pytest
from PIL import Image

from neuron_lab.draw.images import POSITIVE
from neuron_lab.draw.network import Part
from nncore.network import forward
from pages.playground.dataset import dataset
from pages.playground.editing import plan_of
from pages.playground.heatmaps import large_map, sprite
from pages.playground.presets import PRESETS
from pages.playground.render_cache import render_cache
from pages.playground.runs import current_curve
from tests.pages.playing import opened, results, trained


def example(name, link=""):
    learner = opened(link).do("load_preset", value=name)
    assert PRESETS[name].point in learner.text or "scene" in link
    return learner


def network(learner):
    return render_cache(learner.state).network


def test_it_opens_on_a_guess_and_play_solves_the_circle():
    learner = opened()
    assert results(learner)[0].loss == pytest.approx(np.log(2), abs=0.02)
    assert (dataset(learner.state).training, dataset(learner.state).testing) == (250, 250)
    learner.do("play").tick(120)
    assert results(learner)[1].accuracy > 0.98


@pytest.mark.parametrize(
    ("name", "sizes"), [("xor", (2, 2, 2)), ("features", (2, 2)), ("classes", (2, 8, 8, 5))]
)
def test_examples_that_succeed(name, sizes):
    learner = trained(example(name), 200)
    assert network(learner).sizes == sizes
    assert results(learner)[1].accuracy > 0.97


def test_two_neurons_get_stuck_on_xor_with_some_seeds():
    runs = (trained(example("xor").set(seed=seed), 150) for seed in range(1, 10))
    assert any(results(learner)[0].accuracy < 0.9 for learner in runs)


def test_the_linear_network_stays_one_line_until_it_gets_tanh():
    learner = trained(example("linear"), 200)
    a = forward(network(learner), [[-4, 1], [0, 2], [4, 3]]).sums[-1]
    assert a[1] == pytest.approx((a[0] + a[2]) / 2, abs=1e-5)
    assert results(learner)[1].accuracy < 0.7
    assert results(trained(learner.set(activation="tanh"), 200))[1].accuracy > 0.97


def test_overfitting_parts_the_curves():
    curve = current_curve(trained(example("overfit"), 500).state)
    assert curve[-1, 1] < 0.15
    assert curve[-1, 2] > 2 * curve[:, 2].min()


def test_a_rate_too_high_never_settles_until_it_is_lowered():
    learner = trained(example("rate"), 150)
    assert np.ptp(current_curve(learner.state)[-30:, 1]) > 0.2
    best = current_curve(learner.state)[-30:, 1].min()
    settled = current_curve(trained(learner.set(rate=0.03), 400).state)[-30:, 1]
    assert np.ptp(settled) < 0.005
    assert settled.max() < best


def test_the_spiral_is_solved_for_nine_seeds_of_ten():
    def solved(seed):
        learner = example("spiral").set(seed=seed)
        return any(results(trained(learner, n))[1].accuracy > 0.98 for n in range(50, 601, 50))

    assert sum(map(solved, range(10))) >= 9


def test_regression_fits_the_hills_by_half_the_squared_error():
    learner = trained(example("hills"), 200)
    data, test = dataset(learner.state), results(learner)[1]
    errors = test.answers - data.targets[data.training :]
    assert test.loss == pytest.approx(np.mean(errors**2) / 2, rel=1e-4)
    assert test.loss < 0.015


def test_l1_pushes_more_weights_to_almost_nothing_than_l2():
    def tiny(link):
        weights = np.concatenate(network(trained(opened(f"hidden=8,8&{link}"), 150)).weights, None)
        return np.mean(np.abs(weights) < 0.005)

    assert tiny("l1=0.01") > 0.5 > 2 * tiny("l2=0.01")


def test_the_feature_challenge():
    learner = opened().set(data="xor").do("change_layers", by=-1).do("change_layers", by=-1)
    assert trained(learner, 20).solved == set()
    assert trained(learner.do("toggle_feature", feature="x1x2"), 20).solved == {"feature"}


def test_the_spiral_challenge():
    learner = opened().set(data="spiral", hidden="6,6", optimiser="adam", rate=0.01)
    learner.do("toggle_feature", feature="sin1").do("toggle_feature", feature="sin2")
    assert trained(learner, 400).solved == {"spiral"}


def test_the_painting_challenge():
    learner = opened("scene=data").do("clear_points")
    for brush, y in enumerate([-4, 0, 4]):
        learner.set(brush=brush).drag("paint", (-5, y), (5, y))
    assert trained(learner, 150).solved == {"paint"}


def test_the_overfitting_challenge():
    assert trained(example("overfit", "scene=test"), 500).solved == set()
    assert trained(example("overfit", "scene=test").set(l2=0.03), 500).solved == {"tame"}


def test_layers_and_neurons_come_and_go_within_their_limits():
    learner = opened("hidden=16,1").do("change_neurons", layer=1, by=1)
    assert "16 neurons" in learner.notice
    assert learner.do("change_neurons", layer=2, by=-1).settings.hidden == (16,)
    for _ in range(6):
        learner.do("change_layers", by=1)
    assert "6 hidden layers" in learner.notice
    assert learner.settings.hidden == (16,) * 6
    learner.do("toggle_feature", feature="x1").do("toggle_feature", feature="x2")
    assert "at least one" in learner.notice


def test_a_weight_is_dragged_or_typed_and_the_page_says_the_link_lacks_it():
    learner = opened()
    plan, before = plan_of(learner.state), network(learner).copy()
    x0, y0, x1, y1 = plan.edges[plan.edge_index(1, 3, 1)].tolist()
    x, y = (x0 + 4 * x1) / 5, (y0 + 4 * y1) / 5
    learner.drag("touch_diagram", (x, y), (x, y - 50))
    assert network(learner).weights[0][1, 3] == pytest.approx(before.weights[0][1, 3] + 1, abs=0.01)
    assert np.sum(network(learner).parameters != before.parameters) == 1
    assert "w⁽¹⁾₄₂" in learner.text
    assert "The link leaves out" in learner.text
    learner.do("set_number", part="2-1", value="−1.5")
    for bad, words in ("abc", "not a number"), ("1e9", "−100 to 100"), ("nan", "not a number"):
        assert words in learner.do("set_number", part="2-1", value=bad).notice
    assert network(learner).biases[1][0] == -1.5


def blue(url):
    picture = Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))).convert("RGBA")
    return (np.asarray(picture)[..., :3] == POSITIVE).all(axis=2)


def test_small_maps_and_the_large_one_have_x1_to_the_right_and_x2_upwards():
    learner = opened("hidden=1")
    for part, value in {"1-1-1": 1, "1-1-2": 1, "1-1": -8, "2-1-1": -1, "2-2-1": 1}.items():
        learner.do("set_number", part=part, value=value)
    given, plan = (dataset(learner.state), network(learner)), plan_of(learner.state)
    left, (top,), size, _pitch = plan.columns[1]
    small = blue(sprite(*given, plan))[top // 2 :, left // 2 :][: size // 2, : size // 2]
    for image in small, *(blue(large_map(*given, part, False)) for part in (None, Part(1, 0))):
        assert image[[0, 0, -1, -1], [0, -1, 0, -1]].tolist() == [False, True, False, False]
    assert "Value of z⁽¹⁾₁" in learner.do("touch_diagram", x=left + 5, y=top + 5).text


def test_the_probe_writes_out_sums_that_add_up():
    learner = trained(opened("scene=probe"), 30).drag("move_probe", (-1.5, 3))
    sums = re.findall(r"a⁽.⁾. = ([^=]*) = (−?[\d.]+),", learner.text)
    wanted = np.concatenate(forward(network(learner), [-1.5, 3]).sums)
    assert len(sums) == len(wanted) == 8
    for (terms, total), a in zip(sums, wanted, strict=True):
        products = re.sub(r"[()]", "", terms.replace("−", "-")).split(" + ")
        written = sum(np.prod([float(f) for f in term.split(" × ")]) for term in products)
        assert written == pytest.approx(a, abs=0.01)
        assert float(total.replace("−", "-")) == pytest.approx(a, abs=0.001)
    assert "from −1206 to 1206" in learner.do("type_probe", axis=0, value="2000").notice


def test_the_confusion_matrix_counts_the_test_points_of_eight_classes():
    learner = trained(opened("scene=test&data=blobs&classes=8&noise=1&hidden=8"), 20)
    data, answers = dataset(learner.state), results(learner)[1].answers
    targets = data.targets[data.training :]
    assert f"ringed in red: {np.sum(answers != targets)}." in learner.text
    count = np.sum((targets == 2) & (answers == 3))
    assert (
        f"class 2 that are taken for class 3: {count}."
        in learner.do("point_at_cell", x=3.5, y=2.5).text
    )
