"""Marks that are not handwriting, beside handwriting that resembles them."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

from neuron_lab.pictures import read_picture
from neuron_lab.reader import read_digit
from scripts.made_pictures import encode


def sheet(*lines, width=4, ink=30, blur=0.6):
    image = Image.new("L", (400, 300), 220)
    for line in lines:
        ImageDraw.Draw(image).line(line, ink, width)
    return image.filter(ImageFilter.GaussianBlur(blur))


def squared(image):
    pixels = np.array(image, float)
    pixels[::30] *= 0.6
    pixels[:, ::30] *= 0.6
    return Image.fromarray(pixels.astype(np.uint8))


CASES = {
    "two specks": (sheet([(200, 150), (203, 150)], [(209, 152), (212, 152)]), None),
    "a distant digit": (sheet([(200, 140), (212, 140), (204, 160)], width=2), 7),
    "a table's grain": (sheet([(150, 284), (230, 286)], [(20, 299), (70, 297)]), None),
    "a digit in the margin": (sheet([(10, 120), (34, 120), (18, 160)]), 7),
    "an arm's shadow": (squared(sheet([(170, -20), (230, 320)], width=60, ink=120, blur=7)), None),
    "a 1 from edge to edge": (sheet([(230, -20), (170, 320)], width=30), 1),
}


@pytest.mark.parametrize("name", CASES)
def test_only_handwriting_gives_a_digit(name):
    image, digit = CASES[name]
    assert read_digit(ink=read_picture(encode(image, "PNG")).ink).digit == digit
