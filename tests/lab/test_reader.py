"""From strokes or ink to an answer, and the script that trains the network behind it."""

import numpy as np
import pytest

from neuron_lab.mnist import load_mnist
from neuron_lab.paths import ASSETS
from neuron_lab.reader import read_digit, shipped_network
from nncore.network import accuracy, random_network
from scripts.non_digits import scribble
from scripts.pendigits import parse_unipen, place_on_pad
from scripts.train_reader import SIZES, Examples, train_reader

TURN = np.linspace(0, 2 * np.pi, 40)
DRAWINGS = {
    0: [np.column_stack([0.5 + 0.2 * np.sin(TURN), 0.5 + 0.3 * np.cos(TURN)])],
    1: [np.array([(0.52, 0.2), (0.48, 0.8)])],
    4: [np.array([(0.4, 0.2), (0.3, 0.55), (0.7, 0.55)]), np.array([(0.6, 0.2), (0.58, 0.85)])],
    7: [np.array([(0.3, 0.2), (0.7, 0.2), (0.45, 0.8)])],
}


def test_the_shipped_network_is_small_read_only_and_the_scripts_own():
    assert (ASSETS / "reader.npz").stat().st_size <= 4_000_000
    assert shipped_network().sizes == SIZES
    with pytest.raises(ValueError, match="read-only"):
        shipped_network().weights[0][0, 0] = 1


def test_the_shipped_network_reads_mnist():
    images, labels = load_mnist("test")
    assert accuracy(shipped_network(), images / 255, labels) >= 0.992
    readings = [read_digit(ink=image.reshape(28, 28)) for image in images[:200]]
    np.testing.assert_allclose([r.image.ravel() for r in readings], images[:200] / 255, atol=1e-5)
    assert sum(bool(reading.doubt) for reading in readings) <= 4


@pytest.mark.parametrize("digit", DRAWINGS)
def test_strokes_are_read_at_any_size_and_place(digit):
    rng = np.random.default_rng(digit)
    for _ in range(5):
        reading = read_digit(place_on_pad(DRAWINGS[digit], rng))
        assert (reading.digit, reading.doubt) == (digit, None)


@pytest.mark.parametrize("ink", [None, np.zeros((56, 56), np.uint8)])
def test_a_blank_pad_gives_no_digit(ink):
    reading = read_digit([[]], ink, alter=lambda image: image + 0.5)
    assert (reading.digit, reading.doubt) == (None, None)
    assert np.isfinite(reading.probabilities).all()


def test_what_is_no_digit_is_doubted():
    assert read_digit([[(0.5, 0.5)]]).doubt == "dot"
    assert read_digit([[(0.2, 0.2), (0.2, 0.8)], [(0.6, 0.2), (0.6, 0.8)]]).doubt == "several"
    assert read_digit([[(0.1, 0.5), (0.9, 0.5)]]).doubt == "scribble"
    rng = np.random.default_rng(1)
    assert sum(bool(read_digit(scribble(rng)).doubt) for _ in range(50)) >= 48


def test_level_bars_are_no_best_guess():
    cross = [[(0.2, 0.2), (0.8, 0.8)], [(0.8, 0.2), (0.2, 0.8)], [(0.2, 0.5), (0.8, 0.5)]]
    reading = read_digit([*cross, [(0.2, 0.2), (0.8, 0.2), (0.8, 0.8)]])
    assert reading.probabilities.max() < 0.25
    assert reading.doubt == "scribble"


def test_a_stroke_over_ink_changes_the_answer():
    ink = np.zeros((56, 56), np.uint8)
    for row in range(8, 48):
        ink[row, 38 - row // 3 : 43 - row // 3] = 255
    assert read_digit(ink=ink).digit == 1
    assert read_digit([[(0.25, 0.17), (0.68, 0.17)]], ink).digit == 7


def test_centring_and_alterations_reach_the_input():
    corner = [stroke * 0.3 for stroke in DRAWINGS[7]]
    assert not read_digit(corner, centring=False).image[10:].any()
    reading = read_digit(corner, alter=np.ones_like)
    assert reading.trace.values[0].min() == 1


def test_any_network_of_the_right_shape_can_read():
    rng = np.random.default_rng(0)
    reading = read_digit(DRAWINGS[7], network=random_network((784, 10), rng, output="identity"))
    assert reading.probabilities.sum() == pytest.approx(1)
    assert reading.doubt == "unsure"
    with pytest.raises(ValueError, match="784 inputs"):
        read_digit(DRAWINGS[7], network=random_network((784, 3), rng))


def test_unipen_text_becomes_strokes_with_y_downwards():
    text = """.HIERARCHY DIGIT
.SEGMENT DIGIT 0-1 ? "4"
.COMMENT 4 12 224
.PEN_DOWN
 100 400
 100 250
.PEN_UP
.DT 100
.PEN_DOWN
 250 500
.PEN_UP
"""
    (digit,) = parse_unipen(text)
    assert (digit.label, digit.writer, len(digit.strokes)) == (4, 12, 2)
    np.testing.assert_allclose(np.concatenate(digit.strokes), [[0.2, 0.2], [0.2, 0.5], [0.5, 0]])


def test_training_learns_and_repeats_with_its_seed():
    images, labels = load_mnist("train")
    examples = Examples(images[:2000] / np.float32(255), labels[:2000])
    networks = []
    for _ in range(2):
        rng = np.random.default_rng(0)
        networks.append(random_network((784, 64, 10), rng, dtype=np.float32))
        assert list(train_reader(networks[-1], examples, 4, rng)) == [1, 2, 3, 4]
    np.testing.assert_array_equal(networks[0].parameters, networks[1].parameters)
    assert accuracy(networks[0], *examples) > 0.5
