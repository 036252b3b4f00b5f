import random

import pytest

from neuron_lab.draw.markup import short
from neuron_lab.lesson.typed_numbers import AmbiguousNumber, read_number, read_numbers, write_number
from tests.learner import Learner


@pytest.mark.parametrize(
    "text",
    ["0.5", " .5 ", "0,5", "０．５", "０.５", "0。5", "+5E-1", "1/2", "5×10⁻¹", "5*10^-1", "[0.5]"],
)
def test_every_way_to_write_a_half(text):
    assert read_number(text) == 0.5


@pytest.mark.parametrize(
    ("text", "whole", "value"),
    [
        ("60,000", True, 60000),
        ("60 000", True, 60000),
        ("1,000,000", False, 1e6),
        ("1,000.5", False, 1000.5),
        ("0,125", False, 0.125),
        ("1.250", False, 1.25),
        ("－３", True, -3),
        ("–3", True, -3),
    ],
)
def test_thousands_and_minus_signs(text, whole, value):
    assert read_number(text, whole) == value


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("1,000, 2,000", [1000, 2000]),
        ("1,010, 1,000, 990", [1010, 1000, 990]),
        ("0,5 1,5", [0.5, 1.5]),
        ("0,5; 1,5", [0.5, 1.5]),
        ("[1010, 1000, 990]", [1010, 1000, 990]),
        ("np.array([[1., 2.],\n [3., 4.]])", [1, 2, 3, 4]),
        ("[[1,2],[3,4]]", [1, 2, 3, 4]),
        ("[[1,2], [3,4]]", [1, 2, 3, 4]),
        ("[[1 2] [3 4]]", [1, 2, 3, 4]),
        ("1、2、3", [1, 2, 3]),
        ("（１，２，３）", [1, 2, 3]),
        ("1,-1,0.5", [1, -1, 0.5]),
        ("1010,1000,990", [1010, 1000, 990]),
        ("0.1,0.2, 0.3,", [0.1, 0.2, 0.3]),
        ("1\t-2\t3e-2", [1, -2, 0.03]),
        ("", []),
    ],
)
def test_lists_as_people_type_them(text, values):
    assert read_numbers(text) == values


@pytest.mark.parametrize("text", ["2-4-2", "2 - 4 - 2", "2×4×2", "2→4→2", "(2, 4, 2)"])
def test_layer_sizes(text):
    assert read_numbers(text, whole=True) == [2, 4, 2]


@pytest.mark.parametrize(
    "read",
    [
        lambda: read_number("1,000"),
        lambda: read_number("60.000", whole=True),
        lambda: read_numbers("1,2, 3"),
        lambda: read_numbers("1,000,2,000"),
    ],
)
def test_what_could_mean_two_things_is_refused(read):
    with pytest.raises(AmbiguousNumber):
        read()


@pytest.mark.parametrize(
    "text", ["", "nan", "inf", "1_0", "2²", "1 2", "1/0", "1.2.3", "0x10", "1,2,3"]
)
def test_what_is_no_number_is_refused(text):
    with pytest.raises(ValueError, match=r"number|zero"):
        read_number(text)


def test_whatever_the_page_writes_can_be_typed_back():
    rng = random.Random(0)
    for _ in range(500):
        value = float(f"{rng.uniform(-9, 9):.9f}e{rng.randint(-30, 30)}")
        assert read_number(write_number(value)) == value
        assert read_number(short(value)) == pytest.approx(value, rel=0.0051, abs=0)


def test_messages_give_the_count_the_limits_and_the_doubt():
    learner = Learner("nonlinearity")
    assert "enter 4 numbers from" in learner.set(w1="1, 2").notice
    assert "“1,2” can be read in two ways" in learner.set(w1="1,2, 3, 4").notice
    assert "0 to 3 whole numbers from 1 to 512" in Learner("training").set(hidden="1.5").notice
