"""Pictures of digits as people might take them, made up for tests and for choosing settings."""

import io
from typing import Any

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from nncore.floats import Array

KINDS = (
    "plain", "shadow", "ruled", "squared", "faint", "coloured", "table", "specks", "noisy",
    "chalk", "transparent", "tight", "tiny", "distant", "mixed",
)  # fmt: skip
PHOTO_FLAWS = ("shadow", "ruled", "squared", "faint", "coloured", "table", "specks", "noisy")
INKS = ((20, 40, 160), (200, 30, 30), (20, 130, 60), (240, 150, 20), (130, 40, 160))


def encode(image: Image.Image, file_format: str, **options: Any) -> bytes:
    file = io.BytesIO()
    image.save(file, file_format, **options)
    return file.getvalue()


def glyph(digit: Array | list[Array], side: int, rng: np.random.Generator) -> Image.Image:
    """The cover of an MNIST row, or of pen strokes under a thin or a thick pen, `side` high."""
    if isinstance(digit, list):
        points = np.concatenate(digit)
        image, pen = Image.new("L", (800, 800)), int(rng.choice([10, 16, 28, 50, 80]))
        for stroke in digit:
            path = (stroke - points.min(axis=0)) * 600 / np.ptp(points, axis=0).max() + 100
            ImageDraw.Draw(image).line(path.ravel().tolist(), 255, pen, joint="curve")
    else:
        image = Image.fromarray(digit.reshape(28, 28)).resize((560, 560), Image.Resampling.BICUBIC)
        image = image.point(lambda value: 255 * (value > 110))
    image = image.crop(image.getbbox())
    width, height = (max(round(n * side / max(image.size)), 1) for n in image.size)
    return image.resize((width, height), Image.Resampling.BOX)


def make_picture(digit: Array | list[Array] | None, kind: str, rng: np.random.Generator) -> bytes:
    """A file with one of KINDS of difficulty. With no digit, it shows the paper alone."""
    size = [(640, 480), (480, 640), (300, 300), (1000, 750)][rng.integers(4)]
    share = rng.uniform(0.5, 0.9) if kind == "tiny" else rng.uniform(0.25, 0.7)
    if kind == "distant":
        size, share = (1600, 1200), rng.uniform(0.05, 0.12)
    cover = Image.new("L", size)
    if digit is not None:
        mark = glyph(digit, int(share * min(size)), rng)
        left, top = (rng.uniform(0.3, 0.7, 2) * np.subtract(size, mark.size)).astype(int).tolist()
        cover.paste(mark, (left, top))
        cover = mark if kind == "tight" else cover
    if kind == "tiny":
        cover = cover.resize((28 * size[0] // min(size), 28 * size[1] // min(size)))
    if kind == "transparent":
        image = Image.new("RGB", size, ((0, 0, 0), (255, 255, 255), *INKS)[rng.integers(7)])
        image.putalpha(cover)
        return encode(image, "PNG", compress_level=1)
    if kind in ("plain", "tight", "tiny"):
        return encode(cover.point(lambda v: 255 - v) if rng.random() < 0.5 else cover, "PNG")
    flaws = set(rng.choice(PHOTO_FLAWS, 3).tolist()) if kind == "mixed" else {kind}
    return encode(photograph(cover, flaws, rng), "JPEG", quality=30 if "noisy" in flaws else 85)


def photograph(cover: Image.Image, flaws: set[str], rng: np.random.Generator) -> Image.Image:
    width, height = cover.size
    y, x = (np.indices((height, width), np.float32) - [[[height / 2]], [[width / 2]]]) / min(
        cover.size
    )
    angle = rng.normal(0, 0.07)
    u, v = x * np.cos(angle) - y * np.sin(angle), x * np.sin(angle) + y * np.cos(angle)
    u, v = np.array([u, v]) / (1 + rng.normal(0, 0.06) * x + rng.normal(0, 0.06) * y)  # perspective

    paper, ink = rng.uniform(190, 250) * rng.uniform(0.92, 1, 3), np.full(3, rng.uniform(10, 70))
    if "coloured" in flaws:
        ink = np.array(INKS[rng.integers(len(INKS))], float)
        paper *= ((1, 1, 1), (1, 0.95, 0.55), (1, 0.8, 0.85))[rng.integers(3)]
    if "faint" in flaws:
        ink = paper + (ink - paper) * rng.uniform(0.2, 0.4)
    if "chalk" in flaws:
        paper, ink = rng.uniform(20, 80, 3), rng.uniform(170, 255, 3)
    pixels = np.ones((height, width, 1)) * paper
    for axis in [v, u] if "squared" in flaws else [v] if "ruled" in flaws else []:
        spacing, thickness = rng.uniform(0.06, 0.3), rng.uniform(0.002, 0.005)
        distance = np.abs((axis + rng.random()) % spacing - spacing / 2)
        line = np.clip((thickness - distance) * min(cover.size) + 0.5, 0, 1)
        pixels *= 1 - line[..., None] * rng.uniform(0.1, 0.45) * np.array([1, 0.85, 0.5])
    if "specks" in flaws:
        cover = cover.copy()
        for place in rng.random((12, 2)) * cover.size:
            ImageDraw.Draw(cover).circle(place.tolist(), rng.uniform(0.001, 0.005) * width, 255)
    pressure = 0.85 + 0.15 * np.sin(9 * x + 7 * y + rng.uniform(0, 6))
    pixels += (np.asarray(cover) / 255 * pressure)[..., None] * (ink - pixels)
    if "table" in flaws:
        edges = rng.uniform(0.42, 0.6, 4) * np.repeat(cover.size, 2) / min(cover.size)
        outside = (u < -edges[0]) | (u > edges[1]) | (v < -edges[2]) | (v > edges[3])
        grain = 1 + 0.15 * np.sin(150 * y + 5 * np.sin(9 * x))
        pixels[outside] = grain[outside, None] * rng.uniform(20, 120) * np.array([1, 0.75, 0.5])
    pixels *= (0.9 + rng.normal(0, 0.08) * x + rng.normal(0, 0.08) * y - 0.15 * (x * x + y * y))[
        ..., None
    ]
    if "shadow" in flaws:
        turn = rng.uniform(0, 2 * np.pi)
        past = x * np.cos(turn) + y * np.sin(turn) - rng.uniform(-0.3, 0.3)
        past = 0.12 - np.abs(past) if rng.random() < 0.3 else past  # an arm's shadow is a band
        shade = np.clip(past / rng.uniform(0.02, 0.2) + 0.5, 0, 1)
        pixels *= 1 - rng.uniform(0.3, 0.6) * shade[..., None]
    image = Image.fromarray(np.clip(pixels, 0, 255).astype(np.uint8))
    blurred = np.asarray(image.filter(ImageFilter.GaussianBlur(rng.uniform(0.3, 1))))
    noise = rng.normal(0, 9 if "noisy" in flaws else 2.5, (height, width, 1))
    return Image.fromarray(np.clip(blurred + noise, 0, 255).astype(np.uint8))
