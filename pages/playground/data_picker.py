"""The choice of data, as a row of small pictures."""

from functools import cache

import numpy as np
from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.images import signed_image
from neuron_lab.draw.markup import NOTHING, attributes, tag
from neuron_lab.lesson.cache import shared_cache
from neuron_lab.lesson.controls import button
from neuron_lab.lesson.language import _
from nncore.datasets import pattern_points
from pages.playground.heatmaps import grid
from pages.playground.settings import DATA_NAMES, REGRESSIONS
from pages.playground.work import SQUARE, Learner

PEN = "M-4 4l1 -3l5.5 -5.5l2 2l-5.5 5.5z"


def data_picker(state: Learner) -> Markup:
    settings = state.settings
    if "data" in settings.hidden_names:
        return NOTHING
    return _picker(settings.data)


@shared_cache()
def _picker(chosen: str) -> Markup:
    buttons = (
        button(
            _thumbnail(name),
            "set",
            pressed=name == chosen,
            attrs=attributes(aria_label=_(label), title=_(label)),
            name="data",
            value=name,
        )
        for name, label in DATA_NAMES.items()
    )
    return tag(
        "div",
        tag("span", _("Data: {name}", name=_(DATA_NAMES[chosen]))),
        tag("div", *buttons, cls="thumbnails"),
        role="group",
        aria_label=_("Data"),
        data_setting="data",
    )


@cache
def _thumbnail(name: str) -> Markup:
    if name == "own":
        shapes = [svg.path(PEN, "line focus", ' style="stroke-width:0.7"')]
    else:
        points, targets = pattern_points(name, 300, 2, 0, np.random.default_rng(0))
        if name in REGRESSIONS:
            nearest = np.linalg.norm(grid(SQUARE, 12)[:, np.newaxis] - points, axis=2).argmin(1)
            shapes = [svg.image(-6, -6, 12, 12, signed_image(targets[nearest].reshape(12, 12)))]
        else:
            shapes = [
                svg.path(
                    "".join(f"M{x:.1f} {-y:.1f}h0" for x, y in points[targets == kind][::2]),
                    f"line c{kind}",
                    ' style="stroke-width:0.9"',
                )
                for kind in (0, 1)
            ]
    return tag("svg", *shapes, viewBox="-6 -6 12 12", aria_hidden="true")
