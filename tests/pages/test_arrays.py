import numpy as np
import pytest
from numpy.testing import assert_allclose

from pages.arrays.grids import cell_text
from pages.arrays.plots import program
from pages.arrays.primer import call
from pages.arrays.settings import FUNCTIONS, OPTIONAL_LINES, SIDE, edit_cell, load_shapes, paint
from tests.learner import Learner


def opened(link=""):
    return Learner("arrays", link)


def type_in(learner, array, rows):
    for (i, j), value in np.ndenumerate(np.atleast_2d(rows)):
        learner.do(edit_cell, array=array, index=SIDE * i + j, value=str(value))
    return learner


def point_at(learner, i, j):
    return learner.set(cell=SIDE * i + j)


def lit_fields(learner):
    fields = [field.partition(">")[0] for field in learner.html.split("<input ")]
    return [f.split('aria-label="')[1].split('"')[0] for f in fields if 'class="entry lit' in f]


def test_it_opens_on_the_textbook_product():
    learner = opened()
    assert "19 22 43 50 C (2, 2)" in learner.text
    assert "C[0, 0] = 1 × 5 + 2 × 7 = 19" in learner.text


def test_the_primer_is_the_first_tab_but_a_link_without_a_scene_opens_the_product():
    learner = opened("a_rows=3")
    assert (learner.settings.scene, learner.settings.a_rows) == ("product", 3)
    assert learner.text.index("NumPy") < learner.text.index("Product")
    assert learner.do("turn", by=-1).do("turn", by=-1).settings.scene == "numpy"
    assert opened("scene=gone&a_rows=3").settings.scene == "product"


def test_pointing_at_a_cell_lights_its_row_its_column_and_its_sum():
    learner = point_at(opened(), 1, 0)
    assert lit_fields(learner) == ["B[0, 0]", "B[1, 0]", "A[1, 0]", "A[1, 1]"]
    assert "C[1, 0] = 3 × 5 + 4 × 7 = 43" in learner.text
    assert "15 = 28 added up 43" in learner.text


def test_the_outer_sizes_give_the_shape():
    learner = opened().do(load_shapes, index=1)
    assert "(3, 2 ) · ( 2 , 4) → (3, 4)" in learner.text
    assert learner.run_script()["result"].shape == (3, 4)


def test_shapes_that_clash_show_both_sizes(capsys):
    learner = opened().do(load_shapes, index=2)
    assert "3 ≠ 2" in learner.text
    assert "a row of A has length 3, but a column of B has length 2" in learner.view.summary
    learner.run_script()
    assert "3 (dim 1) != 2 (dim 0)" in capsys.readouterr().out


def test_shrinking_a_matrix_loses_nothing():
    learner = type_in(opened(), "a", [[1, 2], [3, -9]]).set(a_rows=1).set(a_rows=2)
    assert learner.settings.array("a").tolist() == [[1, 2], [3, -9]]


@pytest.mark.parametrize("typed", ["two", "", "1, 2", "nan", "inf", "101", "<b>1</b>"])
def test_text_in_a_cell_is_explained_and_the_work_stays(typed):
    learner = type_in(opened(), "a", [[7]]).do(edit_cell, array="a", index=0, value=typed)
    assert f"one number from −100 to 100, so “{typed}” was not entered" in learner.notice
    assert "<b>" not in learner.html
    assert learner.settings.array("a").tolist() == [[7, 2], [3, 4]]


def test_a_locked_matrix_cannot_be_typed_in():
    learner = type_in(opened("lock=a"), "a", [[7]])
    assert learner.settings.a[0] == 1


def test_sums_agree_with_pencil_and_paper():
    learner = type_in(type_in(opened(), "a", [[3, -1]]), "b", [[0.1], [0.3]])
    assert "3 × 0.1 + (−1) × 0.3 = 0 " in learner.text


@pytest.mark.parametrize(
    ("value", "text"),
    [(0.1234, "0.1234"), (-1358.8055, "−1358.8"), (40000, "40000"), (2.69e43, "3×10⁴³")],
)
def test_a_long_number_is_rounded_to_fit_its_cell(value, text):
    assert cell_text(value) == text


def test_a_vector_times_a_matrix_is_a_layer():
    learner = point_at(opened("scene=layer"), 0, 1)
    assert "(2,) · (2, 3) → (3,)" in learner.text
    assert "a₂ = w₂₁x₁ + w₂₂x₂ = 1 × 3 + 2 × 4 = 11" in learner.text
    assert lit_fields(learner) == ["W[0, 1]", "W[1, 1]", "x[0]", "x[1]"]
    script = learner.run_script()
    assert script["result"].tolist() == (script["W"].T @ script["x"]).tolist() == [5, 11, 17]


@pytest.mark.parametrize(
    ("link", "shapes", "words", "top_row"),
    [
        ("", "(4, 3) + (3,) → (4, 3)", "dashed cells", [15, 31, 47]),
        ("biases=one", "(4, 3) + (1,) → (4, 3)", "dashed cells", [15, 21, 27]),
        ("examples=1", "(1, 3) + (3,) → (1, 3)", "no copies", [15, 31, 47]),
        ("neurons=1&biases=extra", "(4, 1) + (2,) → (4, 2)", "A trap", [15, 25]),
    ],
)
def test_the_bias_is_broadcast_as_numpy_does_it(link, shapes, words, top_row):
    learner = point_at(opened(f"scene=broadcast&{link}"), 0, 3)
    assert shapes in learner.text
    assert words in learner.view.summary
    assert learner.view.working[0].striptags().endswith(f"= {top_row[-1]}")
    assert learner.run_script()["result"][0].tolist() == top_row


