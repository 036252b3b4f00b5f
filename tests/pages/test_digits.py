"""Lesson 9: the pad, the stages, the look inside, and the learner's own network."""

import re

import numpy as np
import pytest
from PIL import Image, ImageDraw

from neuron_lab.draw.markup import short
from neuron_lab.mnist import load_mnist
from neuron_lab.reader import shipped_network
from neuron_lab.runs.presence import expect
from neuron_lab.runs.run import Checkpoint, Run, Score
from neuron_lab.runs.trainer import RUNS, Training
from nncore.activations import ACTIVATIONS
from nncore.network import forward, random_network
from nncore.preprocessing import centre_of_mass, ink_box
from pages.digits.drawing import pack_ink
from pages.digits.layers import layout
from pages.digits.reading import chance, read_pad
from pages.digits.settings import MAX_STROKE_POINTS, MAX_STROKES
from pages.digits.spoiling import before_and_after
from scripts.made_pictures import encode
from tests.guides.catalogue import steps_of
from tests.guides.test_every_guide import is_right, shown
from tests.learner import Learner

SEVEN = [(0.3, 0.2), (0.7, 0.2), (0.45, 0.8)]
ONE = [(0.52, 0.2), (0.48, 0.8)]
ROW = [[(x, 0.42), (x + 0.1, 0.42), (x + 0.04, 0.58)] for x in (0.1, 0.27, 0.44, 0.61, 0.78)]
WIRE = re.compile(r'class="line wire (pos|neg)" d="M(\S+) (\S+)L(\S+) (\S+)"')
CORNER_SEVEN = [(0.05, 0.05), (0.25, 0.05), (0.12, 0.33)]


def written(*strokes, link="", **device):
    learner = Learner("digits", link, **device)
    for stroke in strokes:
        learner.drag("draw", *stroke)
    return learner


def answer(learner):
    return re.search(r'data-testid="prediction" data-digit="(\d?)"', learner.html)[1]


def photo(*lines):
    image = Image.new("L", (300, 300), 230)
    for line in lines:
        ImageDraw.Draw(image).line([(300 * x, 300 * y) for x, y in line], 20, 6)
    return encode(image, "PNG")


@pytest.mark.parametrize("narrow", [False, True])
def test_it_opens_on_an_example_that_is_not_given_as_an_answer(narrow):
    learner = written(narrow=narrow)
    assert read_pad(learner.state, example=True).digit == 3
    assert "&gt;99%" in "".join(learner.view.picture)
    assert "only an example" in learner.view.summary
    assert answer(learner) == ""
    assert "784 → 512 → 256 → 128 → 10 (567,434 weights and biases)" in learner.text


@pytest.mark.parametrize("scene", ["draw", "pixels"])
def test_an_empty_pad_gives_no_digit_even_after_a_reload(scene):
    learner = written(SEVEN, link=f"scene={scene}").do("clear").reconnect()
    assert "nothing to read" in learner.view.summary
    assert "%" not in "".join(learner.view.picture)


def test_the_answer_and_every_layer_move_while_the_pen_is_down():
    learner = written().do("draw", phase="start", points=[(0.7, 0.2), (0.45, 0.8)])
    assert answer(learner) == "1"
    learner.do("clear").do("draw", phase="start", points=SEVEN[:2])
    before, layers = read_pad(learner.state), learner.view.picture[-1]
    learner.do("draw", phase="move", points=SEVEN[2:])
    assert answer(learner) == "7"
    assert learner.view.picture[-1] != layers
    for old, new in zip(before.trace.values, read_pad(learner.state).trace.values, strict=True):
        assert not np.allclose(old, new)


