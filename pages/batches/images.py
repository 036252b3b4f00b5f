"""A gallery of test images to leaf through, and the network's reading of the one picked."""

from functools import lru_cache

from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.gallery import Gallery
from neuron_lab.draw.images import grey_image
from neuron_lab.draw.markup import NOTHING, formula, percent, progress_bar, tag
from neuron_lab.lesson.controls import button, group
from neuron_lab.lesson.language import _
from neuron_lab.lesson.parts import Call, Repeat
from neuron_lab.reader.scoring import TEST_IMAGES, Scored, keep_scoring
from neuron_lab.runs.background import POLL_MILLISECONDS
from neuron_lab.textbook.basics import accuracy
from nncore.floats import Array
from pages.batches.settings import Learner


def watch(scored: Scored) -> Repeat | None:
    return None if scored.complete else Repeat(keep_scoring, POLL_MILLISECONDS)


def accuracy_code(scored: Scored) -> Call | None:
    return Call(accuracy, (scored.probabilities, scored.labels)) if scored.complete else None


def progress(scored: Scored) -> Markup:
    if scored.complete:
        return NOTHING
    bar = progress_bar(scored.count / TEST_IMAGES, _("Scoring the test set"))
    return tag("div", bar, data_setting="progress")


def waiting(scored: Scored) -> str:
    return _("Reading the test images: {count:,} of 10,000 so far.", count=scored.count)


def picked_place(state: Learner, rows: Array) -> int:
    return max(0, min(state.settings.place, len(rows) - 1))


def pick_in(state: Learner, gallery: Gallery, rows: Array, x: float, y: float) -> None:
    first = picked_place(state, rows) // gallery.capacity * gallery.capacity
    if (place := first + gallery.place_at(x, y)) < len(rows):
        state.set(place=place)


def page_buttons(gallery: Gallery, count: int, place: int) -> Markup:
    page, last = place // gallery.capacity, max(count - 1, 0) // gallery.capacity

    def turn(label: str, to: int) -> Markup:
        first = to * gallery.capacity
        return button(label, "set", disabled=not 0 <= to <= last, name="place", value=first)

    position = tag("span", f"{page + 1} / {last + 1}", cls="muted result")
    return group(
        _("Pages of images"),
        turn(_("Previous page"), page - 1),
        turn(_("Next page"), page + 1),
        position,
    )


def gallery_page(
    scored: Scored,
    gallery: Gallery,
    rows: Array,
    place: int,
    marked: bool = True,
    result: bool = True,
) -> Markup:
    """The page of those rows that holds the place, with a frame round it.

    Mistakes are `marked`. Captions that are a `result` are covered while a question is open.
    """
    first = place - place % gallery.capacity
    page = _page(
        scored, gallery, tuple(rows[first : first + gallery.capacity].tolist()), marked, result
    )
    return svg.group(page, gallery.frame(place - first) if len(rows) else NOTHING)


@lru_cache(maxsize=128)
def _page(
    scored: Scored, gallery: Gallery, rows: tuple[int, ...], marked: bool, result: bool
) -> Markup:
    pairs = zip(scored.labels[list(rows)], scored.answers[list(rows)], strict=True)
    captions = [
        (f"{t}→{k}", "bad bold") if marked and t != k else (f"{t}", "muted") for t, k in pairs
    ]
    words = svg.group(gallery.captions(captions), cls="labels" + " result" * result)
    return gallery.digits(scored.images[list(rows)]) + words


def large_digit(scored: Scored, row: int, x: float, y: float, side: float) -> Markup:
    return svg.image(x, y, side, side, grey_image(scored.images[row].reshape(28, 28)), "pixels")


def probability_bars(scored: Scored, row: int, left: float, top: float, width: float) -> Markup:
    """Ten bars, 130 high with their labels: green for the true digit, red for a wrong answer."""
    step, base, shapes = width / 10, top + 108, []
    for digit, y in enumerate(scored.probabilities[row].tolist()):
        tone, mark = "muted", ""
        if digit == scored.labels[row]:
            tone, mark = "good bold", "✓"
        elif digit == scored.answers[row]:
            tone, mark = "bad bold", "✗"
        middle, height = left + (digit + 0.5) * step, max(88 * y, 1)
        shapes += [
            svg.rect(middle - 0.36 * step, base, 0.72 * step, -height, tone, corner=0),
            svg.text(
                middle, base - height - 10, ">99" if y > 0.99 else f"{100 * y:.0f}", f"small {tone}"
            ),
            svg.text(middle, base + 14, f"{digit}{mark}", tone),
        ]
    title = svg.text(
        left + width / 2, top - 15, _("Probability of each digit, in %"), "small muted"
    )
    return svg.group(title, *shapes, cls="result")


def reading(scored: Scored, rows: Array, place: int) -> Markup:
    if not len(rows):
        return formula(_("There are no such images.") if scored.count else "")
    row = int(rows[place])
    label, answer = int(scored.labels[row]), int(scored.answers[row])
    sure = percent(min(scored.probabilities[row, answer], 1 - 1e-9), 2)  # softmax never gives 1
    words = _(
        "Image {row} has the label {label}. The network answers {answer}, with probability {sure}.",
        row=row,
        label=label,
        answer=answer,
        sure=sure,
    )
    return formula(words)
