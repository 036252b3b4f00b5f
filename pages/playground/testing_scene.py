"""How the network does on points that it has never been trained on."""

import numpy as np
from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.markup import note
from neuron_lab.draw.plane import Plane
from neuron_lab.lesson.language import _
from neuron_lab.lesson.parts import View
from nncore.floats import Array
from nncore.metrics import confusion_matrix
from pages.playground.curves import panel_width
from pages.playground.dataset import Dataset, dataset
from pages.playground.panels import preset_menu, scene_view
from pages.playground.plot import MOST_RINGS, clipped, plane_of, plot, rings
from pages.playground.render_cache import rendered, scores
from pages.playground.timeline import timeline
from pages.playground.work import Learner

HEIGHT, SIDE, TOP = 262, 204, 54


def _grid(state: Learner) -> Plane:
    count = dataset(state).outputs
    return Plane((panel_width(state) - SIDE) / 2 + 30, TOP, SIDE, SIDE, (0, count), (count, 0))


def point_at_cell(state: Learner, x: float, y: float) -> None:
    last = dataset(state).outputs - 1
    state.set(cell=8 * int(min(max(y, 0), last)) + int(min(max(x, 0), last)))


def generalise(state: Learner) -> View:
    data, answers = dataset(state), rendered(state, scores)[1].answers
    points, targets = data.points[data.training :], data.targets[data.training :]
    truth, answer = divmod(state.settings.cell, 8)
    ringed, tone = answers != targets, "bad"
    if not data.classes:
        figure, ringed = _scatter(state, data, answers), np.zeros(len(points), bool)
        remark = _(
            "Each dot is a test point. A perfect network would put them all on the diagonal."
        )
    elif 0 <= truth < data.outputs and answer < data.outputs:
        figure, tone = _matrix(state, data, answers), "focus"
        ringed = (targets == truth) & (answers == answer)
        remark = _(
            "Test points of class {truth} that are taken for class {answer}: {count}.",
            truth=data.classes[truth],
            answer=data.classes[answer],
            count=int(ringed.sum()),
        )
    else:
        figure = _matrix(state, data, answers)
        remark = _(
            "Test points answered wrongly, ringed in red: {count}. Point at a cell of the confusion matrix to find its points.",
            count=int(ringed.sum()),
        )
    if ringed.sum() > MOST_RINGS:
        remark += " " + _("Only the first {count} are ringed.", count=MOST_RINGS)
    if not data.testing:
        remark = _("No points are kept for testing.")
    marks = rings(plane_of(data), points[ringed], f"{tone} thin result")
    # On a phone the knob comes first, so that it shares a screen with the map.
    beside = [*timeline(state, 180), figure] if state.narrow else [figure, *timeline(state, 162)]
    return scene_view(
        state,
        picture=[*plot(state, marks, test=True), *beside],
        working=[
            note(remark),
            note(
                _(
                    "If the training loss falls while the test loss rises, that is overfitting. L1 and L2 keep weights small."
                )
            ),
        ],
        main=[preset_menu(state), "points", "noise", "test", "l1", "l2"],
    )


def _matrix(state: Learner, data: Dataset, answers: Array) -> Markup:
    plane, count = _grid(state), data.outputs
    counts, size = confusion_matrix(data.targets[data.training :], answers, count), SIDE / count
    shares, cells = counts / counts.sum(axis=1, keepdims=True).clip(min=1), []
    for truth, answer in np.ndindex(count, count):
        x, y, number = plane.x(answer), plane.y(truth), int(counts[truth, answer])
        if number or count < 5:
            tint = f' fill-opacity="{0.06 + 0.45 * shares[truth, answer]:.2f}"'
            cells.append(svg.rect(x, y, size, size, "good" if truth == answer else "bad", tint, 0))
            cells.append(
                svg.text(x + size / 2, y + size / 2, number, "large" if count < 5 else "small")
            )
    names = []
    for kind, name in enumerate(data.classes):
        x, y = plane.at(kind + 0.5, kind + 0.5)
        names.append(svg.markers([x, plane.left - 14], [TOP - 14, y], kind))
        names.append(
            svg.text(plane.left - 26, y, clipped(name, 11 if state.narrow else 18), "small end")
        )
    rules = "".join(
        f"M{plane.x(i):.0f} {TOP}v{SIDE}M{plane.left:.0f} {plane.y(i):.0f}h{SIDE}"
        for i in range(count + 1)
    )
    truth, answer = divmod(state.settings.cell, 8)
    chosen = 0 <= truth < count and answer < count
    label = _("The confusion matrix of the test points")
    return svg.panel(
        panel_width(state),
        HEIGHT,
        plane.surface(point_at_cell, label, hover=True),
        svg.text(plane.left + SIDE / 2, TOP - 40, _("The network's answer"), "muted"),
        svg.text(plane.left - 8, TOP - 14, _("True class"), "muted end"),
        svg.path(rules, "line grid inert"),
        svg.group(*names),
        svg.group(*cells, cls="inert result"),
        svg.rect(*plane.at(answer, truth), size, size, "outline focus thick inert")
        if chosen
        else "",
        label=label,
    )


def _scatter(state: Learner, data: Dataset, answers: Array) -> Markup:
    """In the network's units, which for a table are standard deviations from the mean."""
    reach = 3 if data.from_table else 1.5
    plane = Plane(_grid(state).left - 20, 26, SIDE - 8, SIDE - 8, (-reach, reach), (-reach, reach))
    xs, ys = plane.x(data.t[data.training :, 0][:500]), plane.y(answers[:500].clip(-10, 10))
    dots = "".join(f"M{x:.0f} {y:.0f}h0" for x, y in zip(xs.tolist(), ys.tolist(), strict=True))
    return svg.panel(
        panel_width(state),
        HEIGHT,
        plane.axes(_("Scaled target t") if data.from_table else _("Target t"), _("Output y")),
        plane.curve([-reach, reach], [-reach, reach], "good dashed"),
        plane.clip(svg.path(dots, "line ink result", ' style="stroke-width:4"')),
        label=_("Output against target for the test points"),
    )
