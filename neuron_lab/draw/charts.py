"""Plotly figures, written as plain dicts because go.Figure is too slow for a drag."""

from html import escape
from typing import Any

import orjson
from markupsafe import Markup

from neuron_lab.draw.markup import tag

AXIS = {"gridcolor": "var(--grid)", "zerolinecolor": "var(--muted)", "automargin": True}
TEMPLATE = {
    "paper_bgcolor": "rgba(0,0,0,0)",
    "plot_bgcolor": "rgba(0,0,0,0)",
    "font": {"color": "var(--ink)", "family": "var(--font)", "size": 14},
    "margin": {"l": 8, "r": 8, "t": 8, "b": 8},
    "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
    "xaxis": AXIS | {"fixedrange": True},
    "yaxis": AXIS | {"fixedrange": True},
}


def chart(
    traces: list[dict[str, Any]], layout: dict[str, Any], width: int, height: int, label: str
) -> Markup:
    """A panel that Plotly paints, less often than the rest if it must. Keep to one at a time.

    Colours may be the theme's, such as "var(--pos)". Plotly reads HTML in labels, so pass
    a user's words through `plain` first.
    """
    figure = {
        "data": traces,
        "layout": {"template": {"layout": TEMPLATE}, "uirevision": 1} | layout,
    }
    content = orjson.dumps(figure, option=orjson.OPT_SERIALIZE_NUMPY).decode()
    canvas = tag("div", data_chart=content, cls="result", role="img", aria_label=label)
    return tag("figure", canvas, cls="panel chart", style=f"--w:{width};--h:{height}")


def plain(words: str) -> str:
    return escape(words, quote=False)
