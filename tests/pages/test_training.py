import base64
import io
import secrets
from unittest import mock

import numpy as np
import pytest

from neuron_lab.mnist import load_mnist
from neuron_lab.paths import ASSETS
from neuron_lab.runs.reader import ReaderConfig
from neuron_lab.runs.trainer import change_run, run_of
from nncore.network import Network, forward, random_network, textbook_network
from pages.training import actions
from pages.training.desk import UPLOAD_KEY
from pages.training.distorting import bend, pick_sample
from pages.training.examples import BY_HEART, LINEAR
from pages.training.files import network_file
from pages.training.moment import rewind, rewind_to_epoch, show
from pages.training.samples import SAMPLES, training_samples
from pages.training.weights import pick_neuron
from tests.learner import Learner

QUICK = "hidden=16&images=200&rate=0.1&epochs=3"


def learner_at(link=""):
    return Learner("training", link, token=secrets.token_hex(16))


def finish(learner):
    learner.wait().assert_sound()
    return run_of(learner.token)


def play(learner):
    return finish(learner.do(actions.play_or_pause))


def example(learner, name):
    return finish(learner.do(actions.train_example, name=name))


def test_the_defaults_pass_97_percent_and_leave_the_corners_alone():
    learner = learner_at()
    run = play(learner)
    assert run.network.sizes == (784, 128, 10)
    assert f"To beat: {LINEAR.result.scores[-1].test_accuracy:.1%}" in learner.text
    assert (run.step, run.scores[0].step) == (2400, 0)
    assert run.scores[0].test_accuracy < 0.2 < 0.97 < run.scores[-1].test_accuracy
    assert f"{run.scores[-1].test_accuracy:.1%} of the test" in learner.view.summary
    assert 'data-epoch="4.0000"' in learner.html
    assert learner.solved == {"reader"}
    moved = run.network.weights[0] != run.recipe.new_network().weights[0]
    assert not moved[[0, 27, 756, 783]].any()
    assert moved[14 * 28 + 14].any()


def test_300_images_overfit_and_distortion_cures_it():
    learner = learner_at("scene=overfit")
    run = example(learner, "overfit")
    last, best = run.scores[-1], min(score.test_loss for score in run.scores)
    assert last.train_accuracy == 1
    assert last.test_accuracy == pytest.approx(0.8, abs=0.03)
    assert f"It has risen since, from {best:.3f} to {last.test_loss:.3f}" in learner.text
    assert "20 of these 20 right" in learner.text
    assert "20 of these 20 right" not in learner.drag(rewind, (0, 0)).text
    learner.set(scene="distort").drag(bend, (1.02, 0)).drag(pick_sample, (3.5, 0.5))
    assert (learner.settings.distortion, learner.settings.sample, learner.solved) == (1, 3, set())
    assert "The settings have changed" in learner.text
    assert run_of(learner.token) is run
    cured = finish(learner.do(actions.train_distorted))
    assert cured.recipe == run.recipe._replace(distortion=1)
    assert f"To beat: {last.test_accuracy:.1%}" in learner.text
    assert learner.solved == {"cure"}


@pytest.mark.parametrize(
    ("scene", "name", "worked"), [("train", "linear", LINEAR), ("overfit", "overfit", BY_HEART)]
)
def test_a_scene_opens_on_an_example_that_the_learner_can_rewind_and_repeat(scene, name, worked):
    learner = learner_at(f"scene={scene}")
    assert finish(learner) is None
    first, last = worked.result.scores[0], worked.result.scores[-1]
    assert "This example" in learner.view.summary
    assert f"{last.test_accuracy:.1%} of the test" in learner.view.summary
    assert f"{first.test_accuracy:.1%} of the test" in learner.drag(rewind, (0, 0)).view.summary
    assert 'data-epoch="0.0000"' in learner.html
    assert (learner.solved, learner.work.recipe) == (set(), None)
    assert example(learner, name).scores[-1] == pytest.approx(last)
    assert "This example" not in learner.view.summary


