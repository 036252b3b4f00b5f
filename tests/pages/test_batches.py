import random
import re
import secrets
from types import SimpleNamespace

import numpy as np
import pytest

from neuron_lab.reader import shipped_network
from neuron_lab.reader.scoring import SCORING, Scored, digit_inputs
from nncore.network import forward
from pages.batches import runners
from pages.batches.browsing import TRACK, choose_images, leaf_through, pick_image, rows_on_show
from pages.batches.confusion import choose_cell, pick_cell, pick_from_cell
from pages.batches.race import drag_clock, replay
from pages.batches.runners import is_timed, race_of, time_again
from pages.batches.shapes import point_at_array, resize_batch
from tests.jobs import held_jobs
from tests.learner import Learner
from tests.pages.test_every_lesson import handle_something


@pytest.fixture(scope="module", autouse=True)
def scored():
    return SCORING.start().result()


def racer(link=""):
    return Learner("batches", f"scene=race&{link}", token=secrets.token_hex(16))


@pytest.fixture
def finished_race():
    return racer().wait()


def test_it_opens_on_the_accuracy_and_the_commonest_mistake(scored):
    learner, right = Learner("batches"), int(np.sum(scored.answers == scored.labels))
    assert f"Accuracy = {right:,} right ÷ 10,000 images = {right / 100:.2f}%" in learner.text
    assert f"That leaves {10_000 - right} mistakes" in learner.text
    count, label, answer = max(
        (n, t, k) for (t, k), n in np.ndenumerate(scored.confusion) if t != k
    )
    assert f"Label {label}, read as {answer}. Images: {count}" in learner.text
    assert learner.reply["repeat"] is None


@pytest.mark.parametrize("count", [0, 1000])
@pytest.mark.parametrize("scene", ["score", "browse"])
def test_while_scoring_it_shows_progress_and_no_accuracy(scored, monkeypatch, scene, count):
    part = (array[:count] for array in (scored.images, scored.labels, scored.probabilities))
    monkeypatch.setattr(SCORING, "so_far", Scored.of(*part))
    learner = Learner("batches", f"scene={scene}&place=5000")
    learner.assert_sound()
    assert f"{count:,} of 10,000 so far" in learner.text
    assert "<progress" in learner.html
    assert "Accuracy" not in learner.text
    assert learner.reply["repeat"][0] == "keep_scoring"


def test_a_cell_opens_its_own_images_with_labels_in_rows_and_answers_in_columns(scored):
    learner = Learner("batches").drag(pick_cell, (9.5, 4.5))
    rows = np.flatnonzero((scored.labels == 4) & (scored.answers == 9))
    assert f"Label 4, read as 9. Images: {len(rows)}" in learner.text
    learner.do(pick_from_cell, x=1.5, y=0.5)
    assert f"Image {rows[1]} has the label 4. The network answers 9" in learner.text
    assert learner.do(pick_from_cell, x=5.5, y=1.5).settings.place == 1  # an empty place
    assert learner.run_script()["rows"].tolist() == rows[1:].tolist()
    assert learner.do(choose_cell, part="answer", value="4").settings.cell == 44


def test_an_empty_cell_says_so_and_its_script_still_runs(scored):
    learner = Learner("batches", f"cell={scored.confusion.argmin()}")
    assert "There are no such images" in learner.text
    script = learner.run_script()
    assert script["confusion"].tolist() == scored.confusion.tolist()
    assert len(script["rows"]) == 0


def test_every_test_image_can_be_reached():
    learner = Learner("batches", "scene=browse")
    assert "Image 0 has the label 7" in learner.text
    assert "Image 49 has" in learner.set(place=40).do(pick_image, x=1.5, y=1.5).text
    assert "Image 9999 has the label 6" in learner.drag(leaf_through, (0.5, 0), (1, 0)).text
    assert "250 / 250" in learner.text


def test_the_track_marks_each_mistake_where_the_knob_finds_it(scored):
    learner = Learner("batches", "scene=browse")
    ticks = re.findall(r"M(\S+) \S+v18", learner.view.picture[0])
    wrong = np.flatnonzero(scored.answers != scored.labels)
    places = (np.array(ticks, float) - TRACK.left) / TRACK.width * 9999
    assert places == pytest.approx(wrong, abs=2)
    assert learner.drag(leaf_through, (570 / 9999, 0)).settings.place == 583
    assert learner.drag(leaf_through, (550 / 9999, 0)).settings.place == 550


