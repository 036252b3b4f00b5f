"""Data sets and runs are never lost, and the page shows only what belongs together."""

import json
from pathlib import Path

import numpy as np
import pytest

from neuron_lab.live.messages import MAX_MESSAGE_BYTES
from pages.playground.dataset import dataset
from pages.playground.runs import checkpoints
from pages.playground.work import MAX_RUNS, MAX_SHEETS
from tests.pages.playing import downloaded, opened, run_of, sheet_of, trained

KEY = "table_upload"
RELEASED = json.loads((Path(__file__).parent / "released/playground.json").read_text("utf-8"))


def table(rows, scale=1.0):
    lines = [
        f"{scale * (1 + i / 7)},{scale * (i * 3 % 11) + 0.5},{'ab'[i % 2]}" for i in range(rows)
    ]
    return "\n".join(["height,mass,kind", *lines]).encode()


def other_tab(learner, link=""):
    return opened(link, browser=learner.browser)


@pytest.mark.parametrize("name", RELEASED)
def test_what_the_first_release_stored_opens_whole(name):
    stored = RELEASED[name]
    summary = stored["summary"].replace("\xa0· ", "\u2003")  # that release set a dot between sides
    learner = opened(stored["settings"], work=stored["work"], visit={})
    for _ in range(2):
        assert (learner.notice, learner.view.summary) == ("", summary)
        assert run_of(learner).parameters == stored["work"]["run"]["parameters"]
        learner.reload()
    sheets = [stored["work"].get(name) for name in ("sheet", "earlier_sheet", "shelved")]
    kept = {sheet.rows for sheet in learner.work.sheets.values()}
    assert kept == {sheet["rows"] for sheet in sheets if sheet}
    assert learner.work.pinned == stored["work"].get("pinned", "")
    assert not learner.stored.keys() & {"run", "curve", "sheet", "earlier_sheet", "shelved"}


def test_a_click_in_another_tab_leaves_the_table_and_its_menus():
    first = opened().upload(KEY, table(17))
    other_tab(first, "scene=data").drag("paint", (1, 1))
    assert len(dataset(first.reload().state).points) == 17
    assert 'data-rows="17"' in first.html
    assert len(first.work.sheets) == 2


def test_a_new_tab_has_the_tables_menus():
    second = other_tab(opened().upload(KEY, table(17)), "scene=data&data=own")
    assert dataset(second.do("pick_column", role=0, value=1).state).names[:2] == ("mass", "height")


def test_two_tabs_train_side_by_side():
    first = trained(opened("data=xor"), 3)
    second = trained(other_tab(first, "data=blobs"), 5)
    assert (run_of(trained(first, 4).reload()).epoch, run_of(second.reload()).epoch) == (4, 5)


def test_neither_a_table_nor_a_painting_is_replaced_by_later_points():
    learner = opened().upload(KEY, table(17)).do("clear_points").drag("paint", (0, 0), (2, 2))
    painting = sheet_of(learner)
    learner.set(data="xor").drag("paint", (1, 1))
    assert sorted(s.count for s in learner.work.sheets.values()) == [painting.count, 17, 501]
    assert sheet_of(learner.undo().undo()) == painting


def test_each_table_comes_back_with_its_own_report():
    learner = opened().upload(KEY, table(17), "a.csv").upload(KEY, table(23), "b.csv")
    first = next(key for key, sheet in learner.work.sheets.items() if sheet.count == 17)
    assert 'data-rows="17"' in learner.do("choose_sheet", value=first).html
    assert "b.csv: 23 points" in learner.text


def test_the_oldest_data_set_makes_room_and_undo_brings_it_back():
    learner = opened()
    for rows in range(10, 11 + MAX_SHEETS):
        learner.upload(KEY, table(rows))
    assert "Undo brings it back" in learner.notice
    assert min(sheet.count for sheet in learner.work.sheets.values()) == 11
    assert min(sheet.count for sheet in learner.undo().work.sheets.values()) == 10


def test_the_most_that_can_be_stored_fits_in_one_message():
    learner = opened(
        "hidden=16,16,16,16,16,16&features=x1,x2,x1x1,x2x2,x1x2,sin1,sin2&optimiser=adam"
    )
    for scale in range(1, 6):
        learner.upload(KEY, table(5000, scale))
    for seed in range(MAX_RUNS + 2):
        trained(learner.set(data="spiral", classes=8, points=20, seed=seed), 159)
    assert len(learner.work.runs) == MAX_RUNS
    assert len(json.dumps(learner.stored)) < 0.95 * MAX_MESSAGE_BYTES


