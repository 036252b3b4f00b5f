"""A run is repeatable, can be rewound, survives faults, and can be taken away."""

import io

import numpy as np
import pytest

from neuron_lab.lesson.vocabulary import ACTIVATION_NAMES, OPTIMISER_NAMES
from nncore.network import forward
from nncore.storage import load_network
from pages.playground import running
from pages.playground.dataset import dataset
from pages.playground.render_cache import render_cache
from pages.playground.running import curve_so_far
from pages.playground.runs import MAX_CHECKPOINTS, _checkpoints, checkpoints, current_curve
from pages.playground.work import MAX_CURVE, unpack
from tests.pages.playing import (
    course,
    downloaded,
    opened,
    predictor,
    results,
    run_of,
    trained,
)

LEFT_OUT = "The link leaves out"


@pytest.mark.parametrize("optimiser", OPTIMISER_NAMES)
def test_a_link_gives_the_same_run_at_any_speed(optimiser, monkeypatch):
    link = f"data=spiral&points=90&noise=0.3&seed=7&batch=7&optimiser={optimiser}"
    runs = [
        course(trained(opened(link), 12, speed)) for speed in ("batch", "normal", "fast", "max")
    ]
    monkeypatch.setattr(running, "SLICE_SECONDS", 0)
    runs.append(course(trained(opened(link), 12)))
    assert all(run == runs[0] for run in runs)
    assert run_of(trained(opened(link).set(seed=8), 12)).parameters != runs[0][0].parameters


def test_display_options_pauses_and_reconnections_change_nothing():
    learner = opened("optimiser=adam&speed=slow").do("play")
    for change in (
        {"show_test": True},
        {"sharp": True},
        {"log": True},
        {"lang": "zh"},
        {"pointed": "1-2"},
    ):
        learner.set(**change).tick(7).reconnect()
    learner.set(scene="probe").drag("move_probe", (0, 0)).set(scene="rewind", lang="en")
    assert course(trained(learner, 9)) == course(trained(opened("optimiser=adam"), 9))
    assert LEFT_OUT not in learner.text


def test_a_change_of_rate_at_full_speed_takes_effect_at_once(monkeypatch):
    monkeypatch.setattr(running, "SLICE_SECONDS", 0)  # one mini-batch in each frame
    fast, slow = (
        opened(f"speed={speed}").do("play").tick(3).set(rate=0.5, l2=0.01).tick(3)
        for speed in ("max", "slow")
    )
    assert run_of(fast) == run_of(slow)
    assert run_of(fast).steps == 6
    assert LEFT_OUT in fast.text
    assert LEFT_OUT not in fast.do("restart").text


def test_step_takes_a_mini_batch_or_finishes_the_epoch():
    learner = opened("speed=batch").do("step")
    assert "Epoch 0 + 1 of 25 mini-batches" in learner.text
    run = run_of(learner.set(speed="normal").do("step"))
    assert (run.epoch, run.steps) == (1, 25)


@pytest.mark.parametrize("activation", ACTIVATION_NAMES)
def test_every_activation_learns_the_blobs(activation):
    learner = trained(opened(f"data=blobs&hidden=6&activation={activation}"), 20)
    assert results(learner)[1].accuracy > 0.97
    assert ("no slope" in learner.text) == (activation == "step")


def test_training_stops_at_the_first_epoch_under_a_chosen_loss():
    learner = opened("stop_loss=0.3&speed=max").do("play").tick(1000)
    assert "reached 0.3" in learner.notice
    before, last = current_curve(learner.state)[-2:, 1]
    assert before > 0.3 >= last


def test_going_on_from_a_checkpoint_or_restarting_repeats_the_run():
    learner = trained(opened("scene=rewind&optimiser=momentum"), 100)
    whole = course(learner)
    learner.drag("rewind", (5, 0), (41, 0))
    assert run_of(learner) == run_of(trained(opened("optimiser=momentum"), 40))
    assert run_of(learner.do("rewind", x=43)).epoch == 44
    assert course(trained(learner, 100)) == whole
    assert course(trained(learner.do("restart"), 100)) == whole


@pytest.fixture
def unhurried(monkeypatch):
    monkeypatch.setattr("pages.playground.preview.SECONDS", 60)


@pytest.mark.parametrize("scene", ["test", "rewind"])
def test_before_play_the_timeline_shows_the_run_that_play_would_make(unhurried, scene):
    learner, played = opened(f"scene={scene}&rate=0.01").tick(5), trained(opened(), 100)
    assert learner.reply["repeat"] is None
    learner.set(rate=0.03).tick(5)
    assert np.array_equal(curve_so_far(learner.state), current_curve(played.state))
    assert (learner.stored, learner.solved) == ({}, set())
    assert 'data-epoch="0"' in learner.html
    assert course(learner.drag("rewind", (0, 0), (100, 0))) == course(played)


def test_the_knob_never_follows_the_preview_of_earlier_settings(unhurried):
    learner = opened("scene=rewind").tick(5).set(rate=0.1).do("rewind", x=40)
    assert run_of(learner) == run_of(trained(opened("rate=0.1"), 40))


def test_a_run_that_was_only_looked_at_follows_the_settings_and_a_played_one_stays(unhurried):
    learner = opened("scene=test").tick(5).do("rewind", x=40).set(l2=0.1).tick(5)
    assert run_of(learner) == run_of(trained(opened("l2=0.1"), 40))
    assert learner.reply["repeat"] is None
    played = run_of(learner.do("step"))
    assert run_of(learner.set(l2=0).tick(5)) == played
    assert "made with earlier settings" in learner.text