def test_a_high_probability_is_no_guarantee(scored):
    learner = Learner("batches", "scene=browse&place=90")
    learner.do(choose_images, name="show", value="mistakes")
    rows = rows_on_show(learner.state, scored)
    sure = scored.probabilities[rows].max(axis=1)
    assert sorted(rows) == np.flatnonzero(scored.answers != scored.labels).tolist()
    assert sure.tolist() == sorted(sure, reverse=True)
    assert sure[0] > 0.99
    assert f"Image {rows[0]} has" in learner.text
    learner.do(choose_images, name="digit", value="9")
    assert learner.run_script()["rows"].tolist() == [r for r in rows if scored.labels[r] == 9]


def test_shapes_flow_from_pixels_to_answers():
    learner = Learner("batches", "scene=shapes").drag(resize_batch, (200, 8), (200, 5.2))
    assert "(5, 784) → (5, 512) → (5, 256) → (5, 128) → (5, 10) → argmax → (5,)" in learner.text
    assert "np.argmax(Y, axis=1) = [7, 2, 1, 0, 4]" in learner.text
    assert learner.run_script()["answers"].tolist() == [7, 2, 1, 0, 4]
    assert "= h( X (5, 784) · W⁽¹⁾ (784, 512) + b⁽¹⁾ (512,) )" in learner.text
    learner.do(point_at_array, x=1, y=1, output=True)
    assert "Y (5, 10) = softmax( Z⁽³⁾ (5, 128) · W⁽⁴⁾ (128, 10)" in learner.text


def test_no_image_affects_another():
    x = digit_inputs(0, 3)
    alone = forward(shipped_network(), x[0]).y
    x[1:] *= 100
    assert forward(shipped_network(), x).y[0] == pytest.approx(alone, abs=1e-6)


def test_every_size_in_the_race_gives_the_same_answers(finished_race, scored):
    race = race_of(finished_race.state)
    assert list(race) == [1, 10, 100, 1000, 10_000, 333]
    assert all(runner.answers.tolist() == scored.answers.tolist() for runner in race.values())
    assert (
        finished_race.drag(drag_clock, (1, 0)).text.count(f"{scored.confusion.trace():,} right")
        == 6
    )
    assert "every size gave the same 10,000 answers" in finished_race.text
    assert "10,000 = 30 × 333 + 10 → the last batch holds only 10" in finished_race.text
    assert not finished_race.settings.playing
    assert finished_race.run_script()["right"] == [runner.right for runner in race.values()]


def test_the_race_would_notice_a_different_answer(finished_race, monkeypatch):
    timing = runners._opening[333]
    answers = np.concatenate([timing.result.answers[:-1], [0]])
    monkeypatch.setattr(timing, "result", timing.result._replace(answers=answers))
    assert "rounding decided differently: 1" in finished_race.reconnect().text


def test_the_race_opens_at_the_first_finish_and_replays_from_the_start(finished_race):
    assert finished_race.text.count("Done:") == 1
    assert finished_race.do(replay).text.count(" 0 read") == 6
    assert finished_race.tick(10).do(replay).reply["repeat"] is None
    assert finished_race.settings.clock == pytest.approx(0.032)
    assert finished_race.do(replay).tick(400).text.count("Done:") == 6
    assert not finished_race.settings.playing


def test_the_winner_named_is_one_of_the_lanes(finished_race, monkeypatch):
    timing = runners._opening[333]
    quickest = timing.result._replace(splits=[split / 100 for split in timing.result.splits])
    monkeypatch.setattr(timing, "result", quickest)
    assert "Batches of 333 were fastest" in finished_race.reconnect().text
    assert "333" not in finished_race.set(batch=5000).wait().view.summary


def test_a_lane_moves_by_whole_batches(finished_race):
    runner = race_of(finished_race.state)[333]
    assert [runner.done_by(split) for split in runner.splits] == [*range(333, 10_000, 333), 10_000]
    assert runner.begun_by(runner.splits[0] / 3) == pytest.approx(111)


@pytest.mark.parametrize(("tick", "others"), [(1 / 64, 0), (0, 0.5)], ids=["Windows", "busy"])
def test_the_race_is_timed_truly_by_a_coarse_clock_and_beside_other_work(monkeypatch, tick, others):
    spent = []

    def two_milliseconds(network, x, size):
        spent.append(0.002)
        return np.zeros((len(x), 10))

    clocks = SimpleNamespace(
        perf_counter=lambda: sum(spent) + others * len(spent),
        thread_time=lambda: sum(spent) - (sum(spent) % tick if tick else 0),
    )
    for name, value in {"time": clocks, "TICK": tick, "batch_scores": two_milliseconds}.items():
        monkeypatch.setattr(runners, name, value)
    assert runners.run(1000).splits == pytest.approx(0.002 * np.arange(1, 11))