@pytest.mark.parametrize(
    ("strokes", "words"),
    [
        ([[(0.5, 0.5)]], "a dot"),
        ([[(0.2, 0.2), (0.2, 0.8)], [(0.5, 0.2), (0.9, 0.2), (0.6, 0.8)]], "more than one"),
        ([[(0.2 + 0.6 * (i % 2), 0.1 + 0.1 * i) for i in range(9)]], "not look like a digit"),
    ],
)
def test_what_is_no_digit_gets_no_answer(strokes, words):
    for scene in ("draw", "break"):
        learner = written(*strokes).set(scene=scene)
        assert answer(learner) == ""
        assert words in learner.view.summary


def test_undo_takes_back_a_clear_an_erasure_and_a_stroke():
    learner = written(SEVEN).set(tool="eraser").drag("draw", (0.25, 0.2), (0.6, 0.2))
    assert answer(learner) == "1"
    assert answer(learner.do("clear").reload()) == ""
    assert [answer(learner.undo()) for _ in range(3)] == ["1", "7", ""]
    assert answer(learner.redo()) == "7"
    assert learner.html.count(">Undo<") == 1
    assert ">Undo<" in "".join(learner.view.toolbar)


@pytest.mark.parametrize("wet", [[], [[0.1, 0.1], [0.2, 0.3]]])
def test_a_drawing_stored_by_the_first_release_opens_whole(wet):
    ink = pack_ink(load_mnist("test").images[18])
    stored = {"strokes": [[list(spot) for spot in SEVEN]], "ink": ink, "sample": 18, "begun": True}
    learner = Learner("digits", work=stored | {"wet": wet})
    assert not learner.notice
    assert learner.reload().work.model_dump(mode="json").items() >= stored.items()
    assert learner.work.current_stroke == tuple(map(tuple, wet))
    assert "wet" not in learner.stored


def test_two_tabs_write_on_one_pad():
    first = written(SEVEN[:2])
    second = written(SEVEN[1:], browser=first.browser)
    assert answer(second) == answer(first.reload()) == "7"


def test_the_eraser_cuts_a_fast_stroke_and_rubs_out_a_test_image():
    learner = written(ONE).set(tool="eraser").drag("draw", (0.1, 0.5), (0.9, 0.5))
    upper, lower = learner.work.strokes
    assert upper[-1][1] < 0.45 < 0.55 < lower[0][1]
    learner.do("load_sample", digit=1).set(tool="eraser")
    learner.drag("draw", *[(i % 2, i / 25) for i in range(26)])
    assert (learner.work.ink, learner.work.sample, answer(learner)) == ("", None, "")


def test_a_full_pad_says_so_and_a_long_stroke_is_not_cut_short():
    learner = written(*[[(i / 100, 0.5)] for i in range(MAX_STROKES)], ONE)
    assert len(learner.work.strokes) == MAX_STROKES
    assert "pad is full" in learner.do("draw", phase="start", points=[ONE[0]]).notice
    spiral = [(0.5 + i / 2500 * np.cos(i / 9), 0.5 + i / 2500 * np.sin(i / 9)) for i in range(1000)]
    stroke = written().do("draw", phase="start", points=spiral).work.current_stroke
    assert len(stroke) <= MAX_STROKE_POINTS
    assert stroke[-1] == pytest.approx(spiral[-1], abs=1e-3)


@pytest.mark.parametrize("work", [{"ink": "AAAA"}, {"strokes": [[]]}, {"current_stroke": [[2, 0]]}])
def test_damaged_saved_work_is_reported(work):
    learner = Learner("digits", work=work)
    assert "could not be read" in learner.notice
    assert learner.work.empty


def test_a_test_image_reaches_the_network_unchanged_and_another_click_brings_the_next():
    images, labels = load_mnist("test")
    learner = written()
    for index in np.flatnonzero(labels == 4)[:2]:
        learner.do("load_sample", digit=4)
        assert f"test image {index} of MNIST, labelled 4" in learner.text
        x = read_pad(learner.state).image.ravel()
        np.testing.assert_allclose(x, images[index] / 255, atol=1e-6)


