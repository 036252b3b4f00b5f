"""A rule by hand, hand-made features and raw pixels, each asked whether an image is a 5."""

from functools import cache
from typing import Literal

import numpy as np
from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.gallery import Gallery
from neuron_lab.draw.images import grey_image, signed_image
from neuron_lab.draw.markup import note, percent
from neuron_lab.draw.plane import Plane
from neuron_lab.lesson.cache import Cache, shared_cache
from neuron_lab.lesson.controls import control, controls
from neuron_lab.lesson.language import N_, _
from neuron_lab.lesson.locks import changes
from neuron_lab.lesson.parts import Call, Repeat, View
from neuron_lab.mnist import Digits
from neuron_lab.runs.background import POLL_MILLISECONDS
from neuron_lab.runs.reader import pixels
from neuron_lab.textbook.training import box_features, is_five
from nncore.floats import Array
from nncore.network import predict
from pages.training.checkpoint import Place
from pages.training.fives import LEARNT, Learnt, inputs, rule_accuracy, rule_samples
from pages.training.settings import LAST_CORNER, METHODS, Learner
from pages.training.weights import weight_tiles

WIDTH, HEIGHT = 6, 4  # of a box, in pixels
PAD = Plane(2, 24, 224, 224, (0, 28), (28, 0))
NEURONS = Gallery(2, 24, columns=4, rows=4, side=56, gap=0)
SAMPLES = Gallery(244, 24, columns=4, rows=4, side=39, gap=19)
FOOT, BAR = 260, 36
BOXES = {"ink": (N_("ink"), "pos"), "blank": (N_("blank"), "neg")}
TITLES = {
    "rule": N_("The average 5"),
    "features": N_("The 25 learnt weights"),
    "pixels": N_("Weights of 16 hidden neurons"),
}
REMARKS = {
    "rule": N_(
        "The rule says yes if the blue box holds ink and the orange one does not. Ink means an average pixel above 0.2."
    ),
    "features": N_(
        "The features are the ink in 25 boxes. One layer learnt which speak for a 5 (blue) and which against (orange)."
    ),
    "pixels": N_(
        "The network is given the 784 pixels. Its hidden neurons learn features of their own."
    ),
}
_RULE_ON_TEST: Cache[float] = Cache()

Bar = tuple[str, float]


def five(state: Learner) -> View:
    settings, learnt = state.settings, LEARNT.result
    method, boxes = settings.method, (settings.ink, settings.blank)
    first, title = pixels(rule_samples().images[:1]), _(TITLES[method])
    view = View([], "", controls=[control(state, "method")], working=[note(_(REMARKS[method]))])
    bars: list[Bar] = []
    if method == "rule":
        shapes = _rule(state) + _samples(is_five(pixels(_shown().images), *boxes))
        bars = [(_(METHODS[method]), rule_accuracy(rule_samples(), *boxes))]
        heading = _("Accuracy on {count} training images", count=len(rule_samples().labels))
        view.more, view.code = controls(state, *BOXES), Call(is_five, (first, *boxes))
    elif learnt:
        shapes, bars = _learnt(method), _test_bars(state, learnt)
        heading = _("Accuracy on {count} test images", count=f"{len(learnt.test.labels):,}")
        view.code = Call(box_features, (first,)) if method == "features" else None
    else:
        shapes, heading = PAD.image(_average()), _("Training…")
        view.repeat = Repeat(learn, POLL_MILLISECONDS)
    view.summary = heading
    if bars:
        view.summary = _("{measure}: {share}.", measure=heading, share=percent(bars[-1][1]))
    shapes += svg.text(114, 10, title) + svg.text(322, 10, _("Is it a 5?"))
    if state.guided or state.narrow:
        scores = _bars(heading, bars, FOOT + 12, BAR)
        view.picture = [svg.panel(402, FOOT + 26 + BAR * len(bars), shapes, scores, label=title)]
    else:
        scores = svg.panel(402, FOOT, _bars(heading, bars, 10, 64), label=heading)
        view.picture = [svg.panel(402, FOOT, shapes, label=title), scores]
    return view


@changes(lambda settings, args: [str(args.get("box"))])
def move_box(state: Learner, box: Literal["ink", "blank"], x: Place, y: Place) -> None:
    corner = np.clip(np.round([x - WIDTH / 2, y - HEIGHT / 2]), 0, LAST_CORNER)
    state.set(**{box: tuple(map(int, corner))})


def learn(state: Learner) -> None:
    LEARNT.start()