def test_the_scenes_about_few_images_keep_their_example_beside_a_reader_of_all():
    learner = learner_at("hidden=8&rate=0.05&epochs=1")
    run = play(learner)
    finish(learner.set(scene="distort"))
    assert "300 undistorted images" in learner.view.summary
    assert 'class="primary" data-click=\'["train_distorted"' in learner.html
    assert f"{run.scores[-1].test_accuracy:.1%} of the test" in learner.do(show, example=False).text
    assert "To beat" not in learner.text
    assert "no hidden layer" in learner.set(scene="train").do(show, example=True).view.summary
    assert learner.drag(rewind, (2, 0)).do(actions.draw_for_it).reply["go"][1].endswith("point=12")
    assert run_of(learner.token) is run


def test_a_rewind_is_named_and_stays_in_its_scene():
    learner = learner_at("scene=overfit")
    finish(learner)
    assert "After step 0 it read" in learner.drag(rewind, (0, 0)).view.summary
    assert "100.0% of its training images" in learner.set(scene="distort").view.summary


def test_no_praise_shows_through_the_cover():
    learner = learner_at("scene=overfit&images=50&epochs=100&cover=1")
    play(learner)
    assert (learner.solved, learner.notice) == ({"heart"}, "")


@pytest.mark.parametrize(
    ("name", "scene", "settings"),
    [
        ("small", "train", {"hidden": "16", "rate": 0.1}),
        ("heart", "overfit", {"images": 50, "epochs": 100}),
    ],
)
def test_the_hints_solve_the_challenges(name, scene, settings):
    learner = learner_at(f"scene={scene}").set(**settings)
    play(learner)
    assert learner.solved == {name}


def test_no_hidden_layer_stops_near_92_percent_and_shows_ten_pictures():
    learner = learner_at("scene=weights")
    assert example(learner, "linear").scores[-1].test_accuracy == pytest.approx(0.92, abs=0.008)
    assert "The output for 7" in learner.drag(pick_neuron, (3.5, 1.5)).text
    assert "The output for 9" in learner.drag(pick_neuron, (3.5, 2.5)).text


def test_every_neuron_can_be_reached():
    learner = learner_at("scene=weights&neuron=121").do(actions.step_once)
    learner.drag(pick_neuron, (1.5, 1.5))
    assert "neurons 121 to 128 of 128" in learner.text
    assert "Neuron 128" in learner.text


def test_steps_and_pauses_end_at_the_same_network_as_the_script():
    learner = learner_at(QUICK + "&distortion=0.5")
    assert finish(learner.do(actions.step_once).do(actions.step_once)).step == 2
    learner.do(actions.play_or_pause).do(actions.play_or_pause)
    run = finish(learner)
    run = run if run.step >= 6 else play(learner)
    variables = learner.run_script()
    assert np.allclose(variables["network"].parameters, run.network.parameters, atol=1e-5)
    assert variables["history"][-1][1:] == pytest.approx(run.scores[-1][1:], abs=1e-3)


def test_play_goes_on_after_the_end_and_starts_afresh_after_stop():
    learner = learner_at(QUICK)
    first = play(learner)
    assert (first.step, play(learner).step) == (6, 12)
    assert finish(learner.do(actions.stop)).step == 12
    assert "trains no further" in learner.text
    assert np.array_equal(play(learner).network.parameters, first.network.parameters)


def test_pause_holds_a_long_run():
    learner = learner_at("epochs=1000").do(actions.play_or_pause)
    assert "Pause" in learner.text
    run = finish(learner.do(actions.play_or_pause))
    assert run.goal == run.step < 600_000
    assert "Pause" not in learner.text


def test_the_curves_and_the_knob_rewind_to_a_saved_point():
    learner = learner_at(QUICK)
    run = play(learner)
    learner.drag(rewind_to_epoch, (0, 0))
    assert f"{run.scores[0].test_accuracy:.1%} of the test" in learner.view.summary
    assert "after step 1 " in learner.drag(rewind, (1, 0)).text
    assert learner.do(actions.draw_for_it).reply["go"] == [
        "digits",
        "scene=draw&network=own&point=1",
    ]
    assert "after step 6 " in learner.drag(rewind, (99, 0)).text


def test_a_rate_far_too_large_is_named_and_keeps_the_last_sound_network():
    learner = learner_at("rate=100&activation=identity&hidden=32,32")
    assert np.isfinite(play(learner).network.parameters).all()
    assert "Try a lower learning rate" in learner.view.summary


