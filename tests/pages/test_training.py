import base64
import io
import secrets

import numpy as np
import pytest

from neuron_lab.mnist import SAMPLES, load_mnist, training_samples
from neuron_lab.paths import ASSETS
from neuron_lab.runs import presence
from neuron_lab.runs.reader import ReaderConfig
from neuron_lab.runs.trainer import RUNS, run_of
from nncore.network import forward, random_network, textbook_network
from nncore.storage import load_network
from pages.training import actions
from pages.training.checkpoint import on_show, rewind, show
from pages.training.distorting import bend, pick_sample
from pages.training.examples import WORKED
from pages.training.files import network_file
from pages.training.layout import UPLOAD_KEY
from pages.training.weights import pick_neuron
from tests.jobs import held_jobs
from tests.learner import Learner

QUICK = "hidden=16&images=200&rate=0.1&epochs=3"


@pytest.fixture(autouse=True)
def empty_room(monkeypatch):
    """The tabs of earlier tests would take turns with this one's."""
    monkeypatch.setattr(presence, "_tabs", {})


def worked(pair):
    return RUNS.peek(WORKED[pair].goal).run


def downloaded(learner):
    name, _kind, content = learner.do(actions.download_network).reply["download"]
    return name, base64.b64decode(content)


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
    learner = learner_at("scene=train")
    run = play(learner)
    assert run.network.sizes == (784, 128, 10)
    assert f"To beat: {worked('many').scores[-1].test_accuracy:.1%}" in learner.html
    assert (run.step, run.scores[0].step) == (2400, 0)
    assert run.scores[0].test_accuracy < 0.2 < 0.97 < run.scores[-1].test_accuracy
    assert f"{run.scores[-1].test_accuracy:.1%} of the test" in learner.view.summary
    assert 'data-epoch="4.0000"' in learner.html
    assert learner.solved == {"reader"}
    moved = run.network.weights[0] != run.task.new_network().weights[0]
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
    assert cured.task == run.task._replace(distortion=1)
    assert f"To beat: {last.test_accuracy:.1%}" in learner.html
    assert learner.solved == {"cure"}


@pytest.mark.parametrize(
    ("scene", "name", "pair"), [("train", "linear", "many"), ("overfit", "overfit", "few")]
)
def test_a_scene_opens_on_an_example_that_the_learner_can_rewind_and_repeat(scene, name, pair):
    learner = learner_at(f"scene={scene}")
    assert finish(learner) is None
    first, last = worked(pair).scores[0], worked(pair).scores[-1]
    assert "This example" in learner.view.summary
    assert f"{last.test_accuracy:.1%} of the test" in learner.view.summary
    assert f"{first.test_accuracy:.1%} of the test" in learner.drag(rewind, (0, 0)).view.summary
    assert 'data-epoch="0.0000"' in learner.html
    assert (learner.solved, learner.work.runs) == (set(), {})
    assert example(learner, name).scores[-1] == pytest.approx(last)
    assert "This example" not in learner.view.summary


def test_the_scenes_about_few_images_keep_their_example_beside_a_reader_of_all():
    learner = learner_at("hidden=8&rate=0.05&epochs=1")
    run = play(learner)
    finish(learner.set(scene="distort"))
    assert "300 undistorted images" in learner.view.summary
    assert 'class="primary" data-click=\'["train_distorted"' in learner.html
    assert "no hidden layer" in learner.set(scene="train").do(show, example=True).view.summary
    assert (
        learner.drag(rewind, (2, 0))
        .do(actions.draw_for_it)
        .reply["go"][1]
        .endswith("point=12&guide=0")
    )
    assert run_of(learner.token) is run


def test_a_rewind_is_named_and_stays_in_its_scene():
    learner = learner_at("scene=overfit")
    finish(learner)
    assert "After step 0 it got" in learner.drag(rewind, (0, 0)).view.summary
    assert "100.0% of its training images" in learner.set(scene="distort").view.summary


def test_no_praise_shows_through_the_cover():
    learner = learner_at("scene=overfit&epochs=100&cover=1").set(images=50)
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
    learner = learner_at("hidden=16,12&images=200&optimiser=sgd&halving=0&rate=0.1&epochs=20")
    assert finish(learner.do(actions.step_once).do(actions.step_once)).step == 2
    paused = finish(learner.do(actions.play_or_pause).do(actions.play_or_pause))
    run = play(learner)
    assert paused.step < run.step == 40
    variables = learner.run_script()
    for found, wanted in zip(variables["weights"], run.network.weights, strict=True):
        assert np.allclose(found, wanted, atol=1e-4)
    assert variables["unseen"] == pytest.approx(run.scores[-1].test_accuracy, abs=1e-3)
    assert "Simpler" not in learner.lesson.script(learner.state).body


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
    assert learner.work.runs["many"].goal == run.step < 600_000
    assert "Pause" not in learner.text


def test_the_knob_rewinds_to_a_saved_point():
    learner = learner_at(QUICK)
    run = play(learner)
    learner.drag(rewind, (0, 0))
    assert f"{run.scores[0].test_accuracy:.1%} of the test" in learner.view.summary
    assert "after step 1 " in learner.drag(rewind, (1, 0)).text
    assert learner.do(actions.draw_for_it).reply["go"] == [
        "digits",
        "scene=draw&network=own&point=1&guide=0",
    ]
    assert "after step 6 " in learner.drag(rewind, (99, 0)).text


def test_a_rate_far_too_large_is_named_and_keeps_the_last_sound_network():
    learner = learner_at("rate=100&activation=identity&hidden=32,32")
    assert np.isfinite(play(learner).network.parameters).all()
    assert "Try a lower learning rate" in learner.view.summary


