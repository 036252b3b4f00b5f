"""SVG shapes in a panel's own pixels, y downwards.

`cls` holds a tone (pos, neg, focus, good, bad, muted, c0 to c7) and any of the styles in
live.css: thin, thick, dashed, faint, wash, hollow, small, large, bold, start, end, halo.
A shape with the class `result` is hidden while a teacher covers the result.
"""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from markupsafe import Markup, escape
from numpy.typing import ArrayLike

from neuron_lab.draw.markup import join, trusted


def panel(
    width: float, height: float, *shapes: object, label: str, title: str = "", attrs: str = ""
) -> Markup:
    """One figure. The stage has room for about 940 × 430 in all, or 400 across on a phone."""
    caption = f'<figcaption class="caption">{escape(title)}</figcaption>' if title else ""
    return trusted(
        f'<figure class="panel" style="--w:{width:g};--h:{height + (26 if title else 0):g}">{caption}'
        f'<svg viewBox="0 0 {width:g} {height:g}" role="group" aria-label="{escape(label)}"{attrs}>'
        f"{join(shapes)}</svg></figure>"
    )


def group(*shapes: object, cls: str = "", attrs: str = "") -> Markup:
    return trusted(f'<g class="{cls}"{attrs}>{join(shapes)}</g>')


def line(
    x1: float, y1: float, x2: float, y2: float, cls: str = "", width: float = 0, attrs: str = ""
) -> Markup:
    style = f' style="stroke-width:{width:.1f}"' if width else ""
    return trusted(
        f'<path class="line {cls}" d="M{x1:.1f} {y1:.1f}L{x2:.1f} {y2:.1f}"{style}{attrs}/>'
    )


def path(commands: str, cls: str = "line", attrs: str = "") -> Markup:
    """Any outline: class `line` strokes it, and class `shape` fills it."""
    return trusted(f'<path class="{cls}" d="{commands}"{attrs}/>')


def trace(xs: ArrayLike, ys: ArrayLike) -> str:
    """Path commands through the points. Join several to draw many lines as one shape."""
    points = np.column_stack([xs, ys]).clip(-1e5, 1e5).ravel().tolist()
    return "M" + "%.1f %.1f " * (len(points) // 2) % tuple(points) if points else ""


def arrow(x1: float, y1: float, x2: float, y2: float, cls: str = "", head: float = 10) -> Markup:
    length = math.hypot(x2 - x1, y2 - y1)
    scale = min(head, length) / (length or 1)
    dx, dy = (x2 - x1) * scale, (y2 - y1) * scale
    x, y = x2 - dx, y2 - dy
    tip = f"M{x2:.1f} {y2:.1f}L{x - dy / 2:.1f} {y + dx / 2:.1f}L{x + dy / 2:.1f} {y - dx / 2:.1f}Z"
    return join((line(x1, y1, x, y, cls), path(tip, f"shape {cls}")))


def circle(x: float, y: float, radius: float, cls: str = "", attrs: str = "") -> Markup:
    return trusted(f'<circle class="shape {cls}" cx="{x:.1f}" cy="{y:.1f}" r="{radius:g}"{attrs}/>')


def rect(
    x: float, y: float, width: float, height: float, cls: str = "", attrs: str = "", corner: int = 3
) -> Markup:
    """A negative width or height runs the other way, as a bar below zero does."""
    return trusted(
        f'<rect class="shape {cls}" x="{min(x, x + width):.1f}" y="{min(y, y + height):.1f}"'
        f' width="{abs(width):.1f}" height="{abs(height):.1f}" rx="{corner}"{attrs}/>'
    )


@lru_cache(maxsize=8192, typed=True)  # most labels are the same from frame to frame
def text(x: float, y: float, words: object, cls: str = "", attrs: str = "") -> Markup:
    """Centred on (x, y), unless the class is `start` or `end`."""
    return trusted(f'<text class="{cls}" x="{x:.1f}" y="{y:.1f}"{attrs}>{escape(words)}</text>')


def image(x: float, y: float, width: float, height: float, url: str, cls: str = "") -> Markup:
    """A small image from neuron_lab.draw.images. The class `pixels` keeps its pixels square."""
    return trusted(
        f'<image class="{cls}" x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}"'
        f' preserveAspectRatio="none" href="{url}"/>'
    )


# Each class has a shape as well as a colour. Outlines around (0, 0), for a radius of 1.
CLASS_OUTLINES = (
    "m{a} {a}h{w}v{w}h-{w}z",
    "m-{r} 0a{r} {r} 0 1 0 {d} 0a{r} {r} 0 1 0 -{d} 0z",
    "m0 -{r}l{r} {w}h-{d}z",
    "m0 -{r}l{r} {r}l-{r} {r}l-{r} -{r}z",
    "m0 {r}l{r} -{w}h-{d}z",
    "m{r} 0l-{w} {r}v-{d}z",
    "m-{r} 0l{w} {r}v-{d}z",
    "m-{r} -{r}h{d}l-{d} {d}h{d}z",
)


def markers(
    xs: Sequence[float], ys: Sequence[float], kind: int, radius: float = 6, cls: str = ""
) -> Markup:
    """Points of one class, as one shape: class 0 is an orange square, class 1 a blue disc."""
    sizes = {"r": radius, "d": 2 * radius, "w": 1.8 * radius, "a": -0.9 * radius}
    outline = CLASS_OUTLINES[kind].format(**{name: f"{v:.3g}" for name, v in sizes.items()})
    commands = "".join([f"M{x:.1f} {y:.1f}{outline}" for x, y in zip(xs, ys, strict=True)])
    return path(commands, f"shape marker c{kind} {cls}")
