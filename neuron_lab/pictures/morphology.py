"""Growing and shrinking light areas. Pillow's rank filters are far too slow for wide windows."""

from collections.abc import Callable

import numpy as np

from nncore.floats import Array


def slide(image: Array, radius: int, axis: int, choose: Callable[..., Array]) -> Array:
    """np.maximum or np.minimum over 2 radius + 1 pixels. The axis gets 2 radius shorter."""
    image, covered = image.swapaxes(0, axis), 1
    while covered < 2 * radius + 1:
        step = min(covered, 2 * radius + 1 - covered)
        image, covered = choose(image[step:], image[:-step]), covered + step
    return image.swapaxes(0, axis)


def close_dark(image: Array, radius: int, axes: tuple[int, ...] = (-2, -1)) -> Array:
    """Fill in whatever is dark and narrower than 2 radius + 1. The edges carry on outwards."""
    margins = [(0, 0)] * image.ndim
    for axis in axes:
        margins[axis] = (2 * radius, 2 * radius)
    image = np.pad(image, margins, mode="edge")
    for choose in (np.maximum, np.minimum):
        for axis in axes:
            image = slide(image, radius, axis, choose)
    return image


def grow(mask: Array, radius: int) -> Array:
    """Spread the light by an octagon, which is near enough to a round pen. The shape is kept."""
    square = round(0.41 * radius)
    mask = np.pad(mask, radius)
    mask = slide(slide(mask, square, 0, np.maximum), square, 1, np.maximum)
    for _ in range(radius - square):
        down, across = slide(mask[:, 1:-1], 1, 0, np.maximum), slide(mask[1:-1], 1, 1, np.maximum)
        mask = np.maximum(down, across)
    return mask
