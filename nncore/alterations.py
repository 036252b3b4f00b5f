"""Four ways to spoil an input on purpose. Each takes a 28 × 28 image and gives a new one."""

import numpy as np

from nncore.centring import FRAME, FRAME_CENTRE, place_ink
from nncore.distortion import fetch_pixels
from nncore.floats import Array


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
