"""The learner's own points: painted, pasted and uploaded."""

import numpy as np
import pytest

from pages.playground.dataset import dataset
from pages.playground.importing import _files
from pages.playground.render_cache import render_cache
from pages.playground.runs import current_run
from tests.pages.playing import (  # noqa: F401
    course,
    downloaded,
    opened,
    predictor,
    results,
    run_of,
    sheet_of,
    trained,
)

KEY = "table_upload"


def trees(rows=60, header="id,height,mass,age,kind", kinds=("oak", "elm")):
    rng = np.random.default_rng(0)
    lines = [
        f"{i + 1},{rng.normal(20 + 9 * (i % 2), 1):.2f},{rng.normal(4000, 500):.0f},"
        f"{rng.uniform(5, 90):.1f},{kinds[i % 2]}"
        for i in range(rows)
    ]
    return "\n".join([header, *lines]) + "\n"


def uploaded(text, encoding="utf-8"):
    return opened().upload(KEY, text.encode(encoding), "trees.csv")


def points(learner):
    return dataset(learner.state).points


def test_painting_on_a_pattern_keeps_the_network_and_the_split():
    learner = trained(opened("scene=data"), 5)
    run, before = run_of(learner), dataset(learner.state)
    learner.drag("paint", (5.5, -5.5))
    after = dataset(learner.state)
    assert (run_of(learner).parameters, run_of(learner).epoch) == (run.parameters, 5)
    assert np.array_equal(after.points[: before.training], before.points[: before.training])
    assert sheet_of(learner).array[500:, :3].tolist() == [pytest.approx([5.5, -5.5, 1])]
    assert "The link leaves out your points" in learner.text


def test_a_new_class_adds_an_output_to_the_trained_network():
    learner = trained(opened("scene=data&optimiser=adam"), 20)
    before = render_cache(learner.state).network
    after = render_cache(learner.set(brush=2).drag("paint", (5.5, 5.5)).state).network
    assert (after.sizes[-1], run_of(learner).epoch) == (3, 20)
    assert np.array_equal(after.weights[-1][:, :2], before.weights[-1])
    assert np.array_equal(render_cache(learner.undo().state).network.parameters, before.parameters)
    assert results(trained(learner.redo(), 40))[0].accuracy > 0.98


def test_picking_again_loses_neither_the_run_nor_painted_points():
    learner = trained(uploaded(trees()), 5).drag("paint", (25, 4000))
    work, painted = learner.work, sheet_of(learner)
    assert learner.do("pick_task", regression=False).work == work
    assert len(points(learner.do("pick_column", role=1, value=3))) == 60
    assert (sheet_of(learner.undo()), current_run(learner.state).epoch) == (painted, 5)


def test_one_table_never_gets_the_network_of_another():
    learner = trained(uploaded(trees()), 5).upload(KEY, trees(80).encode())
    assert run_of(learner).epoch == 0
    first, second = learner.work.sheets
    assert run_of(trained(learner, 7).do("choose_sheet", value=first)).epoch == 5
    assert run_of(learner.do("choose_sheet", value=second)).epoch == 7


def test_erasing_and_clearing_can_be_undone():
    learner = opened("scene=data").set(brush=-1).drag("paint", (-2, 0), (2, 0))
    assert not ((np.abs(points(learner)) < [2, 0.5]).all(axis=1)).any()
    assert len(points(learner.undo())) == 500
    assert len(points(learner.do("clear_points"))) == 0
    assert "no points to learn from" in learner.do("play").tick().notice
    assert len(points(learner.undo())) == 500


def test_up_to_eight_classes_and_five_thousand_points_are_painted():
    learner = opened("scene=data&data=own").drag("paint", (0, 0))
    assert "all of one class" in learner.text
    for brush in range(8):
        learner.set(brush=brush).drag("paint", (brush - 4, 1))
    assert render_cache(learner.state).network.sizes[-1] == 8
    assert "New class" not in learner.text
    learner = opened("scene=data&points=4990")
    learner.do("paint", phase="start", points=[[-5, 0], [5, 0]])
    assert "limit is 5000 points" in learner.notice
    assert len(points(learner)) == 5000


def test_a_link_to_someone_elses_points_says_why_it_is_empty():
    learner = opened(uploaded(trees()).link)
    assert "A link does not carry" in learner.text
    assert len(points(learner)) == 0