def test_ink_is_made_20_pixels_long_and_balanced_at_14_14():
    learner = written(CORNER_SEVEN, link="scene=pixels")
    image = read_pad(learner.state).image
    low, high = ink_box(image > 0.1)
    assert abs((high - low).max() - 20) <= 1
    assert centre_of_mass(image) == pytest.approx((14, 14), abs=0.05)
    assert "balances at (14.0, 14.0)" in learner.text
    assert (image.min(), image.max()) == (0, 1)


def test_a_pixel_and_its_place_in_the_row_agree():
    learner = written(SEVEN, link="scene=pixels").do("point_at_pixel", x=16.5, y=14.2)
    line = f"x[28 × 14 + 16] = x[408] = {short(read_pad(learner.state).image[14, 16], 2)}"
    assert line in learner.text
    assert line in learner.do("point_along_row", x=783).do("point_along_row", x=408.5).text


@pytest.mark.parametrize("scene", ["draw", "inside"])
@pytest.mark.parametrize(("x", "layer"), [(0.2, 1), (0.55, 2), (0.8, 3)])
def test_a_neurons_written_arithmetic_adds_up_to_its_real_sum(scene, x, layer):
    learner = written(SEVEN).set(scene=scene).do("point_at_neuron", x=x, y=0.4)
    number, text = learner.settings.neuron, learner.text.replace("−", "-")
    assert f"Neuron {number + 1} of layer {layer}" in text
    line = re.sub(r"\[.*?\]", "", re.search(r"a = (.*?\[bias\] = \S+)", text)[1])
    z1, w1, z2, w2, rest, bias, total = map(float, re.findall(r"-?[\d.]+", line))
    assert z1 * w1 + z2 * w2 + rest + bias == pytest.approx(total, abs=0.03)
    assert total == pytest.approx(read_pad(learner.state).trace.sums[layer - 1][number], abs=0.006)
    assert bias == pytest.approx(shipped_network().biases[layer - 1][number], abs=6e-4)


def test_the_votes_for_a_digit_add_up_to_its_sum_but_for_the_biases():
    learner = written(SEVEN).set(scene="inside").do("point_at_digit", digit=7)
    backing, opposing = re.search(r"For: \+(\S+) Against: −(\S+)", learner.text).groups()
    trace, network = read_pad(learner.state).trace, shipped_network()
    from_biases = network.biases[0]
    for z, w, b in zip(trace.values[1:], network.weights[1:], network.biases[1:], strict=False):
        from_biases = (from_biases * (z > 0)) @ w + b
    total = float(backing) - float(opposing) + from_biases[7]
    assert total == pytest.approx(trace.sums[-1][7], abs=0.11)
    script = learner.run_script()
    assert script["saliency"] @ script["x"] == pytest.approx(total - from_biases[7], abs=0.11)


@pytest.mark.parametrize("narrow", [False, True])
@pytest.mark.parametrize("layer", [1, 2, 3, 4])
def test_pointing_draws_the_wires_that_carry_most_into_a_neuron_and_out_of_it(layer, narrow):
    learner = written(SEVEN, narrow=narrow)
    assert not WIRE.findall(learner.html)
    wires = WIRE.findall(learner.set(pointing=True, layer=layer).html)
    trace, network = read_pad(learner.state).trace, shipped_network()
    places, number = layout(network.sizes[1:-1], narrow).places, trace.sums[layer - 1].argmax()
    wanted = []
    for start in range(layer - 1, min(layer + 1, 4)):
        terms = trace.values[start][:, np.newaxis] * network.weights[start]
        other, terms = (start, terms[:, number]) if start < layer else (start + 1, terms[number])
        for i in np.argsort(-np.abs(terms))[:6]:
            ends = (f"{value:.1f}" for value in (*places[layer][number], *places[other][i]))
            wanted.append(("pos" if terms[i] > 0 else "neg", *ends))
    assert wires == wanted


def test_a_silent_neuron_has_wires_coming_in_and_none_going_out():
    learner = written(SEVEN)
    silent = int(read_pad(learner.state).trace.values[2].argmin())
    assert len(WIRE.findall(learner.set(pointing=True, layer=2, neuron=silent).html)) == 6


