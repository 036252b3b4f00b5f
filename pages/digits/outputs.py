"""The ten output neurons, their probabilities, and the answer."""

from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.markup import attributes, join
from neuron_lab.draw.plane import Point
from neuron_lab.lesson.cache import shared_cache
from neuron_lab.lesson.gestures import pointable
from neuron_lab.lesson.language import _
from neuron_lab.reader import Reading
from pages.digits.pad import HEIGHT
from pages.digits.reading import Neuron, answer_of, chance
from pages.digits.settings import OUTPUT_LAYER, Learner

WIDTH, BAR, RADIUS = 190, 56, 12


def point_at_digit(state: Learner, digit: int) -> None:
    state.set(pointing=True, layer=OUTPUT_LAYER, neuron=digit)


def output_places(x: float, top: float = 40, height: float = 320) -> tuple[Point, ...]:
    return tuple((x, top + (digit + 0.5) * height / 10) for digit in range(10))


def outputs_panel(
    state: Learner, reading: Reading, picked: Neuron | None = None, answering: bool = True
) -> Markup:
    """A column on a laptop, and a row on a phone."""
    label = _("The ten probabilities")
    if not state.narrow:
        places = output_places(RADIUS + 2)
        shapes = (
            output_bars(places, reading, answering),
            output_neurons(state, places, reading, picked),
        )
        return svg.panel(WIDTH + RADIUS, HEIGHT, *shapes, label=label)
    places, bars = tuple((98.0 + 35 * digit, 88.0) for digit in range(10)), []
    for (x, _y), (share, words, tone) in zip(places, _shares(reading, answering), strict=True):
        bars += [
            svg.rect(x - 12, 22, 24, 50, "muted wash"),
            svg.rect(x - 12, 72, 24, -50 * share, tone),
            svg.text(x, 11, words, "result small"),
        ]
    neurons = output_neurons(state, places, reading, picked, reach=(-17, -87, 34, 102))
    return svg.panel(432, 104, *bars, _answer(reading, answering, 38, 50), neurons, label=label)


def output_bars(places: tuple[Point, ...], reading: Reading, answering: bool) -> Markup:
    """To the right of a column of outputs."""
    shapes = []
    for (x, y), (share, words, tone) in zip(places, _shares(reading, answering), strict=True):
        shapes += [
            svg.rect(x + 18, y - 8, BAR, 16, "muted wash"),
            svg.rect(x + 18, y - 8, BAR * share, 16, tone),
            svg.text(x + BAR + 62, y, words, "result small end"),
        ]
    title = svg.text(x + 52, 20, _("Probability"), "muted")
    return svg.group(title, *shapes, _answer(reading, answering, x + 156, HEIGHT / 2))


def _shares(reading: Reading, answering: bool) -> list[tuple[float, str, str]]:
    """Each bar's length, words and tone."""
    if reading.digit is None:
        return [(0, "", "")] * 10
    answer = answer_of(reading) if answering else None
    return [
        (share, chance(share, 0), "result pos" if digit == answer else "result muted faint")
        for digit, share in enumerate(reading.probabilities.tolist())
    ]


def _answer(reading: Reading, answering: bool, x: float, y: float) -> Markup:
    """While it is not `answering`, the bars are the example's, and the pad has no answer."""
    digit, words, style = "", "–", "answer muted faint"
    if not answering:
        words, style = _("Example"), "muted small"
    elif reading.digit is not None:
        digit = "" if answer_of(reading) is None else str(reading.digit)
        words, style = (f"{digit}?", "answer muted") if reading.doubt else (digit, "answer pos")
    flags = attributes(data_testid="prediction", data_digit=digit)
    return svg.text(x, y, words, f"result {style}", flags)


def output_neurons(
    state: Learner,
    places: tuple[Point, ...],
    reading: Reading,
    picked: Neuron | None,
    reach: tuple[int, int, int, int] = (-16, -16, 136, 32),
) -> Markup:
    """`reach` is the box round each that can be pointed at, where pointing would show something."""
    pointed = state.shows("layers") or state.shows("weights")
    under, over = _discs(places, reach if pointed else None)
    lit = [
        svg.circle(*place, RADIUS, "pos result", f' fill-opacity="{0.45 * share:.2f}"')
        for place, share in zip(places, reading.probabilities.tolist(), strict=True)
        if share > 0.02 and reading.digit is not None
    ]
    if picked and picked.is_output:
        lit.append(svg.circle(*places[picked.number], RADIUS + 1, "focus outline thick result"))
    return under + svg.group(*lit) + over


@shared_cache(64)
def _discs(
    places: tuple[Point, ...], reach: tuple[int, int, int, int] | None
) -> tuple[Markup, Markup]:
    over = [svg.text(*place, digit, "bold") for digit, place in enumerate(places)]
    if reach:
        for digit, (x, y) in enumerate(places):
            point = pointable(point_at_digit, _("The output for {digit}", digit=digit), digit=digit)
            over.append(svg.rect(x + reach[0], y + reach[1], *reach[2:], "reach", point))
    return join(svg.circle(*place, RADIUS, "hollow thin muted") for place in places), join(over)
