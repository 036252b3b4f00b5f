"""From the bytes of an upload to ink."""

import pickle
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageFont, ImageOps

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
    picture = read_picture(content)
    reading = read_digit(ink=picture.ink)
    return reading.digit, picture.doubt or reading.doubt


def on_nothing(colour):
    image = Image.new("RGB", SEVEN.size, colour)
    image.putalpha(ImageOps.invert(SEVEN))
    return image


def two_colours():
    image = Image.new("RGBA", SEVEN.size)
    ImageDraw.Draw(image).line([(100, 50), (200, 50)], "black", 8)
    ImageDraw.Draw(image).line([(200, 50), (140, 200)], "navy", 8)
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
    "two colours on nothing": encode(two_colours(), "PNG"),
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
    assert answer(make_picture(None, kind, np.random.default_rng(0))) == (None, "scribble")


@pytest.mark.parametrize("size", [(1, 1), (1, 5000), (5000, 1), (2, 3), (900, 7)])
def test_odd_sizes_are_survived(size):
    assert answer(encode(Image.new("RGB", size, "white"), "PNG")) == (None, "scribble")
    noise = np.random.default_rng(0).integers(256, size=size, dtype=np.uint8)
    assert read_picture(encode(Image.fromarray(noise), "PNG")).ink.shape == (56, 56)


def test_a_faint_blurred_close_up_is_not_taken_for_grain():
    close = Image.fromarray(load_mnist("train").images[7].reshape(28, 28)).crop((4, 4, 25, 26))
    blurred = close.resize((63, 66)).filter(ImageFilter.GaussianBlur(3))
    assert answer(encode(blurred.point(lambda value: 170 - value // 3), "PNG"))[0] == 3


def printed(text, size):
    image, font = Image.new("L", (900, 700), 225), ImageFont.load_default(size)
    ImageDraw.Draw(image).text((450, 350), text, 30, font, "mm", spacing=size // 3)
    return image


def texture(cells, size=(600, 450)):
    colours = np.random.default_rng(cells).integers(256, size=(cells, cells, 3), dtype=np.uint8)
    return Image.fromarray(colours).resize(size, Image.Resampling.BICUBIC)


def silhouette(*boxes):
    image = drawing()
    for box in boxes:
        ImageDraw.Draw(image).ellipse(box, 0)
    return image


LEGS = [(x, 120, x + 12, 220) for x in (75, 100, 170, 195)]
PROSE = "A network learns from examples, and its weights change with each one.\n"
NO_DIGIT = {
    "a dot": silhouette((141, 111, 159, 129)),
    "a horse": silhouette((60, 85, 220, 155), (190, 30, 225, 130), (200, 25, 265, 55), *LEGS),
    "a bust": silhouette((110, 30, 190, 130), (60, 120, 240, 330)),
    "a page": printed(PROSE * 22, 22),
    "a word": printed("Network", 150),
    "ten bars": drawing(*[[(x, 60), (x, 180)] for x in range(40, 270, 24)]),
    "a QR code": ImageOps.expand(texture(25, (25, 25)).convert("1").resize((300, 300)), 40, 255),
    **{f"a texture of {cells}": texture(cells) for cells in (5, 12, 40, 150)},
}


@pytest.mark.parametrize("name", NO_DIGIT)
def test_other_things_give_no_digit(name):
    assert answer(encode(NO_DIGIT[name], "PNG")) == (None, "scribble")


@pytest.mark.parametrize(
    "text", ["17", "11", "2 7 4 1 4 2 7 2", "3            5", "1\n1", "4\n0\n9", "1 2 3\n4 5 6"]
)
def test_rows_columns_and_grids_are_several_digits(text):
    assert answer(encode(printed(text, 120), "PNG")) == (None, "several")


@pytest.mark.parametrize("digit", [0, *range(2, 10)])  # this font's 1 has the upstroke of a 7
def test_a_printed_digit(digit):
    assert answer(encode(printed(str(digit), 400), "JPEG"))[0] == digit


def test_a_sheet_on_a_busy_desk():
    desk = texture(40).point(lambda value: value * 0.7)
    desk.paste(SEVEN.resize((380, 340)), (110, 55))
    assert answer(encode(desk, "JPEG")) == (7, None)


def test_results_and_refusals_can_leave_a_worker_process():
    picture = read_picture(FILES["PNG"])
    np.testing.assert_equal(pickle.loads(pickle.dumps(picture)), picture)
    with pytest.raises(UserError) as refusal:
        read_picture(REFUSED["wide"][0])
    assert "52 megapixels" in str(pickle.loads(pickle.dumps(refusal.value)))


def test_a_phones_108_megapixel_jpeg_opens():
    assert answer(encode(SEVEN.resize((12_000, 9_000), 0), "JPEG")) == (7, None)


def test_stages_are_small_images_with_stable_ids():
    stages = read_picture(FILES["JPEG"]).stages
    assert list(stages) == list(STAGE_TITLES) == ["picture", "flattened", "cleaned", "ink"]
    assert all(s.dtype == np.uint8 and max(s.shape) <= 160 and s.any() for s in stages.values())


def png_claiming(width, height):
    header = b"IHDR" + struct.pack(">II", width, height) + FILES["PNG"][24:29]
    return FILES["PNG"][:12] + header + struct.pack(">I", zlib.crc32(header)) + FILES["PNG"][33:]


def webp_claiming(side):
    content = encode(SEVEN, "WEBP")
    return content[:26] + struct.pack("<HH", side, side) + content[30:]


def progressive_claiming(side):
    content = encode(SEVEN, "JPEG", progressive=True)
    start = content.index(b"\xff\xc2") + 5
    return content[:start] + struct.pack(">HH", side, side) + content[start + 4 :]


REFUSED = {
    "empty": (b"", "not a PNG"),
    "text": (b"x,y\n1,2\n", "not a PNG"),
    "TIFF": (encode(SEVEN, "TIFF"), "not a PNG"),
    "HEIC": (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC"),
    "half a PNG": (FILES["PNG"][: len(FILES["PNG"]) // 2], "damaged"),
    "half a JPEG": (FILES["JPEG"][: len(FILES["JPEG"]) // 2], "damaged"),
    "heavy": (bytes(25 * 2**20 + 1), "25 MB"),
    "wide": (png_claiming(8_000, 7_000), "52 megapixels"),
    "wide WebP": (webp_claiming(10_900), "25 megapixels"),
    "wide progressive JPEG": (progressive_claiming(10_900), "52 megapixels"),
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
