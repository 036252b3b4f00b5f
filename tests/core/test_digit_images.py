"""Centring, strokes, distortion and alterations."""

import numpy as np
import pytest

from nncore.augment import add_pixel_noise, distort, rotate_image, shift_image, thicken_image
from nncore.preprocessing import (
    MNIST_PEN,
    TRAIL_DOTS,
    centre_digit,
    centre_drawing,
    centre_of_mass,
    ink_box,
    pen_trail,
    shrink_drawing,
)

SEVEN = np.array([[0.0, 0.0], [0.7, 0.0], [0.25, 1.0]])
IMAGE = centre_drawing(pen_trail([SEVEN]))


@pytest.mark.parametrize("shape", [(10, 3), (3, 10), (200, 131), (1, 1)])
def test_ink_of_any_shape_gets_mnists_frame(shape):
    image = centre_digit(np.pad(np.ones(shape), ((5, 40), (17, 0))))
    assert image.shape == (28, 28)
    assert image.sum() == pytest.approx(400 * min(shape) / max(shape), rel=1e-4)
    assert centre_of_mass(image) == pytest.approx([14, 14], abs=0.501)


def test_a_centred_digit_stays_as_it_is():
    image = np.zeros((28, 28))
    image[4:24, 13:16] = 1
    image[23, 16] = 0.5
    np.testing.assert_allclose(centre_digit(image), image, atol=1e-6)


@pytest.mark.parametrize("strokes", [[], [[]], [[], []]])
def test_nothing_drawn_is_a_blank_image(strokes):
    assert not centre_drawing(pen_trail(strokes)).any()
    assert not shrink_drawing(pen_trail(strokes)).any()


@pytest.mark.parametrize(("size", "corner"), [(0.1, 0.8), (0.3, 0.05), (0.9, 0.05)])
def test_size_and_place_matter_only_without_centring(size, corner):
    trail = pen_trail([(SEVEN * size + corner).tolist()])
    np.testing.assert_allclose(centre_drawing(trail), IMAGE, atol=1e-3)
    assert centre_of_mass(shrink_drawing(trail)) + 0.5 == pytest.approx(
        28 * trail.mean(axis=0), abs=0.7
    )


def test_strokes_get_mnists_size_centre_and_pen():
    low, high = ink_box(IMAGE > 0.3)
    assert (high - low).max() in (19, 20)  # its soft edge is the rest
    assert centre_of_mass(IMAGE) == pytest.approx([14, 14], abs=0.1)
    upright = centre_drawing(pen_trail([[(0.5, 0.1), (0.5, 0.9)]]))
    assert upright[14].sum() == pytest.approx(MNIST_PEN, abs=0.1)


def test_the_pen_leaves_no_ink_between_strokes_and_a_tap_leaves_a_dot():
    image = shrink_drawing(pen_trail([[(0.1, 0.1), (0.1, 0.9)], [(0.9, 0.9)]]))
    assert not image[:, 6:22].any()
    assert image[25, 25] > 0.5


def test_work_is_bounded_however_much_is_drawn():
    points = np.random.default_rng(0).random((5000, 2))
    for strokes in ([points], list(points[:, np.newaxis]), [np.zeros((5000, 2))]):
        assert 0 < len(pen_trail(strokes)) <= TRAIL_DOTS


def test_strokes_join_the_ink_under_them():
    ink = np.zeros((56, 56))
    ink[10:15, 15:40] = 1
    trail = pen_trail([[(0.7, 0.22), (0.4, 0.85)]])
    together = shrink_drawing(trail, ink)
    assert together[6, 9] == 1 and together[23, 11] > 0.5
    assert centre_of_mass(centre_drawing(trail, ink)) == pytest.approx([14, 14], abs=0.1)


def test_distortion_is_seeded_mild_and_different_for_each_row():
    batch = np.tile(IMAGE.ravel(), (50, 1))
    bent = distort(batch, np.random.default_rng(0))
    assert bent.dtype == np.float32 and bent.min() >= 0 and bent.max() <= 1
    assert len(np.unique(bent, axis=0)) == 50
    assert bent.sum() == pytest.approx(batch.sum(), rel=0.15)
    np.testing.assert_array_equal(bent, distort(batch, np.random.default_rng(0)))
    np.testing.assert_allclose(distort(batch, np.random.default_rng(0), 0), batch, atol=1e-6)


def test_alterations_by_nothing_change_nothing():
    noisy = add_pixel_noise(IMAGE, 0, np.random.default_rng(0))
    for same in (shift_image(IMAGE, 0, 0), rotate_image(IMAGE, 0), thicken_image(IMAGE, 0), noisy):
        np.testing.assert_allclose(same, IMAGE, atol=1e-6)


def test_alterations_go_the_way_they_say():
    dot = np.zeros((28, 28), np.float32)
    dot[9, 14] = 1
    assert shift_image(dot, 3, -2)[7, 17] == 1
    assert not shift_image(dot, 28, 0).any()
    assert rotate_image(dot, 90)[14, 19] == pytest.approx(1)
    assert thicken_image(dot, 1).sum() == 5
    assert thicken_image(dot, 0.5).sum() == 3
    np.testing.assert_array_equal(thicken_image(thicken_image(dot, 1), -1), dot)
    noisy = add_pixel_noise(dot, 5, np.random.default_rng(0))
    assert (noisy.min(), noisy.max()) == (0, 1)


@pytest.mark.parametrize("count", [0, 1, 20, 47])
def test_no_distortion_leaves_every_image_of_a_batch_in_its_place(count):
    rng = np.random.default_rng(0)
    images = rng.random((count, 784), np.float32)
    np.testing.assert_allclose(distort(images, rng, strength=0), images, atol=1e-6)
