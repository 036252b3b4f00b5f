"""HTML built from Python. Markup is trusted; every other string is escaped and stays text."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial

from markupsafe import Markup, escape

# Markup(text) at a third of the cost, which counts when a frame has hundreds of shapes.
trusted: Callable[[str], Markup] = partial(str.__new__, Markup)

NOTHING = Markup("")
BRACKETS = Markup("<i></i><i></i>")
SIGNIFICANT_FIGURES = 3
PAIR = re.compile(r"\(([−\d.]+), ([−\d.]+)\)")
# A letter with its layer and its neurons, unless it is inside a tag.
SYMBOL = re.compile(r"([A-Za-zα-ω])(⁽[⁰¹²³⁴-⁹]⁾)([₀-₉]+(?:,[₀-₉]+)?)?(?![^<]*>)")
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
SUPERSCRIPTS = str.maketrans("0123456789-()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁽⁾")


def join(children: Iterable[object]) -> Markup:
    return trusted("".join([c if type(c) is Markup else escape(c) for c in children]))


def attributes(**named: object) -> Markup:
    """aria_label="x" gives ` aria-label="x"`. True gives a bare name; None and False, nothing."""
    return trusted(
        "".join(
            f' {name.rstrip("_").replace("_", "-")}="{"" if value is True else escape(value)}"'
            for name, value in named.items()
            if value is not None and value is not False
        )
    )


def tag(name: str, /, *children: object, cls: str = "", attrs: str = "", **named: object) -> Markup:
    """An element. `attrs` takes ready-made attributes, such as those from neuron_lab.lesson.gestures."""
    start = f'{name} class="{cls}"' if cls else name
    return trusted(
        f"<{start}{attrs}{attributes(**named) if named else ''}>{join(children)}</{name}>"
    )


def fixed(value: float, places: int = 2) -> str:
    """A steady count of decimals, for a label or a column. A written sum uses `short`."""
    if not math.isfinite(value):
        return "NaN" if math.isnan(value) else "∞" if value > 0 else "−∞"
    if abs(value) >= 1e7:
        return scientific(value)
    return f"{value:z.{places}f}".replace("-", "−")


def short(value: float, places: int = 4, within: float = 0, figures: int = 0) -> str:
    """A number for a written sum: 0.5, not 0.5000. It is never 0 unless it is 0.

    A small one gets more than `places` decimals, so that it keeps its significant `figures`.
    One of several that lie `within` a narrow span gets the figures that tell them apart.
    """
    return _short(float(value), places, float(within), figures)


@lru_cache(maxsize=8192)
def _short(value: float, places: int, within: float, figures: int) -> str:
    if not value or not math.isfinite(value):
        return fixed(value, 0)
    figures = figures or min(max(places, 1), SIGNIFICANT_FIGURES)
    power = math.floor(math.log10(abs(value)))
    if within:
        figures = min(max(figures, power - math.floor(math.log10(within)) + 4), 15)
    if not -4 <= power < 7:
        return re.sub(r"\.?0*×", "×", scientific(value, figures - 1))
    text = fixed(value, max(places, figures - 1 - power))
    return text.rstrip("0").rstrip(".") if "." in text and "×" not in text else text


def brief(value: float, places: int = 2) -> str:
    """A label of steady width: it gives up decimals as it grows, and is ≈0 if too small to show."""
    size = abs(value)
    if size >= 9999.5:
        return scientific(value, 0)
    text = fixed(value, max(places - (size >= 10) - 2 * (size >= 100), 0))
    return "≈0" if value and not text.strip("0.") else text


def scientific(value: float, places: int = 2) -> str:
    """2.69×10⁴³."""
    if not math.isfinite(value):
        return fixed(value)
    digits, exponent = f"{value:.{places}e}".split("e")
    return f"{digits.replace('-', '−')}×10{superscript(int(exponent))}"


def factor(value: float, places: int = 4, within: float = 0) -> str:
    """A number fit to follow × or +: negative ones go in brackets."""
    text = short(value, places, within)
    return f"({text})" if text.startswith("−") or "×" in text else text


def percent(share: float, places: int = 1) -> str:
    """It is 0% or 100% only if that is exact."""
    text, least = f"{100 * share:.{places}f}", 10.0**-places
    if 0 < share < 1 and float(text) in (0, 100):
        return f"<{least:.{places}f}%" if share < 0.5 else f">{100 - least:.{places}f}%"
    return f"{text}%"


def subscript(index: object) -> str:
    return str(index).translate(SUBSCRIPTS)


def superscript(power: object) -> str:
    return str(power).translate(SUPERSCRIPTS)


def toned(text: object, tone: str) -> Markup:
    """Text in one of the course's colours: pos, neg, focus, good, bad, muted, or c0 to c7."""
    return trusted(f'<span class="{tone}">{escape(text)}</span>')


def sign_tone(value: float) -> str:
    return "pos" if value > 0 else "neg" if value < 0 else "muted"


def formula(*parts: object, cls: str = "") -> Markup:
    """One line of arithmetic. On a phone it wraps, but not inside a symbol, product or pair."""
    line = str(tag("p", *parts, cls=f"formula {cls}".strip()))
    return with_indices(trusted(PAIR.sub("(\\1,\xa0\\2)", line.replace(" × ", "\xa0×\xa0"))))


def with_indices(html: Markup) -> Markup:
    """The indices of w⁽²⁾₁₃ set as in a book: larger, and the layer above the neurons."""
    return trusted(SYMBOL.sub(r"<var>\1<var><sup>\2</sup><sub>\3</sub></var></var>", str(html)))


def note(*parts: object) -> Markup:
    """A quiet remark."""
    return tag("p", *parts, cls="note")


def fraction(top: str, bottom: str) -> Markup:
    halves = tag("mtext", top), tag("mtext", bottom)
    return tag("math", tag("mfrac", *halves), displaystyle="true")


def matrix(rows: Iterable[Iterable[object]], caption: object = "", cls: str = "") -> Markup:
    """Cells between square brackets, with a caption such as "W (2, 3)" beneath."""
    grid = [list(row) for row in rows]
    cells = (tag("span", cell) for row in grid for cell in row)
    body = tag("span", *cells, BRACKETS, cls="cells", style=f"--columns:{len(grid[0])}")
    return tag("span", body, tag("small", caption) if caption else "", cls=f"matrix {cls}")


def table(header: Sequence[object], rows: Iterable[Sequence[object]]) -> Markup:
    head = tag("tr", *(tag("th", cell, scope="col") for cell in header))
    body = (tag("tr", *(tag("td", cell) for cell in row)) for row in rows)
    return tag("table", tag("thead", head), tag("tbody", *body))


def code(text: str) -> Markup:
    """A block of code. It can take focus, so that a keyboard can scroll it."""
    return tag("pre", text, tabindex=0)


def row(*children: object, cls: str = "") -> Markup:
    """Things side by side, wrapping when there is no room."""
    return tag("div", *children, cls=f"row {cls}")


def column(*children: object, width: int = 400, title: str = "", cls: str = "") -> Markup:
    """A panel of HTML, or of other panels, stacked. It shares the stage in proportion to `width`."""
    heading = tag("p", title, cls="caption") if title else ""
    return tag("div", heading, *children, cls=f"column {cls}", style=f"--w:{width}")


def progress_bar(share: float, label: str) -> Markup:
    return tag("progress", max=1, value=f"{share:.3f}", aria_label=label)