def test_a_bias_that_is_too_long_shows_both_sizes():
    learner = opened("scene=broadcast&biases=extra")
    assert "3 ≠ 4" in learner.text
    assert "result" not in learner.run_script()


@pytest.mark.parametrize(
    ("link", "printed", "working"),
    [
        ("function=array", "[[1 5 2] [4 3 6]]", "M[0, 0] = 1"),
        ("function=arange", "[0. 0.5 1. 1.5 2. 2.5]", "0 + 5 × 0.5 = 2.5"),
        ("function=shape", "(2, 3)", "rows = 2"),
        ("function=dot", "[ 5 16]", "1 × 1 + 5 × 0 + 2 × 2 = 5"),
        ("function=exp", "[[ 2.71828183", "exp(1) = 2.7183"),
        ("function=sum&axis=0", "[5 8 8]", "1 + 4 = 5"),
        ("function=sum&axis=1", "[ 8 13]", "1 + 5 + 2 = 8"),
        ("function=sum&axis=all", "21", "1 + 5 + 2 + 4 + 3 + 6 = 21"),
        ("function=max&axis=1", "[5 6]", "max(1, 5, 2) = 5"),
        ("function=argmax&axis=0", "[1 0 1]", "argmax(1, 4) = 1"),
        ("function=argmax&axis=all", "5", "argmax(1, 5, 2, 4, 3, 6) = 5"),
    ],
)
def test_the_primer_shows_what_numpy_prints_and_why(link, printed, working):
    text = opened(f"scene=numpy&{link}").text
    assert f") {printed}" in text
    assert working in text


@pytest.mark.parametrize("function", FUNCTIONS)
def test_the_primer_script_gives_the_result_on_the_page(function):
    learner = type_in(opened(f"scene=numpy&function={function}&axis=1"), "m", [[0.25, -3]])
    assert_allclose(learner.run_script()["result"], call(learner.settings).result)


def test_the_first_of_equals_wins_argmax():
    learner = type_in(opened("scene=numpy&function=argmax&axis=1"), "m", [[1, 7, 7]])
    assert "argmax(1, 7, 7) = 1" in learner.text


def test_a_tiny_exponential_is_not_shown_as_zero():
    learner = type_in(opened("scene=numpy&function=exp"), "m", [[-100]])
    assert "exp(−100) = 3.72×10⁻⁴⁴" in learner.text


@pytest.mark.parametrize(
    ("span", "words"),
    [
        ("0,3,0", "would never reach stop"),
        ("0,100,1e-320", "Only 12 steps fit"),
        ("3,0,1", "The array is empty"),
        ("0,3,-1e-320", "The array is empty"),
        ("3,0,-1", "[3 2 1]"),
        ("1,1.3,0.1", "stop got in after all"),
    ],
)
def test_awkward_counts_are_explained(span, words):
    assert words in opened(f"scene=numpy&function=arange&span={span}").text


def test_the_two_programs_use_every_function_of_the_primer():
    lines = [program(opened(f"plot={plot}").settings).values() for plot in ("curves", "image")]
    called = {line.split("plt.")[-1].split("(")[0] for plot in lines for line in plot}
    assert called >= {"plot", "xlabel", "ylabel", "title", "legend", "imread", "imshow", "show"}


@pytest.mark.parametrize("name", OPTIONAL_LINES)
def test_a_line_that_is_switched_off_leaves_the_sketch_and_becomes_a_comment(name):
    learner = opened("scene=plots&step=0.5")
    sketch, line = learner.view.picture[1], program(learner.settings)[name]
    learner.set(off=name)
    assert len(learner.view.picture[1]) < len(sketch)
    assert f"# {line}" in learner.lesson.script(learner.state).body
    assert len(learner.run_script()["x"]) == 12


def test_imread_gives_back_the_picture_that_was_drawn():
    learner = opened("scene=plots&plot=image").drag(paint, (0, 6), (1, 6)).drag(paint, (1, 1))
    image = learner.run_script()["image"]
    assert image.tolist() == learner.settings.image.tolist()
    assert image[[6, 6, 1, 1], [0, 1, 1, 2]].tolist() == [1, 1, 0, 1]
    assert " ".join(str(int(value)) for value in image.ravel()) in learner.text


def test_every_challenge_can_be_solved_and_no_example_does_it():
    learner = opened()
    for index in (1, 2, 0):
        learner.do(load_shapes, index=index)
    assert not learner.solved
    assert type_in(learner, "b", [[0, 1], [1, 0]]).solved == {"swap"}
    learner.set(a_rows=4, b_columns=1)
    type_in(learner.set(scene="broadcast"), "bias", [-5, -11, -17])
    type_in(learner.set(scene="numpy", function="argmax", axis="1"), "m", [[1, 5, 9], [8, 3, 6]])
    assert learner.solved == {"swap", "shape", "cancel", "argmax"}


def test_tiny_products_and_close_numbers_keep_their_figures():
    learner = type_in(type_in(opened(), "a", [[1e-7, 0]]), "b", [[3e-7]])
    assert "give 3×10⁻¹⁴" in learner.view.summary
    learner = type_in(opened("scene=numpy&function=argmax&axis=1"), "m", [[7.00001, 7.00002]])
    assert "argmax(7.00001, 7.00002, 2) = 1" in learner.text


def test_a_link_that_holds_the_answer_earns_nothing():
    ready = type_in(opened("b_rows=3"), "b", [[0, 1], [1, 0]]).link
    assert not opened(ready).set(b_rows=2).solved


def test_a_hidden_matrix_is_shown_but_has_no_fields():
    learner = opened("hide=a")
    assert "1 2 3 4 A (2, 2)" in learner.text
    assert {args["array"] for *_kind, args in learner.gestures if "array" in args} == {"b"}