def test_a_class_shares_the_first_race_and_timing_again_changes_only_ones_own(finished_race):
    other, before = racer(), race_of(finished_race.state)[1]
    assert other.reply["repeat"] is None
    assert "Which will finish first?" in other.do(time_again).text
    assert race_of(other.wait().state)[1] is not before
    assert race_of(finished_race.state)[1] is before


def test_a_drag_across_many_sizes_times_one_at_a_time(finished_race):
    with held_jobs() as jobs:
        for size in range(20, 60):
            finished_race.set(batch=size).tick()
        assert len(jobs.waiting) == 1
    assert is_timed(finished_race.wait().state)
    assert race_of(finished_race.state).keys() - {*runners.STANDARD_SIZES} == {333, 20, 59}


def test_the_challenges_can_be_solved(scored):
    hardest = int((scored.confusion.diagonal() / scored.confusion.sum(axis=1)).argmin())
    other = (hardest + 1) % 10
    learner = Learner("batches", token=secrets.token_hex(16))
    assert learner.drag(pick_cell, (other + 0.5, other + 0.5)).solved == set()
    assert learner.drag(pick_cell, (hardest + 0.5, hardest + 0.5)).solved == {"hardest"}
    learner.set(scene="browse").do(choose_images, name="show", value="unsure")
    for place in range(8):
        learner.do(pick_image, x=place + 0.5, y=0.5)
    learner.set(scene="shapes").drag(resize_batch, (200, 8), (200, 3)).set(axis="0")
    assert "argmax → (10,)" in learner.text
    assert learner.set(scene="race", batch=909).solved == {"hardest", "lucky", "axis"}
    assert "remainder" in learner.wait().solved


def test_a_link_earns_no_challenge(scored):
    hardest = int((scored.confusion.diagonal() / scored.confusion.sum(axis=1)).argmin())
    learner = racer(f"batch=909&rows=3&axis=0&cell={11 * hardest}").do(time_again).do(replay).wait()
    assert not learner.set(scene="shapes").set(scene="score").solved


@pytest.mark.parametrize(
    ("link", "action"),
    [
        ("lock=cell", "pick_cell"),
        ("scene=shapes&lock=rows", "resize_batch"),
        ("scene=race&lock=batch", "drag_size"),
    ],
)
def test_what_a_link_locks_looks_locked(link, action):
    assert f"""["{action}",{{}}]' data-locked""" in Learner("batches", link).html


def test_a_locked_place_leaves_the_cell_and_the_order_free():
    learner = Learner("batches", "place=3&lock=place").drag(pick_cell, (2.5, 2.5))
    settings = learner.do(choose_images, name="show", value="unsure").settings
    assert (settings.cell, settings.show, settings.place) == (22, "unsure", 3)


def test_cover_does_not_open_the_commonest_mistake():
    assert "Label 0, read as 0" in Learner("batches", "cover=1").text


@pytest.mark.parametrize("link", ["scene=score&place=2", "scene=browse&show=unsure&place=9"])
def test_the_script_prints_the_chosen_image_as_the_page_does(link, capsys):
    learner = Learner("batches", link)
    learner.run_script()
    printed = capsys.readouterr().out
    image, answer, sure = re.search(r"(Image .*): (\d) at (.*)", printed).groups()
    assert f"{image}. The network answers {answer}, with probability {sure}" in learner.text
    for accuracy in re.findall("Accuracy: (.*)", printed):
        assert f"images = {accuracy}" in learner.text


@pytest.mark.parametrize("typed", ["0", "10001", "2.5", "many", ""])
def test_a_bad_batch_size_is_explained_and_the_race_is_kept(typed):
    learner = racer().wait().set(batch=typed)
    assert "Your batch size" in learner.notice
    assert 333 in race_of(learner.state)


@pytest.mark.parametrize("scene", ["score", "browse", "shapes"])
def test_random_gestures_on_the_loaded_scenes(scene):
    learner, rng = Learner("batches", f"scene={scene}"), random.Random(3)
    for _ in range(40):
        handle_something(learner, rng)
        learner.assert_sound()
