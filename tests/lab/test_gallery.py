import numpy as np
import pytest

from neuron_lab.draw.gallery import Gallery
from neuron_lab.draw.plane import Plane
from neuron_lab.draw.powers import power_axis

GALLERY = Gallery(10, 20, columns=4, rows=3, side=50, gap=10)


@pytest.mark.parametrize(("x", "y", "place"), [(1.5, 2.5, 9), (-3, -3, 0), (4, 3, 11), (99, 0, 3)])
def test_a_pointer_finds_the_nearest_place(x, y, place):
    assert GALLERY.place_at(x, y) == place


def test_places_run_row_by_row_with_room_for_captions():
    assert GALLERY.corner(6) == (110, 80)


@pytest.mark.parametrize(("count", "strips"), [(0, 0), (4, 1), (5, 2)])
def test_each_row_is_one_image(count, strips):
    assert GALLERY.digits(np.zeros((count, 784), np.uint8)).count("<image") == strips


def test_a_power_axis_writes_its_numbers_out():
    axes = power_axis(Plane(0, 0, 300, 100, (0, 3), (0, 1)), "N", "s", {0.5: "half"})
    assert all(f">{words}<" in axes for words in ["1", "10", "100", "1,000", "half", "N", "s"])