@pytest.mark.parametrize("narrow", [False, True])
@pytest.mark.parametrize("pad", ["cleared", "dot", "eight", "scribble", "sample"])
def test_the_guide_works_whatever_is_on_the_pad_and_leaves_it_there(pad, narrow):
    turn = np.linspace(0, 2 * np.pi, 30)
    strokes = {
        "dot": [[(0.5, 0.5)]],
        "eight": [list(zip(0.5 + 0.15 * np.sin(2 * turn), 0.5 + 0.3 * np.cos(turn), strict=True))],
        "scribble": ROW,
    }
    learner = written(*strokes.get(pad, ()), link="guide=1", narrow=narrow)
    if pad not in strokes:
        learner.do("clear") if pad == "cleared" else learner.do("load_sample", digit=1)
    work = learner.work
    for number, step in enumerate(steps_of("digits"), start=1):
        learner.do("go_to_step", step=number).assert_sound()
        assert not is_right(learner), number
        if step.question and step.question.kind != "calculate":
            assert is_right(shown(learner)), number
        if number in (9, 10):
            assert answer(learner) == {9: "2", 10: "3"}[number]
    assert learner.reload().work == work


def test_a_term_beyond_the_end_of_the_sum_is_not_passed_off_as_the_last():
    learner = written(link="scene=inside")
    assert "Term 128 of 128" in learner.set(term=128).text
    assert "This sum ends at term 128" in learner.set(term=129).text


@pytest.mark.parametrize("centring", [False, True])
@pytest.mark.parametrize("stroke", [SEVEN, CORNER_SEVEN])
def test_break_it_starts_from_the_same_reading(stroke, centring):
    learner = written(stroke).set(centring=centring)
    y, digit = read_pad(learner.state).probabilities, answer(learner)
    assert answer(learner.set(scene="break")) == digit
    np.testing.assert_allclose(before_and_after(learner.state)[2].probabilities, y, atol=1e-6)
    assert learner.run_script()["probability"] == pytest.approx(y.max(), abs=1e-5)
    assert ("Centring is off" in learner.text) != centring


@pytest.mark.parametrize(
    ("name", "knob"), [("turn", "rotate"), ("right", "shift"), ("down", "shift")]
)
def test_a_lock_holds_its_own_knob_alone(name, knob):
    page = written(link=f"scene=break&lock={name}").html
    assert re.findall(r"""drag='\["(\w+)",{}]' data-locked""", page) == [knob]


def test_a_locked_tool_or_scene_does_not_stop_clear_or_a_photo():
    learner = written(link="scene=inside&tool=eraser&lock=scene,tool,pointing").do("clear")
    assert not learner.upload("digit_upload", photo(SEVEN)).notice
    assert answer(learner) == "7"


def test_centring_undoes_a_shift_but_not_a_turn():
    learner = written(SEVEN).set(scene="break", right=1, turn=10)
    assert "still reads 7" in learner.view.summary
    assert "Broken: 7" in learner.set(turn=0).drag("shift", (-6, -5)).view.summary
    assert "still reads 7" in learner.set(recentre=True, down=-3).view.summary
    assert "Broken: 7" in learner.set(right=0, down=0).drag("rotate", (0, 6)).view.summary


def test_centring_takes_noise_for_ink():
    learner = written(SEVEN).set(scene="break", right=5, noise=0.2, recentre=True)
    before, _spoiled, after = before_and_after(learner.state)
    assert (after.image > 0.5).sum() < 0.7 * (before.image > 0.5).sum()


def test_ink_worn_away_gives_no_digit():
    hairline = pack_ink(255 * np.eye(28, dtype=np.uint8)[[14] * 28])
    learner = Learner("digits", "scene=break&thicken=-1", work={"ink": hairline})
    assert "No ink is left" in learner.view.summary
    assert answer(learner) == ""