def test_an_edit_to_a_run_that_was_only_looked_at_is_kept(unhurried):
    learner = opened("scene=test").do("rewind", x=40).do("set_number", part="1-1-1", value=5)
    edited = run_of(learner)
    assert edited.touched
    assert run_of(learner.set(rate=0.1).tick(5)) == edited


def test_looking_ahead_for_other_settings_keeps_the_run(unhurried):
    learner = trained(opened("scene=rewind"), 20)
    work, runs = course(learner), checkpoints(learner.state)
    assert "where training will lead" in learner.set(optimiser="adam").tick(5).text
    assert course(learner.set(optimiser="sgd")) == work
    assert checkpoints(learner.state) == runs


def test_a_small_map_leads_to_its_epoch_and_a_preview_can_be_pinned(unhurried):
    learner = opened("scene=rewind").tick(5).do("pin")
    assert unpack(learner.work.pinned)[-3] == 100
    maps = [
        args["x"] for kind, _action, args in learner.gestures if kind == "click" and "x" in args
    ]
    assert maps == [0, 8, 24, 48, 100]
    assert run_of(learner.do("rewind", x=24)).epoch == 24


def test_checkpoints_and_the_curve_stay_bounded():
    learner = trained(opened("points=20"), 6000)
    assert MAX_CHECKPOINTS / 2 <= len(checkpoints(learner.state)) <= MAX_CHECKPOINTS + 1
    assert MAX_CURVE / 2 <= len(current_curve(learner.state)) <= MAX_CURVE + 1


def test_a_pinned_curve_outlasts_the_next_run():
    learner = opened("scene=rewind&data=own").do("pin")
    assert "no curve to pin" in learner.notice
    curve = current_curve(trained(learner.set(data="circle"), 10).do("pin").state)
    trained(learner.set(optimiser="adam"), 5)
    assert np.array_equal(unpack(learner.work.pinned), curve.ravel())
    assert "2-4-2-2, tanh, SGD, η = 0.03" in learner.text
    assert "Pinned" not in learner.do("unpin").text


def test_divergence_stops_explains_and_offers_the_last_good_state():
    learner = trained(opened("data=hills&activation=identity&rate=0.003"), 20)
    good = run_of(learner)
    trained(learner.set(rate=5), 100).assert_sound()
    assert not learner.settings.playing
    assert "Training diverged: at η = 5" in learner.text
    assert run_of(learner.do("recover")) == good
    assert "diverged" not in trained(learner.set(rate=0.003), 30).text


def test_a_server_restart_loses_only_the_checkpoints():
    learner = trained(opened("optimiser=adam&scene=rewind"), 30)
    _checkpoints.pop(learner.settings.run)
    again = opened(learner.link, work=learner.stored)
    assert "checkpoints between are gone" in again.text
    assert course(trained(again, 40)) == course(trained(learner, 40))


def test_spoilt_storage_is_reported_and_left_aside():
    ((key, saved),) = trained(opened(), 2).stored.items()
    learner = opened(work={key: saved | {"run": saved["run"] | {"parameters": "AAA"}}})
    assert "could not be read" in learner.notice
    assert run_of(trained(learner, 2)).parameters == saved["run"]["parameters"]


@pytest.mark.parametrize(
    "link",
    [
        "seed=3&noise=0.4&l1=0.001",
        "data=hills&optimiser=adam&features=x1,sin2&test=20",
        "optimiser=momentum&activation=relu&l2=0.01&batch=7&rate=0.001&features=x1x1,x2x2,sin1",
    ],
)
@pytest.mark.parametrize("edited", [False, True])
def test_take_the_code_arrives_at_the_losses_on_the_page(link, edited, capsys):
    learner = trained(opened(link), 15)
    if edited:
        learner.do("set_number", part="1-1", value=2)
    variables = learner.run_script()
    assert variables["steps"] == (0 if edited else run_of(learner).steps)
    wanted = [score.loss for score in results(learner)]
    printed = [float(line.split()[2]) for line in capsys.readouterr().out.splitlines()]
    assert printed == pytest.approx(wanted, rel=2e-3)  # float32, rounded in another order


def test_the_network_file_and_the_numpy_script_give_the_same_outputs(tmp_path):
    learner = trained(opened("data=spiral&classes=3&features=x1,x2,x1x2&activation=relu"), 10)
    data, variables = dataset(learner.state), predictor(learner, tmp_path)
    wanted = forward(render_cache(learner.state).network, data.x).y
    saved = load_network(io.BytesIO(downloaded(learner, "save_network_file")))
    assert np.array_equal(forward(saved, data.x).y, wanted)
    assert "plt" not in variables
    assert variables["outputs"](data.points) == pytest.approx(wanted, abs=1e-5)


def test_an_edited_weight_survives_rewinding_and_returning():
    learner = trained(opened(), 30).do("set_number", part="1-1-1", value="5")
    edited = run_of(learner)
    assert edited.touched
    assert run_of(learner.drag("rewind", (12, 0), (30, 0))) == edited


@pytest.mark.parametrize("bar", ["hide", "lock"])
def test_reset_and_examples_leave_what_the_link_fixes(bar):
    learner = trained(opened(f"data=xor&hidden=2&rate=0.1&{bar}=data,hidden"), 3)
    settings, run = learner.settings, run_of(learner)
    notice = learner.do("load_preset", value="spiral").notice
    assert "“Data”" in notice and "link" in notice
    assert (learner.settings, run_of(learner)) == (settings, run)
    after = learner.set(rate=0.5).do("reset").settings
    assert (after.data, after.hidden, after.rate) == ("xor", (2,), 0.1)