@cache
def _shown(test: bool = False) -> Digits:
    """Two rows of fives above two rows of other digits, from the images that are being scored."""
    samples = LEARNT.result.test if test and LEARNT.result else rule_samples()
    count = SAMPLES.capacity // 2
    rows = np.add.outer([0, len(samples.labels) // 2], range(count)).ravel()
    return Digits(samples.images[rows], samples.labels[rows])


@cache
def _digits(test: bool = False) -> Markup:
    return SAMPLES.digits(_shown(test).images)


@cache
def _average() -> str:
    images, labels = rule_samples()
    mean = images[labels == 1].mean(axis=0).reshape(28, 28)
    return grey_image(mean / mean.max())


def _samples(said: Array, test: bool = False) -> Markup:
    words = _("no"), _("yes")
    captions = [
        (words[int(answer)], "good") if answer == label else (f"✗ {words[int(answer)]}", "bad bold")
        for answer, label in zip(said, _shown(test).labels, strict=True)
    ]
    return svg.group(SAMPLES.captions(captions), cls="result")


def _rule(state: Learner) -> Markup:
    """The two boxes, on the average 5 and on every sample."""
    shapes, handles, unit = [PAD.image(_average(), "pixels"), _digits()], [], SAMPLES.side / 28
    for box, (name, tone) in BOXES.items():
        left, top = getattr(state.settings, box)
        outline = f"m{left * unit:.1f} {top * unit:.1f}h{WIDTH * unit:.1f}v{HEIGHT * unit:.1f}h{-WIDTH * unit:.1f}z"
        corners = map(SAMPLES.corner, range(SAMPLES.capacity))
        x, (px, py) = left + WIDTH / 2, PAD.at(left, top)
        below = top < 3 or top > min(state.settings.ink[1], state.settings.blank[1]) + 2
        below = below and top < LAST_CORNER - 1
        shapes += [
            svg.path("".join(f"M{a:g} {b:g}{outline}" for a, b in corners), f"line thin {tone}"),
            svg.rect(px, py, 8 * WIDTH, 8 * HEIGHT, f"outline thick {tone}"),
            svg.text(PAD.x(x), py + (45 if below else -12), _(name), f"bold halo {tone}"),
        ]
        if box not in state.settings.hidden_names:
            handles.append(PAD.handle(x, top + HEIGHT / 2, move_box, _(name), nudge=1, box=box))
    return svg.group(*shapes, *handles)


@shared_cache()
def _learnt(method: str) -> Markup:
    assert LEARNT.result
    network = LEARNT.result.networks[method]
    said = predict(network, inputs(method, _shown(test=True).images))
    w, answers = network.weights[0], _digits(test=True) + _samples(said, test=True)
    if method == "pixels":
        return weight_tiles(NEURONS, w.T.reshape(-1, 28, 28)) + answers
    # Softmax looks only at the difference of its two sums, so each box has one weight that counts.
    votes, (x, y) = (w[:, 1] - w[:, 0]).reshape(5, 5), PAD.at(4, 4)
    grid = "".join(f"M{x + 32 * n:g} {y:g}v160M{x:g} {y + 32 * n:g}h160" for n in range(6))
    return svg.group(
        PAD.image(_average(), "pixels"),
        svg.image(x, y, 160, 160, signed_image(votes, np.abs(votes).max()), "pixels result"),
        svg.path(grid, "line thin muted"),
        answers,
    )


def _test_bars(state: Learner, learnt: Learnt) -> list[Bar]:
    """Each method up to the chosen one. The boxes cannot be dragged while their test score shows."""
    boxes = state.settings.ink, state.settings.blank
    rule = _RULE_ON_TEST.get(state, boxes, lambda: rule_accuracy(learnt.test, *boxes))
    scores = {"rule": rule} | learnt.scores
    bars = [(_(name), scores[method]) for method, name in METHODS.items()]
    return bars[: list(METHODS).index(state.settings.method) + 1]


def _bars(heading: str, bars: list[Bar], top: float, pitch: float) -> Markup:
    shapes = [svg.text(2, top, heading, "bold start")]
    for place, (name, share) in enumerate(bars):
        y, newest = top + (place + 1) * pitch - 14, place == len(bars) - 1
        tone = "focus" if newest else "muted"
        value = svg.rect(2, y + 10, 398 * share, 10, tone)
        value += svg.text(400, y, percent(share), f"bold end {tone}")
        shapes += [
            svg.text(2, y, name, "start"),
            svg.rect(2, y + 10, 398, 10, "muted wash"),
            svg.group(value, cls="result" * newest),
        ]
    return svg.group(*shapes)