def test_the_rate_follows_the_optimiser_unless_it_is_locked():
    assert (
        learner_at("scene=train").do(actions.choose_optimiser, value="adam").settings.rate == 0.005
    )
    locked = learner_at("rate=0.3&lock=rate").do(actions.choose_optimiser, value="adam")
    assert (locked.settings.optimiser, locked.settings.rate) == ("adam", 0.3)


def test_overfitting_leaves_the_first_network_and_its_settings_alone():
    learner = learner_at("hidden=8&rate=0.05&epochs=1")
    reader, settings = play(learner), learner.settings.for_training
    assert example(learner, "overfit").task.images == learner.settings.images == 300
    assert learner.settings.scene == "overfit"
    assert finish(learner.set(scene="train")) is reader
    assert learner.settings.for_training == settings


@pytest.mark.parametrize("point", [0, 3, 99])
def test_download_gives_the_network_on_show_named_for_its_step(point):
    learner = learner_at(QUICK)
    play(learner)
    finish(learner.set(scene="overfit"))
    shown = on_show(learner.drag(rewind, (point, 0)).state)
    name, content = downloaded(learner)
    assert name == f"neuron_lab_network_step_{shown.score.step}.npz"
    score = WORKED["few"].config.score(load_network(io.BytesIO(content)), shown.score.step, False)
    assert score == pytest.approx(shown.score, abs=2e-3)


def test_the_frame_that_ends_the_repeats_shows_the_final_score():
    with held_jobs() as jobs:
        learner = learner_at(QUICK + "&seed=11").do(actions.play_or_pause)
        while learner.reply["repeat"]:
            jobs.run(3)
            learner.tick()
    last = run_of(learner.token).scores[-1]
    assert (last.step, last.sampled) == (6, False)
    assert f"{last.test_accuracy:.1%} of the test" in learner.view.summary


def test_a_second_learner_watches_the_same_run_grow_without_any_training():
    run = play(learner_at(QUICK))
    with held_jobs() as jobs:
        second = learner_at(QUICK).do(actions.play_or_pause)
        assert 'data-epoch="0.0000"' in second.html
        assert finish(second) is run
        assert not jobs.waiting


def test_a_full_server_says_so_and_takes_nobodys_run(monkeypatch):
    first, second = learner_at(QUICK), learner_at(QUICK + "&seed=1")
    run = play(first)
    monkeypatch.setattr(RUNS, "capacity", sum(each.run.size for each in RUNS.in_use()))
    assert "The server is full" in second.do(actions.play_or_pause).notice
    assert (second.work.runs, run_of(first.token)) == ({}, run)


def test_a_run_that_the_server_has_lost_is_trained_again_from_its_seed():
    learner = learner_at(QUICK + "&seed=7")
    before = play(learner)
    RUNS.pop(learner.work.runs["many"].key)
    after = finish(learner.set(seed=1, epochs=9).reconnect())
    assert after is not before
    assert np.array_equal(after.network.parameters, before.network.parameters)


def test_the_run_that_the_first_release_stored_comes_back():
    config = ReaderConfig(hidden=(16,), images=200)
    learner = Learner("training", "scene=train", work={"recipe": list(config), "goal": 4})
    run = finish(learner)
    assert (run.task, run.step) == (config, 4)


def test_a_stored_recipe_beyond_the_limits_is_dropped():
    learner = Learner("training", work={"recipe": list(ReaderConfig(hidden=(9999,)))})
    assert learner.work.runs == {}
    assert "could not be read" in learner.notice


def test_a_download_loads_for_another_learner_who_had_nothing_before():
    learner, other = learner_at(QUICK), learner_at(QUICK)
    run = play(learner)
    assert run_of(other.token) is None
    content = downloaded(learner)[1]
    loaded = finish(other.upload(UPLOAD_KEY, content))
    assert np.array_equal(loaded.network.parameters, run.network.parameters)
    assert loaded.scores[-1].test_accuracy == run.scores[-1].test_accuracy
    assert other.run_script()["unseen"] == pytest.approx(run.scores[-1].test_accuracy, abs=1e-3)
    for scene in other.lesson.scene_by_id:
        other.set(scene=scene).assert_sound()
    RUNS.pop(other.work.runs["many"].key)
    assert "Load it again" in other.set(scene="train").reconnect().text


def test_a_loaded_reader_solves_no_challenge():
    learner = learner_at("scene=train").upload(UPLOAD_KEY, (ASSETS / "reader.npz").read_bytes())
    assert finish(learner).scores[-1].test_accuracy > 0.97
    assert learner.solved == set()


def of_sizes(*sizes, output="softmax"):
    return network_file(random_network(sizes, np.random.default_rng(0), output=output))


def archive(**arrays):
    np.savez(file := io.BytesIO(), **arrays)
    return file.getvalue()


def filled(value):
    """Written by hand, since `save_network` refuses weights that are not finite."""
    arrays = np.load(io.BytesIO(of_sizes(784, 10)))
    spoilt = {name: np.full((784, 10), value) for name in arrays if arrays[name].shape == (784, 10)}
    return archive(**{**arrays, **spoilt})


BAD_FILES = {
    "damaged, or is not": lambda: of_sizes(784, 10)[:-200],
    "not an .npz file": lambda: b"",
    "not a network saved by": lambda: archive(weights=np.ones(3)),
    "newer version": lambda: archive(format_version=99),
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
    learner = learner_at("scene=train").upload(UPLOAD_KEY, of_sizes(784, 10))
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
