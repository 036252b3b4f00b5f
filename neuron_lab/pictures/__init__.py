"""From an uploaded picture to ink that the digit reader can read. Nothing is kept."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from neuron_lab.lesson.language import N_
from neuron_lab.pictures.bare import is_bare
from neuron_lab.pictures.decoding import decode_picture
from neuron_lab.pictures.marks import edges_touched, keep_digit, noise_level
from neuron_lab.pictures.paper import flatten_paper, ink_is_light, is_soft
from neuron_lab.pictures.pen import redraw_ink
from neuron_lab.pictures.ruling import remove_ruling
from nncore.floats import Array
from nncore.preprocessing import ink_box

STAGE_TITLES = {
    "picture": N_("Your picture"),
    "flattened": N_("Paper and shadows removed"),
    "cleaned": N_("Lines and specks dropped"),
    "ink": N_("Cropped and thickened"),
}

STAGE_SIDE = 160
WORKING_SIDES = (140, 400)
SMALL_DIGIT = 50  # in working pixels


class Picture(NamedTuple):
    """Bytes throughout. `ink` is (56, 56), light on dark, and all 0 if no mark was found.

    `stages` has the keys of STAGE_TITLES, in order: "picture" is (H, W, 3), the others (H, W).
    """

    stages: dict[str, Array]
    ink: Array


def read_picture(content: bytes) -> Picture:
    """Clean up the bytes of a picture file, or raise UserError."""
    source = decode_picture(content)
    pixels = _working_pixels(source)
    light = ink_is_light(pixels)
    flattened, cleaned = _find_digit(pixels, light)
    digit = cleaned
    if cleaned.any() and source.width > pixels.shape[2]:
        low, high = ink_box(cleaned)
        size = (high - low).max()
        if size < SMALL_DIGIT:  # look again, closer, where the file has more detail
            box = np.concatenate([low - size, high + size]) * source.width / pixels.shape[2]
            left, top, right, bottom = np.clip(box, 0, source.size * 2).astype(int).tolist()
            closer = _find_digit(_working_pixels(source.crop((left, top, right, bottom))), light)[1]
            digit = closer if closer.any() else cleaned
    ink = redraw_ink(digit)
    stages = {
        "picture": _small(np.moveaxis(pixels, 0, -1)),
        "flattened": _small(flattened, brighten=bool(cleaned.any())),
        "cleaned": _small(cleaned, brighten=True),
        "ink": ink,
    }
    return Picture(stages, ink)


def _find_digit(pixels: Array, light: bool) -> tuple[Array, Array]:
    flattened = flatten_paper(pixels, light)
    cleaned = keep_digit(remove_ruling(flattened), noise_level(flattened))
    if cleaned.any() and is_soft(flattened) and edges_touched(flattened > 0.5 * cleaned.max()):
        return flattened, np.zeros_like(cleaned)  # a narrow shadow across bare paper
    if edges_touched(cleaned) > 2:
        # Cropped tightly, so what runs along an edge is part of the digit and not a table.
        flattened = flatten_paper(pixels, light, tight=True)
        cleaned = keep_digit(remove_ruling(flattened), noise_level(flattened))
    return flattened, np.zeros_like(cleaned) if is_bare(flattened, cleaned) else cleaned


def _working_pixels(image: Image.Image) -> Array:
    """(3, H, W) at a size where the clean-up is quick and a line is more than a pixel or two."""
    scale = float(np.clip(max(image.size), *WORKING_SIDES)) / max(image.size)
    width, height = (max(round(side * scale), 2) for side in image.size)
    resample = Image.Resampling.BICUBIC if scale > 1 else Image.Resampling.HAMMING
    return np.stack([np.asarray(band) for band in image.resize((width, height), resample).split()])


def _small(pixels: Array, brighten: bool = False) -> Array:
    image = Image.fromarray(pixels)
    scale = min(STAGE_SIDE / max(image.size), 1)
    width, height = (max(round(side * scale), 1) for side in image.size)  # a sliver keeps one row
    small = np.asarray(image.resize((width, height), Image.Resampling.BOX))
    return (small * (255 / max(int(small.max()), 1))).astype(np.uint8) if brighten else small
