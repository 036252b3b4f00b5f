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


def framed(image: Array, margin: int) -> Array:
    """With a margin of zeros. On images this small, np.pad takes longer than the work itself."""
    larger = np.zeros([side + 2 * margin for side in image.shape], image.dtype)
    larger[margin : margin + image.shape[0], margin : margin + image.shape[1]] = image
    return larger


def grow(mask: Array, radius: int) -> Array:
    """Spread the light by an octagon, which is near enough to a round pen. The shape is kept."""
    square = round(0.41 * radius)
    mask = framed(mask, radius)
    mask = slide(slide(mask, square, 0, np.maximum), square, 1, np.maximum)
    for _ in range(radius - square):
        down, across = slide(mask[:, 1:-1], 1, 0, np.maximum), slide(mask[1:-1], 1, 1, np.maximum)
        mask = np.maximum(down, across)
    return mask


def line_widths(mask: Array) -> Array:
    """The width at each pixel along the middle of a line. Ground must surround the mask."""
    mask, depth = mask.copy(), np.zeros(mask.shape, np.int16)
    while mask.any():  # peel by crosses and squares in turn, which add up to an octagon
        depth += mask
        down = slide(mask, 1, 0, np.minimum)
        other = mask[1:-1] if depth.max() % 2 else down
        mask[1:-1, 1:-1] = down[:, 1:-1] & slide(other, 1, 1, np.minimum)
    deepest = slide(slide(depth, 1, 0, np.maximum), 1, 1, np.maximum)
    return 2 * deepest[(deepest > 0) & (deepest == depth[1:-1, 1:-1])]