def test_a_table_keeps_its_units_and_is_scaled_by_its_training_rows():
    learner = uploaded(trees() + "61,NA,4000,3,oak\n")
    data = dataset(learner.state)
    assert 'data-rows="61" data-columns="5"' in learner.html
    assert "no value for “height”: 1" in learner.text
    assert data.names == ("height", "mass", "kind")
    assert data.box[2] < data.points[:, 1].min() < 4000 < data.box[3]
    assert data.x[: data.training].mean(axis=0) == pytest.approx([0, 0], abs=1e-6)
    assert np.abs(data.x.mean(axis=0)).max() > 0.01
    assert results(trained(learner, 100))[1].accuracy == 1


def test_columns_are_picked_and_a_bad_pick_keeps_the_points():
    learner = uploaded(trees()).do("pick_column", role=2, value=3)
    assert (dataset(learner.state).names[2], dataset(learner.state).classes) == ("age", ())
    before = sheet_of(learner).rows
    assert "more than 8 classes" in learner.do("pick_task", regression=False).text
    assert "does not hold numbers" in learner.do("pick_column", role=0, value=4).text
    assert sheet_of(learner).rows == before


@pytest.mark.parametrize("encoding", ["gbk", "utf-16", "utf-8-sig"])
def test_chinese_names_reach_the_axes_and_the_legend(encoding):
    learner = uploaded(trees(header="编号,高度,质量,树龄,树种", kinds=("橡树", "榆树")), encoding)
    assert all(word in learner.set(scene="train").text for word in ("高度", "质量", "橡树"))


def test_pasted_cells_are_read_like_a_file():
    pasted = opened("scene=data").do("paste", value=trees().replace(",", "\t"))
    assert sheet_of(pasted).rows == sheet_of(uploaded(trees())).rows


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "empty"),
        (b"\xd0\xcf\x11\xe0", "XLS"),
        (b"a,b,c\n9.9e99,1,x\n2,3,y\n4,1,y\n", "too large"),
    ],
)
def test_a_bad_file_is_explained_and_costs_nothing(content, words):
    learner = trained(uploaded(trees()), 3)
    work = learner.work
    assert words in learner.upload(KEY, content).text
    assert learner.work.runs == work.runs
    assert learner.work.sheets.items() >= work.sheets.items()


def test_a_long_table_is_sampled_and_survives_a_server_restart():
    learner = trained(uploaded(trees(6000)), 1)
    assert "sample of 5000 of the 6000" in learner.text
    _files.pop(sheet_of(learner).source.file)
    again = opened(learner.link, work=learner.stored)
    assert "open it again to choose other columns" in again.text
    assert again.view.summary == learner.view.summary
    assert "Open it again" in again.do("pick_column", role=0, value=3).notice


def test_names_stay_text_on_the_page_and_in_every_export(tmp_path):
    kinds = ("<i>{0}</i>", "=1+'\\")
    learner = trained(uploaded(trees(header="id,<b>$h,@m,age,kind", kinds=kinds)), 50)
    for scene in learner.lesson.scene_by_id:
        html = learner.set(scene=scene).html
        assert "&lt;b&gt;$h" in html
        assert "<i>" not in html
    exported = downloaded(learner, "save_points")
    assert b'"=' not in exported
    assert sheet_of(opened().upload(KEY, exported)).classes == kinds
    data, variables = dataset(learner.state), predictor(learner, tmp_path)
    wanted = [data.classes[k] for score in results(learner) for k in score.answers]
    assert variables["answer"](data.points) == wanted
    assert set(wanted) == set(kinds)


def test_scripts_answer_in_the_units_of_a_table(tmp_path):
    learner = uploaded(trees()).do("pick_column", role=2, value=3)
    trained(learner, 10).set(scene="probe").do("type_probe", axis=0, value="22")
    variables = learner.do("type_probe", axis=1, value="4100").run_script()
    assert variables["losses"][variables["n"] :].mean() == pytest.approx(
        results(learner)[1].loss, rel=1e-4
    )
    shown = float(learner.view.summary.split()[-1].rstrip("."))
    assert predictor(learner, tmp_path)["answer"]([[22, 4100]])[0] == pytest.approx(
        shown, abs=0.001
    )
