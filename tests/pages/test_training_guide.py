"""The three methods for a 5, and what the guide's runs leave alone."""

import secrets

import pytest

from neuron_lab.mnist import load_mnist
from neuron_lab.runs.trainer import run_of
from pages.training import actions
from pages.training.fives import LEARNT
from pages.training.methods import move_box
from tests.guides.training import READER, best_rule
from tests.jobs import held_jobs
from tests.learner import Learner


def opened(link):
    return Learner("training", link, token=secrets.token_hex(16))


def test_a_rule_is_dragged_without_any_job_or_test_score():
    with held_jobs() as jobs:
        learner = opened("guide=1").drag(move_box, (99, -5), box="ink").tick()
        assert not jobs.waiting
    assert learner.settings.ink == (22, 0)
    assert "184 training images" in learner.text
    assert "test images" not in "".join(learner.view.picture)
    assert f"{learner.run_script()['share']:.1%}" in learner.view.summary


def test_each_method_beats_the_one_before_on_the_same_test_images():
    learner, (_score, ink, blank) = opened("guide=4").wait(), best_rule()
    assert (learner.settings.ink, learner.settings.blank) == (ink, blank)
    assert not [gesture for gesture in learner.gestures if gesture[1] == "move_box"]
    (images, labels), scores = LEARNT.result.test, LEARNT.result.scores
    assert len(labels) == 2 * labels.sum() == 2 * (load_mnist("test").labels == 5).sum()
    rule = (
        learner.set(method="rule").run_script()["is_five"](images / 255, ink, blank) == labels
    ).mean()
    assert rule + 0.03 < scores["features"] < scores["pixels"] - 0.1
    assert f"{rule:.1%}" in learner.set(method="features").text
    for method, score in scores.items():
        assert learner.set(method=method).run_script()["unseen"] == pytest.approx(score, abs=2e-3)


def test_a_link_without_a_scene_still_trains():
    assert (opened("hidden=16").settings.scene, opened("").settings.scene) == ("train", "five")


def test_the_guide_leaves_the_learners_networks_alone():
    learner = opened("scene=overfit&hidden=8&images=100&epochs=2")
    learner.do(actions.play_or_pause).wait().set(scene="train", hidden="9")
    learner.do(actions.play_or_pause).wait()
    work, run = learner.work, run_of(learner.token)
    for step in 5, 8, 9:
        learner.do("go_to_step", step=step).do("show_me").wait()
    learner.do("go_to_step", step=12).wait().do(actions.draw_for_it)
    assert (learner.work, run_of(learner.token)) == (work, run)
    assert set(work.runs) == {"many", "few"}


def test_a_learner_without_a_network_draws_for_that_of_the_guide():
    learner = opened("guide=12").wait()
    assert learner.work.runs == {}
    assert "network=own" in learner.do(actions.draw_for_it).reply["go"][1]
    assert (run_of(learner.token).task, run_of(learner.token).step) == (READER, 1200)


def test_another_rate_waits_for_train():
    learner = opened("guide=8").wait().do(actions.watch).wait()
    assert learner.settings.started
    with held_jobs() as jobs:
        learner.set(rate=0.2).tick()
        assert not (learner.settings.started or jobs.waiting)


def test_the_script_says_where_it_simplifies_and_its_shifts_help():
    link = "scene=distort&hidden=32,16&activation=tanh&images=300&epochs=100&rate=0.1&distortion="
    bent, plain = (opened(link + amount).do(actions.play_or_pause) for amount in "10")
    assert bent.lesson.script(bent.state).body.count("# Simpler than the page") == 3
    variables = bent.run_script()
    assert variables["sizes"] == [784, 32, 16, 10]
    assert variables["unseen"] > plain.run_script()["unseen"] + 0.02
    for learner in bent, plain:
        learner.do(actions.stop)
