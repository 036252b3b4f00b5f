"""Arrays as small PNG images. They are see-through where weak, so they suit either theme."""

import base64
import zlib
from struct import pack

import numpy as np

from nncore.floats import Array

# The eight class colours, midway between their light and dark forms in .streamlit/config.toml.
CLASS_COLOURS = np.array(
    [
        (230, 130, 30),
        (45, 130, 225),
        (25, 160, 115),
        (150, 105, 225),
        (225, 75, 90),
        (200, 170, 20),
        (30, 175, 195),
        (135, 140, 150),
    ],
    dtype=np.uint8,
)
NEGATIVE, POSITIVE = CLASS_COLOURS[:2]


def _palette(colours: Array, opacity: Array) -> bytes:
    return np.column_stack([colours, np.round(255 * opacity)]).astype(np.uint8).tobytes()


_LEVELS = np.linspace(-1, 1, 65)
_SIGNED = _palette(np.where(_LEVELS[:, None] > 0, POSITIVE, NEGATIVE), np.abs(_LEVELS))
_CLASSES = _palette(CLASS_COLOURS.repeat(32, axis=0), np.tile(np.linspace(0, 1, 32), 8))


def signed_image(values: Array, limit: float = 1.0) -> str:
    """Blue above zero and orange below, solid at ±limit. Shape (rows, columns)."""
    levels = np.clip(values * (32 / (limit or 1)), -32, 32) + 32.5
    return _png(levels.astype(np.uint8), _SIGNED)


def class_image(classes: Array, strength: Array) -> str:
    """Each pixel in its class's colour, as solid as its strength from 0 to 1."""
    return shade_image(shades(classes, strength))


def shades(classes: Array, strength: Array) -> Array:
    """Class and strength as one byte, for pictures that are put together from many parts."""
    return (32 * classes + np.clip(strength, 0, 1) * 31).astype(np.uint8)


def shade_image(pixels: Array) -> str:
    return _png(pixels, _CLASSES)


def grey_image(pixels: Array) -> str:
    """From black to white, as MNIST is shown: bytes from 0 to 255, or floats from 0 to 1."""
    if pixels.dtype != np.uint8:
        pixels = (np.clip(pixels, 0, 1) * 255 + 0.5).astype(np.uint8)
    return _png(pixels, None)


def tiled(tiles: Array, columns: int, gap: int = 1) -> Array:
    """Tiles (N, h, w) as one array, row by row, with zeros between. One image beats N."""
    count, height, width = tiles.shape
    rows = -(-count // columns)
    sheet = np.zeros((rows * columns, height + gap, width + gap), tiles.dtype)
    sheet[:count, :height, :width] = tiles
    grid = sheet.reshape(rows, columns, height + gap, width + gap).swapaxes(1, 2)
    return grid.reshape(rows * (height + gap), columns * (width + gap))


def _png(levels: Array, palette: bytes | None) -> str:
    """Written here because Pillow has no wheel for the browser. `palette` is RGBA."""

    def chunk(kind: bytes, content: bytes) -> bytes:
        return pack(">I", len(content)) + kind + content + pack(">I", zlib.crc32(kind + content))

    height, width = levels.shape[:2]
    colour_type = 3 if palette else 2 if levels.ndim == 3 else 0
    rows = np.zeros((height, 1 + levels[0].size), np.uint8)  # a row begins with 0, for no filter
    rows[:, 1:] = levels.reshape(height, -1)
    file = b"\x89PNG\r\n\x1a\n" + chunk(
        b"IHDR", pack(">2I5B", width, height, 8, colour_type, 0, 0, 0)
    )
    if palette:
        colours = np.frombuffer(palette, np.uint8).reshape(-1, 4)
        file += chunk(b"PLTE", colours[:, :3].tobytes()) + chunk(b"tRNS", palette[3::4])
    file += chunk(b"IDAT", zlib.compress(rows.tobytes(), 1)) + chunk(b"IEND", b"")
    return "data:image/png;base64," + base64.b64encode(file).decode()