def test_a_photo_shows_its_stages_and_undo_brings_the_drawing_back():
    learner = written(ONE).set(scene="break").upload("digit_upload", photo(SEVEN))
    assert answer(learner) == "7"
    assert learner.html.count("<figure>") == 4
    assert answer(learner.undo()) == "1"
    assert "<figure>" not in learner.html


@pytest.mark.parametrize("scene", ["draw", "pixels"])
@pytest.mark.parametrize(
    ("lines", "words"), [([], "This does not look like a digit"), (ROW, "More than one digit")]
)
def test_a_photo_without_one_digit_says_so_on_the_pad_even_after_a_reload(lines, words, scene):
    learner = written(ONE, link=f"scene={scene}", narrow=True).upload("digit_upload", photo(*lines))
    assert learner.html.count("<figure>") == 4
    for tab in (learner, Learner("digits", learner.link, browser=learner.browser)):
        assert words in tab.view.picture[0]
        assert words.lower() in tab.view.summary.lower()
        assert not re.search(r'best guess|data-digit="\d', tab.html)
    assert words not in learner.do("clear").text
    assert words in learner.undo().text
    assert words not in learner.drag("draw", *SEVEN).text
    assert learner.undo().undo().work.strokes == (tuple(ONE),)


@pytest.mark.parametrize("scene", ["draw", "break"])
def test_ten_equal_bars_give_no_best_guess(scene, monkeypatch):
    level = random_network((784, 10), np.random.default_rng(0))
    level.weights[0][:] = 0
    monkeypatch.setattr("pages.digits.reading.shipped_network", lambda: level)
    learner = written(SEVEN).set(scene=scene)
    assert answer(learner) == ""
    assert learner.view.summary == "The network is not sure about this one."


@pytest.mark.parametrize(
    ("content", "reason"),
    [(b"hello", "not a PNG"), (photo(SEVEN)[:200], "damaged"), (b"\0\0\0\x18ftypheic", "HEIC")],
    ids=["text", "cut", "heic"],
)
def test_a_refused_file_leaves_the_drawing(content, reason):
    learner = written(ONE).upload("digit_upload", content, "<b>.png")
    assert reason in learner.notice
    assert answer(learner) == "1"


@pytest.mark.parametrize("hidden", [(), (1,), (20, 7), (512, 512, 512)])
def test_the_learners_own_network_reads_at_each_saved_point(hidden):
    rng, token = np.random.default_rng(0), "d1" * 16
    networks = [random_network((784, *hidden, 10), rng, "tanh", dtype=np.float32) for _ in range(3)]
    points = (Checkpoint(Score(k, 1, 0.5, 1, 0.5), n.parameters) for k, n in enumerate(networks))
    expect(token)
    RUNS.put(token, Training(Run(networks[-1], checkpoints=tuple(points))), "own")
    learner = written(SEVEN, link="network=own", token=token)
    for point, network in enumerate(networks):
        reading = read_pad(learner.do("scrub", x=point).state)
        expected = forward(network, reading.image.ravel()).sums[-1]
        np.testing.assert_allclose(reading.trace.sums[-1], expected, atol=0.01)
    history = learner.view.controls[-2]
    assert learner.do("draw", phase="start", points=ONE).view.controls[-2] == history
    assert learner.do("draw", phase="end", points=[]).view.controls[-2] != history
    learner.undo()
    for scene in ("pixels", "break", "inside"):
        learner.set(scene=scene).do("point_at_neuron", x=99, y=99).assert_sound()
    assert "no network of yours" in written(link="network=own", token="d2" * 16).text
    RUNS.pop(token)
    assert answer(learner.set(scene="draw")) == "7"
    assert learner.do("go_training").reply["go"][0] == "training"


