"""From the bytes of an upload to ink."""

import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageOps

from neuron_lab.lesson.language import UserError
from neuron_lab.mnist import load_mnist
from neuron_lab.pictures import STAGE_TITLES, read_picture
from neuron_lab.pictures.marks import label_marks
from neuron_lab.reader import read_digit
from scripts.made_pictures import KINDS, encode, make_picture


def drawing(*lines, size=(300, 240)):
    image = Image.new("L", size, 255)
    for line in lines:
        ImageDraw.Draw(image).line(line, 0, 8)
    return image


SEVEN = drawing([(100, 50), (200, 50), (140, 200)])


def answer(content):
    reading = read_digit(ink=read_picture(content).ink)
    return reading.digit, reading.doubt


def on_nothing(colour):
    image = Image.new("RGB", SEVEN.size, colour)
    image.putalpha(ImageOps.invert(SEVEN))
    return image


def sixteen_bits(low, step):
    return Image.fromarray(np.asarray(SEVEN).astype(np.uint16) * step + low)


FILES = {
    **{name: encode(SEVEN, name) for name in ("PNG", "JPEG", "WEBP", "BMP", "GIF")},
    "light on dark": encode(ImageOps.invert(SEVEN), "PNG"),
    "1 bit": encode(SEVEN.convert("1"), "PNG"),
    "16 bits": encode(sixteen_bits(9000, 200), "PNG"),
    "12 bits in 16": encode(sixteen_bits(300, 14), "PNG"),
    "CMYK": encode(SEVEN.convert("CMYK"), "JPEG"),
    "white on nothing": encode(on_nothing("white"), "PNG"),
    "black on nothing": encode(on_nothing("black"), "WEBP"),
    "grey and alpha": encode(on_nothing("black").convert("LA"), "PNG"),
    "transparent GIF": encode(SEVEN, "GIF", transparency=255),
    "transparent margin": encode(SEVEN.convert("RGBA").crop((-40, -40, 340, 280)), "PNG"),
    "animated": encode(SEVEN, "GIF", save_all=True, append_images=[drawing()]),
    "large palette": encode(SEVEN.resize((3300, 2640), 0).convert("P"), "BMP"),
}


@pytest.mark.parametrize("name", FILES)
def test_every_way_of_saving_a_seven(name):
    assert answer(FILES[name]) == (7, None)


@pytest.mark.parametrize("file_format", ["JPEG", "PNG", "WEBP"])
def test_exif_rotation_is_undone(file_format):
    exif = Image.Exif()
    exif[0x0112] = 6
    sideways = SEVEN.resize((2000, 1600)).transpose(Image.Transpose.ROTATE_90)
    assert answer(encode(sideways, file_format, exif=exif)) == (7, None)


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_photo(kind):
    images, labels = load_mnist("train")
    rng = np.random.default_rng(0)
    for row in (1, 7):
        assert answer(make_picture(images[row], kind, rng))[0] == labels[row]


@pytest.mark.parametrize("kind", ["plain", "shadow", "ruled", "squared", "noisy", "transparent"])
def test_bare_paper_gives_no_digit(kind):
    assert answer(make_picture(None, kind, np.random.default_rng(0))) == (None, None)


@pytest.mark.parametrize("size", [(1, 1), (1, 5000), (5000, 1), (2, 3), (900, 7)])
def test_odd_sizes_are_survived(size):
    assert answer(encode(Image.new("RGB", size, "white"), "PNG")) == (None, None)
    noise = np.random.default_rng(0).integers(256, size=size, dtype=np.uint8)
    assert read_picture(encode(Image.fromarray(noise), "PNG")).ink.shape == (56, 56)


def test_a_faint_blurred_close_up_is_not_taken_for_grain():
    close = Image.fromarray(load_mnist("train").images[7].reshape(28, 28)).crop((4, 4, 25, 26))
    blurred = close.resize((63, 66)).filter(ImageFilter.GaussianBlur(3))
    assert answer(encode(blurred.point(lambda value: 170 - value // 3), "PNG"))[0] == 3


def test_a_dot_and_two_digits_are_doubted():
    dot = drawing()
    ImageDraw.Draw(dot).circle((150, 120), 9, 0)
    assert answer(encode(dot, "PNG"))[1] == "dot"
    number = drawing([(70, 50), (66, 200)], [(130, 50), (230, 50), (170, 200)])
    assert answer(encode(number, "PNG"))[1] == "several"


def test_stages_are_small_images_with_stable_ids():
    stages = read_picture(FILES["JPEG"]).stages
    assert list(stages) == list(STAGE_TITLES) == ["picture", "flattened", "cleaned", "ink"]
    assert all(s.dtype == np.uint8 and max(s.shape) <= 160 and s.any() for s in stages.values())


def png_claiming(width, height):
    header = b"IHDR" + struct.pack(">II", width, height) + FILES["PNG"][24:29]
    return FILES["PNG"][:12] + header + struct.pack(">I", zlib.crc32(header)) + FILES["PNG"][33:]


REFUSED = {
    "empty": (b"", "not a PNG"),
    "text": (b"x,y\n1,2\n", "not a PNG"),
    "TIFF": (encode(SEVEN, "TIFF"), "not a PNG"),
    "HEIC": (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC"),
    "half a PNG": (FILES["PNG"][: len(FILES["PNG"]) // 2], "damaged"),
    "half a JPEG": (FILES["JPEG"][: len(FILES["JPEG"]) // 2], "damaged"),
    "heavy": (bytes(25 * 2**20 + 1), "25 MB"),
    "wide": (png_claiming(11_000, 11_000), "120 megapixels"),
    "vast": (png_claiming(60_000, 60_000), "120 megapixels"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_refusals_give_the_reason(name):
    content, reason = REFUSED[name]
    with pytest.raises(UserError, match=reason):
        read_picture(content)


def test_marks_that_touch_share_a_label():
    mask = np.array([[1, 0, 1, 0, 1], [1, 0, 1, 0, 0], [0, 1, 0, 0, 1]], bool)
    assert label_marks(mask).tolist() == [[1, 0, 1, 0, 2], [1, 0, 1, 0, 0], [0, 1, 0, 0, 3]]
