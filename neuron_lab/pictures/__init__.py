"""From an uploaded picture to ink that the digit reader can read. Nothing is kept."""

from typing import NamedTuple

import numpy as np
from PIL import Image, ImageOps

from neuron_lab.lesson.language import N_
from neuron_lab.pictures.bare import is_bare
from neuron_lab.pictures.decoding import decode_picture
from neuron_lab.pictures.likeness import judge_marks
from neuron_lab.pictures.marks import edges_touched, keep_digit, noise_level
from neuron_lab.pictures.morphology import grow
from neuron_lab.pictures.paper import flatten_paper, ink_is_light
from neuron_lab.pictures.pen import INK_SIDE
from neuron_lab.pictures.ruling import remove_ruling
from neuron_lab.reader.doubts import Doubt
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
MIDDLE_SIDE = 250
SMALL_DIGIT = 50  # in working pixels


class Picture(NamedTuple):
    """Bytes throughout. `ink` is (56, 56), light on dark.

    Unless the picture shows one digit, `ink` is all 0 and `doubt` is "scribble" or "several".
    `stages` has the keys of STAGE_TITLES, in order: "picture" is (H, W, 3), the others (H, W).
    """

    stages: dict[str, Array]
    ink: Array
    doubt: Doubt | None


def read_picture(content: bytes) -> Picture:
    """Clean up the bytes of a picture file, or raise UserError."""
    source = decode_picture(content)
    picture = _read(source, bar=1)
    if picture.doubt == "scribble" and min(source.size) > WORKING_SIDES[0] and _on_a_desk(picture):
        # A sheet may lie on a busy desk. But any picture has a middle, so less is forgiven there.
        crop = ImageOps.crop(source, (source.width // 4, source.height // 6))
        crop.thumbnail((MIDDLE_SIDE, MIDDLE_SIDE), Image.Resampling.BOX)
        middle = _read(crop, bar=0.3)
        if not middle.doubt and not edges_touched(grow(middle.stages["cleaned"], 6)):
            return middle._replace(stages=middle.stages | {"picture": picture.stages["picture"]})
    return picture


def _on_a_desk(picture: Picture) -> bool:
    """Whether there is clutter at the edges, and the middle is mostly as smooth as paper."""
    grey = picture.stages["picture"].mean(axis=2)
    down, across = np.array(grey.shape) // 4
    steps = np.abs(np.diff(grey[down : 3 * down + 1, across : 3 * across + 2]))
    cluttered = edges_touched(picture.stages["flattened"] > 50)
    return bool(cluttered and steps.size and np.median(steps) < 2.5)


def _read(source: Image.Image, bar: float) -> Picture:
    pixels = _working_pixels(source)
    light = ink_is_light(pixels)
    flattened, unruled, cleaned = _find_digit(pixels, light)
    view = pixels, unruled, cleaned
    if cleaned.any() and source.width > pixels.shape[2]:
        low, high = ink_box(cleaned)
        size = (high - low).max()
        if size < SMALL_DIGIT:  # look again, closer, where the file has more detail
            box = np.concatenate([low - size, high + size]) * source.width / pixels.shape[2]
            left, top, right, bottom = np.clip(box, 0, source.size * 2).astype(int).tolist()
            close = _working_pixels(source.crop((left, top, right, bottom)))
            closer = close, *_find_digit(close, light)[1:]
            view = closer if closer[2].any() else view
    blank = np.zeros((INK_SIDE, INK_SIDE), np.uint8)
    doubt: Doubt | None
    ink, doubt = judge_marks(*view, bar) if cleaned.any() else (blank, "scribble")
    stages = {
        "picture": _small(np.moveaxis(pixels, 0, -1)),
        "flattened": _small(flattened, brighten=bool(cleaned.any())),
        "cleaned": _small(cleaned, brighten=True),
        "ink": ink,
    }
    return Picture(stages, blank if doubt else ink, doubt)


def _find_digit(pixels: Array, light: bool, tight: bool = False) -> tuple[Array, Array, Array]:
    """The contrast with the paper, the same without ruling, and the digit's marks alone."""
    flattened = flatten_paper(pixels, light, tight)
    unruled = remove_ruling(flattened)
    cleaned = keep_digit(unruled, noise_level(flattened))
    if edges_touched(cleaned) > 2 and not tight:
        # Cropped tightly, so what runs along an edge is part of the digit and not a table.
        return _find_digit(pixels, light, tight=True)
    return flattened, unruled, np.zeros_like(cleaned) if is_bare(flattened, cleaned) else cleaned


def _working_pixels(image: Image.Image) -> Array:
    """(3, H, W) at a size where the clean-up is quick and a line is more than a pixel or two."""
    scale = float(np.clip(max(image.size), *WORKING_SIDES)) / max(image.size)
    width, height = (max(round(side * scale), 2) for side in image.size)
    resample = Image.Resampling.BICUBIC if scale > 1 else Image.Resampling.HAMMING
    resized = image.resize((width, height), resample, reducing_gap=1.2)
    return np.stack([np.asarray(band) for band in resized.split()])


def _small(pixels: Array, brighten: bool = False) -> Array:
    image = Image.fromarray(pixels)
    scale = min(STAGE_SIDE / max(image.size), 1)
    width, height = (max(round(side * scale), 1) for side in image.size)  # a sliver keeps one row
    small = np.asarray(image.resize((width, height), Image.Resampling.BOX))
    return (small * (255 / max(int(small.max()), 1))).astype(np.uint8) if brighten else small
