"""Data augmentation: new 28 × 28 images from old ones."""

from functools import cache

import numpy as np

from nncore.floats import Array
from nncore.preprocessing import FRAME, FRAME_CENTRE, place_ink


def distort(images: Array, rng: np.random.Generator, strength: float = 1.0) -> Array:
    """A different random distortion for each image. (N, 784) → (N, 784), on the same scale.

    The pixel at p is fetched from A p + shift + bend(p): an affine map, plus an elastic one.
    """
    count = len(images)
    turn, slant, wider, taller = strength * rng.normal(0, [0.11, 0.1, 0.1, 0.06], (count, 4)).T
    right, down = strength * rng.normal(0, 0.5, (2, count))
    cos, sin = np.cos(turn), np.sin(turn)
    affine = [
        [np.exp(wider) * cos, slant - sin, FRAME_CENTRE + right],
        [sin, np.exp(taller) * cos, FRAME_CENTRE + down],
    ]
    fields = distortion_fields()
    elastic = strength * rng.normal(0, 1, (2, count, len(fields) - 3))
    amounts = np.concatenate([np.transpose(affine, (0, 2, 1)), elastic], axis=2, dtype=np.float32)
    x, y = amounts @ fields
    distorted = np.empty_like(x)
    for start in range(0, count, 20):  # a few at a time is quicker, since less memory is in use
        rows = slice(start, start + 20)
        distorted[rows] = fetch_pixels(images[rows], x[rows], y[rows])
    return distorted


@cache
def distortion_fields() -> Array:
    """What distortions are mixed from: x, y, 1, and 36 smooth bumps across the frame. (39, 784)."""
    y, x = np.indices((FRAME, FRAME)).reshape(2, -1) - FRAME_CENTRE
    bump_y, bump_x = (np.indices((6, 6)).reshape(2, -1, 1) - 2.5) * 5
    bumps = np.exp(-((x - bump_x) ** 2 + (y - bump_y) ** 2) / (2 * 4.5**2))
    bumps /= np.linalg.norm(bumps, axis=0)  # so that a random mix moves each pixel by about 1
    return np.vstack([x, y, np.ones_like(x), bumps]).astype(np.float32)


def fetch_pixels(images: Array, x: Array, y: Array) -> Array:
    """Each image's ink at the places (x, y), blended from the four nearest pixels. All (N, 784)."""
    side = FRAME + 3  # a blank border, for places that fall outside
    padded = np.zeros((len(images), side, side), np.float32)
    padded[:, 1:-2, 1:-2] = images.reshape(-1, FRAME, FRAME)
    x, y = np.clip(x + 1, 0, FRAME + 1), np.clip(y + 1, 0, FRAME + 1)
    left, top = np.floor(x), np.floor(y)
    index = (top * side + left).astype(np.intp)
    index += side * side * np.arange(len(images))[:, np.newaxis]
    a, b, c, d = (padded.ravel()[step:].take(index) for step in (0, 1, side, side + 1))
    x, y = x - left, y - top
    upper, lower = a + x * (b - a), c + x * (d - c)
    return upper + y * (lower - upper)


def shift_image(image: Array, right: float, down: float) -> Array:
    """Move by so many pixels. Ink that leaves the frame is lost."""
    return place_ink(image, 1, np.array([right, down]))


def rotate_image(image: Array, degrees: float) -> Array:
    """Turn clockwise about (14, 14)."""
    y, x = np.indices((FRAME, FRAME)).reshape(2, 1, -1) - FRAME_CENTRE
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    from_x, from_y = FRAME_CENTRE + cos * x + sin * y, FRAME_CENTRE - sin * x + cos * y
    turned = fetch_pixels(image.reshape(1, -1), from_x, from_y)
    return turned.reshape(FRAME, FRAME).astype(np.float32)


def thicken_image(image: Array, pixels: float) -> Array:
    """Grow the ink by so many pixels on each side, or wear it away if that is negative."""
    choose = np.max if pixels > 0 else np.min
    p = np.zeros(np.add(image.shape, 2), image.dtype)  # the image inside a blank border
    for done in range(min(int(np.ceil(abs(pixels))), FRAME)):
        p[1:-1, 1:-1] = image
        grown = choose([image, p[:-2, 1:-1], p[2:, 1:-1], p[1:-1, :-2], p[1:-1, 2:]], axis=0)
        image = image + min(abs(pixels) - done, 1) * (grown - image)
    return image


def add_pixel_noise(image: Array, spread: float, rng: np.random.Generator) -> Array:
    """Add normal noise with this standard deviation, and keep every pixel from 0 to 1."""
    return np.clip(image + spread * rng.standard_normal(image.shape, np.float32), 0, 1)