@pytest.mark.parametrize("brush", [1, 2])
def test_painting_keeps_the_checkpoints(brush):
    learner = trained(opened("scene=data"), 20).set(brush=brush)
    epochs = [run.epoch for run in checkpoints(learner.state)]
    assert len(epochs) == 21
    for change in (lambda: learner.drag("paint", (5, 5)), learner.undo):
        assert [run.epoch for run in checkpoints(change().state)] == epochs


def test_a_change_during_play_says_so_and_keeps_the_run():
    learner = opened().do("play").tick(6)
    before = run_of(learner)
    assert "Earlier runs" in learner.set(batch=20).notice
    assert run_of(learner.tick(2)).epoch == 2
    assert run_of(learner.undo()) == before


def test_a_slider_dragged_during_play_does_not_push_out_an_edited_run():
    learner = trained(opened(), 6).do("set_number", part="1-1", value=2)
    key, before = learner.settings.run, run_of(learner)
    learner.set(stop_epoch=0).do("play")
    for step in range(1, 3 * MAX_RUNS):
        learner.set(noise=step / 20).tick()
    assert run_of(learner.do("bring_back_run", value=key)) == before


def test_a_link_gives_its_own_run_and_the_old_one_can_be_brought_back():
    first = trained(opened("data=xor&rate=0.03"), 50)
    assert run_of(other_tab(first, "data=xor&rate=0.03")).epoch == 50
    second = other_tab(first, first.link + "&rate=0.001")
    assert run_of(second).epoch == 0
    assert run_of(trained(second, 2)) == run_of(trained(opened("data=xor&rate=0.001"), 2))
    second.do("bring_back_run", value=first.settings.run)
    assert (run_of(second), second.settings.rate) == (run_of(first), 0.03)


def test_a_reload_keeps_a_run_whose_rate_was_changed_and_restart_can_be_undone():
    learner = trained(opened(), 5).set(rate=0.5).reload()
    assert run_of(learner).epoch == 5
    assert run_of(learner.do("restart").reload()).epoch == 0
    assert run_of(learner.undo()).epoch == 5


@pytest.mark.parametrize("link", ["data=hills", "data=spiral&classes=5", "data=xor"])
def test_downloaded_points_load_as_they_were(link):
    learner = opened(link)
    again = opened().upload(KEY, downloaded(learner, "save_points"))
    before, after = dataset(learner.state), dataset(again.state)
    assert (after.names, after.classes, after.box) == (before.names, before.classes, before.box)
    assert np.array_equal(after.x, before.x)
    assert np.array_equal(after.t, before.t)


def test_the_encoding_is_a_menu():
    content = "高,重,类\n1,2,是\n3,4,否\n5,1,是\n".encode("gbk")
    learner = opened().upload(KEY, content).do("pick_encoding", value="cp1252")
    assert "是" not in sheet_of(learner).classes
    assert set(sheet_of(learner.do("pick_encoding", value="gb18030")).classes) == {"是", "否"}


@pytest.mark.parametrize(("seed", "stuck"), [(8, True), (0, False)])
def test_a_stuck_run_is_not_called_solved(seed, stuck):
    text = trained(opened(f"data=xor&hidden=2&rate=0.1&seed={seed}"), 300).text
    assert ("This run is stuck" in text, "nobody has to place" in text) == (stuck, not stuck)


@pytest.mark.parametrize(("scale", "shift"), [(1e-4, 0), (1e-9, 0), (1e-3, 1000), (1, 1.7e9)])
def test_the_scaling_of_a_point_can_be_followed_in_any_units(scale, shift):
    lines = [f"{shift + scale * i / 7!r},{i % 5},{'ab'[i % 2]}" for i in range(30)]
    learner = opened().upload(KEY, "\n".join(["u,v,kind", *lines]).encode()).set(scene="probe")
    learner.do("type_probe", axis=0, value=repr(shift + scale * 7))
    assert "off the map" in learner.text
    written = learner.text.split("u: x₁ = ")[1].split(" v: ")[0]
    digits = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻−", "0123456789--")
    steps, result = written.replace("×10", "e").translate(digits).split(" = ")
    assert eval(steps) == pytest.approx(float(result), abs=0.003)


def test_a_link_that_holds_the_answer_earns_nothing():
    link = "data=xor&hidden=&features=x1,x2"
    assert trained(opened(link + ",x1x2"), 30).solved == set()
    assert trained(opened(link).do("toggle_feature", feature="x1x2").reload(), 30).solved == {
        "feature"
    }
