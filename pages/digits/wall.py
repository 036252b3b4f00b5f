"""A room's digits, each with the network's reading."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from markupsafe import Markup

from neuron_lab.draw.images import grey_image
from neuron_lab.draw.markup import tag
from neuron_lab.lesson.language import _
from neuron_lab.lesson.parts import Exhibit, Wall
from neuron_lab.reader import read_digit
from pages.digits.drawing import pack_ink, start_over, unpack_ink
from pages.digits.reading import answer_of, read_pad
from pages.digits.settings import Learner


def own_digit(state: Learner) -> str:
    if state.work.empty or not state.shows("pad"):
        return ""
    return pack_ink(np.rint(255 * read_pad(state).image).astype(np.uint8))


def all_digits(state: Learner, exhibits: Sequence[Exhibit]) -> Markup:
    tiles = []
    for exhibit in exhibits:
        url, digit = _read(exhibit.work)
        picture = tag("img", src=url, alt=_("A learner's digit"))
        shown = tag("button", picture, digit, type="button", attrs=exhibit.open)
        hide = tag(
            "button", "×", cls="hide", type="button", attrs=exhibit.hide, aria_label=_("Hide")
        )
        tiles.append(tag("div", shown, hide if exhibit.hide else ""))
    return tag("div", *tiles, cls="exhibits")


@lru_cache(maxsize=2048)
def _read(work: str) -> tuple[str, str]:
    ink = unpack_ink(work)
    assert ink is not None
    digit = answer_of(read_digit(ink=ink))
    return grey_image(ink), "?" if digit is None else str(digit)


WALL = Wall(own_digit, all_digits, start_over, free_form=True)