@pytest.mark.parametrize(
    "settings", [{}, {"centring": False}, {"scene": "break", "turn": 40, "noise": 0.2, "right": 2}]
)
def test_the_script_gives_the_pages_probabilities(settings):
    learner = written().do("load_sample", digit=4).drag("draw", *ONE).set(**settings)
    seen = before_and_after(learner.state)[2] if "turn" in settings else read_pad(learner.state)
    script, wanted = learner.run_script(), (seen.digit, seen.probabilities.max())
    assert (script["digit"], script["probability"]) == pytest.approx(wanted, abs=1e-5)


@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_the_script_and_the_listing_read_with_any_activation(activation, monkeypatch):
    network = random_network((784, 20, 10), np.random.default_rng(0), activation)
    monkeypatch.setattr("pages.digits.reading.shipped_network", lambda: network)
    learner = written(SEVEN)
    y, call = read_pad(learner.state).probabilities.max(), learner.view.code
    assert learner.run_script()["probability"] == pytest.approx(y, abs=1e-5)
    assert call.function(*call.arguments)[1] == pytest.approx(y, abs=1e-5)


@pytest.mark.parametrize("scene", ["draw", "pixels", "inside", "break"])
def test_the_script_prints_the_scenes_main_numbers(scene, capsys):
    learner = written(SEVEN, link="layer=1&turn=25").set(scene=scene)
    learner.run_script()
    printed = capsys.readouterr().out
    digit, y = re.search(r"is (\d) with probability (\S+)", printed).groups()
    words = f"{digit}, with probability {chance(float(y))}"
    if scene == "inside":
        words = "has the sum " + short(float(re.search(r"has the sum (\S+)", printed)[1]), 2)
    assert words in learner.text
    if scene == "pixels":
        x = re.search(r"x\[408\] = (\S+)", printed)[1]
        assert f"x[408] = {short(float(x), 2)}" in learner.text


def test_every_3_on_offer_is_read_as_3_and_one_that_is_read_as_8_earns_nothing():
    learner = written()
    assert [answer(learner.do("load_sample", digit=3)) for _ in range(30)] == ["3"] * 30
    stored = {"ink": pack_ink(load_mnist("test").images[18]), "sample": 18}
    learner = written([(0.5, 0.5)], work=stored)
    assert (answer(learner), learner.solved) == ("8", set())


def test_a_turn_given_by_a_link_earns_nothing():
    learner = written(link="scene=break&turn=180").do("load_sample", digit=6)
    assert (answer(learner), learner.solved) == ("9", set())


def test_a_3_becomes_an_8():
    learner = written().do("load_sample", digit=3)
    assert not learner.solved
    learner.drag("draw", (0.3, 0.25), (0.3, 0.4), (0.5, 0.5), (0.3, 0.6), (0.3, 0.75), (0.5, 0.82))
    assert learner.solved == {"eight"}


def test_a_digit_in_a_corner_needs_centring():
    assert not written(SEVEN, link="scene=pixels&centring=0").solved
    learner = written(CORNER_SEVEN, link="scene=pixels")
    assert not learner.solved
    assert learner.set(centring=False).solved == {"corner"}


def test_the_most_excited_neuron_can_be_pointed_at():
    learner = written(link="scene=inside")
    z = read_pad(learner.state, example=True).trace.values[1]
    box = (drawn := layout((512, 256, 128), False)).hidden
    for neuron, solved in [(z.argmin(), set()), (z.argmax(), {"strongest"})]:
        x, y = (drawn.places[1][neuron] - (box.left, box.top)) / (box.width, box.height)
        assert learner.do("point_at_neuron", x=x, y=y).solved == solved
        assert learner.settings.neuron == neuron


def test_a_6_on_its_head_is_a_confident_9():
    learner = written(link="scene=break").do("load_sample", digit=6).drag("rotate", (0, 6))
    assert (answer(learner), learner.solved) == ("9", {"fooled"})


def test_a_pad_with_nothing_to_say_says_nothing_in_chinese():
    assert 'halo result" x="160.0" y="56.0"></text>' in written(link="lang=zh").view.picture[0]