def test_the_rate_follows_the_optimiser_unless_it_is_locked():
    assert learner_at().do(actions.choose_optimiser, value="adam").settings.rate == 0.005
    locked = learner_at("rate=0.3&lock=rate").do(actions.choose_optimiser, value="adam")
    assert (locked.settings.optimiser, locked.settings.rate) == ("adam", 0.3)


def test_the_queue_is_shown():
    learner = learner_at("epochs=1000")
    with mock.patch("pages.training.desk.place_in_line", return_value=2):
        assert "number 2 in the queue" in learner.do(actions.play_or_pause).view.summary
    finish(learner.do(actions.stop))


def test_a_lost_run_is_offered_again_from_its_seed():
    learner = learner_at(QUICK + "&seed=7")
    before = play(learner)
    change_run(learner.token, lambda _run: None)
    assert "Train it again from the same seed" in learner.set(seed=1, epochs=9).reconnect().text
    after = finish(learner.do(actions.train_again))
    assert np.array_equal(after.network.parameters, before.network.parameters)


def test_a_stored_recipe_beyond_the_limits_is_dropped():
    learner = Learner("training", work={"recipe": list(ReaderConfig(hidden=(9999,)))})
    assert learner.work.recipe is None
    assert "could not be read" in learner.notice


def test_a_download_loads_for_another_learner_who_had_nothing_before():
    learner, other = learner_at(QUICK), learner_at(QUICK)
    run = play(learner)
    assert run_of(other.token) is None
    assert "no network to download" in other.do(actions.download_network).notice
    content = base64.b64decode(learner.do(actions.download_network).reply["download"][2])
    loaded = finish(other.upload(UPLOAD_KEY, content))
    assert np.array_equal(loaded.network.parameters, run.network.parameters)
    assert loaded.scores[-1].test_accuracy == run.scores[-1].test_accuracy
    for scene in other.lesson.scene_by_id:
        other.set(scene=scene).assert_sound()
    change_run(other.token, lambda _run: None)
    assert "Load it again" in other.reconnect().text


def test_a_loaded_reader_solves_no_challenge():
    learner = learner_at().upload(UPLOAD_KEY, (ASSETS / "reader.npz").read_bytes())
    assert finish(learner).scores[-1].test_accuracy > 0.97
    assert learner.solved == set()


def of_sizes(*sizes, output="softmax"):
    return network_file(random_network(sizes, np.random.default_rng(0), output=output))


def archive(**arrays):
    np.savez(file := io.BytesIO(), **arrays)
    return file.getvalue()


def filled(value):
    return network_file(Network([np.full((784, 10), value)], [np.zeros(10)], output="softmax"))


BAD_FILES = {
    "damaged, or is not": lambda: of_sizes(784, 10)[:-200],
    "not an .npz file": lambda: b"",
    "not a network saved by": lambda: archive(weights=np.ones(3)),
    "newer version": lambda: archive(format_version=2),
    "2 inputs and 2 outputs": lambda: network_file(textbook_network()),
    "784 inputs and 9 outputs": lambda: of_sizes(784, 9),
    "3 hidden layers": lambda: of_sizes(784, 2, 2, 2, 2, 10),
    "layers of 512": lambda: of_sizes(784, 2, 513, 10),
    "softmax": lambda: of_sizes(784, 10, output="identity"),
    "not finite": lambda: filled(np.nan),
    "beyond the limit": lambda: filled(1e300),
}


@pytest.mark.parametrize("reason", BAD_FILES)
def test_a_bad_file_is_refused_with_its_reason_and_the_network_stays(reason):
    learner = learner_at().upload(UPLOAD_KEY, of_sizes(784, 10))
    run = finish(learner)
    assert reason in learner.upload(UPLOAD_KEY, BAD_FILES[reason]()).notice
    assert run_of(learner.token) is run


def test_the_samples_and_the_answers_under_them_are_the_real_ones():
    for part, whole in zip(training_samples(), load_mnist("train"), strict=True):
        assert np.array_equal(part, whole[:SAMPLES])
    learner = learner_at(QUICK + "&scene=overfit")
    images, labels = (part[:30] for part in load_mnist("test"))
    right = np.sum(forward(play(learner).network, images / 255).y.argmax(axis=1) == labels)
    assert f"{right} of these 30 right" in learner.text
