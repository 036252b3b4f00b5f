"""The learner's own data: painted, pasted, or read from a table."""

from functools import cache

from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.markup import NOTHING, column, note, row, table, tag
from neuron_lab.lesson.controls import button, group, menu, upload_button
from neuron_lab.lesson.gestures import gesture
from neuron_lab.lesson.language import _
from neuron_lab.lesson.parts import View
from pages.playground.dataset import Dataset, dataset
from pages.playground.importing import Opened, opened_table, paste, pick_column, pick_task
from pages.playground.painting import (
    ERASER,
    bring_back,
    brush_of,
    clear_points,
    new_class_name,
    paint,
    undo,
)
from pages.playground.panels import scene_view
from pages.playground.plot import clipped, plane_of, plot
from pages.playground.work import MAX_CLASSES, Learner

UPLOAD_KEY = "table_upload"
PREVIEW_ROWS, PREVIEW_COLUMNS = 4, 30


def own_data(state: Learner) -> View:
    data, opened = dataset(state), opened_table(state)
    if opened and opened.points and not (data.from_table and data.names == opened.points.names):
        opened = None  # the learner has moved on to other points
    surface = plane_of(data).surface(
        paint, _("Paint or erase points"), trail=True, ink=2 * ERASER if brush_of(state) < 0 else 6
    )
    counts = _(
        "Points for training: {training}. Kept for testing (hollow): {testing}.",
        training=data.training,
        testing=data.testing,
    )
    scaled = _(
        "The network gets each column scaled by the mean and standard deviation of the training rows."
    )
    source = _reading(state, opened) if opened else _invitation(state.settings.lang)
    return scene_view(
        state,
        picture=[*plot(state, surface, test=True), _palette(state, data), source],
        working=[note(counts), note(scaled if data.from_table else "")],
        main=[
            *(_pickers(opened) if opened else [NOTHING]),
            "data",
            "classes",
            "points",
            "noise",
            "test",
        ],
    )


def _palette(state: Learner, data: Dataset) -> Markup:
    names = list(data.classes) or [_("Low value"), _("High value")]
    if data.classes and len(names) < MAX_CLASSES:
        names.append(_("New class {name}", name=new_class_name(data.classes)))
    brush = brush_of(state)
    brushes = [
        button(
            _marker(kind) + clipped(name, 20),
            "set",
            pressed=kind == brush,
            name="brush",
            value=kind,
        )
        for kind, name in enumerate(names)
    ]
    eraser = button(_("Eraser"), "set", pressed=brush < 0, name="brush", value=-1)
    tools = row(
        button(_("Undo"), undo, disabled=state.work.earlier_sheet is None),
        button(_("Clear all"), clear_points),
        button(_("Bring back my earlier data"), bring_back) if state.work.shelved else NOTHING,
    )
    return column(group(_("Paint with"), *brushes, eraser), tools, width=550, cls="off-slide")


@cache
def _marker(kind: int) -> Markup:
    return tag(
        "svg", svg.markers([8], [8], kind), cls="swatch", viewBox="0 0 16 16", aria_hidden="true"
    )


@cache
def _paste_box(language: str) -> Markup:
    label = _("Or paste cells from a spreadsheet")
    box = tag(
        "textarea",
        rows=3,
        aria_label=label,
        placeholder="0.5, 1.2, A\n2.0, 0.3, B",
        attrs=gesture("input", paste),
    )
    # The box reports its text when it loses focus, so the button needs no action of its own.
    return box + row(tag("button", _("Read the cells"), type="button"))


@cache
def _invitation(language: str) -> Markup:
    return column(
        note(
            _(
                "A table (CSV, TSV or XLSX) needs two columns of numbers, and a label: a class, or a number to predict."
            )
        ),
        row(upload_button(_("Open a table"), UPLOAD_KEY)),
        tag("span", _("Or paste cells from a spreadsheet"), cls="label"),
        _paste_box(language),
        cls="source off-slide",
    )


def _reading(state: Learner, opened: Opened) -> Markup:
    """Cached, because it would otherwise be built again for every frame of training."""
    known = state.scratch.get("reading")
    key = id(opened.table), opened.picks, opened.points, opened.fault, state.settings.lang
    if known is None or known[0] != key:
        again = tag(
            "details",
            tag("summary", _("Another table")),
            _invitation(state.settings.lang),
        )
        known = state.scratch["reading"] = (
            key,
            column(_preview(opened), _report(opened), again, cls="source off-slide"),
        )
    return known[1]


def _preview(opened: Opened) -> Markup:
    shown = sorted({*range(min(opened.table.column_count, PREVIEW_COLUMNS)), *opened.picks})
    names = opened.table.names
    header = [tag("span", names[i], cls="focus" if i in opened.picks else "") for i in shown]
    cells = ([cells[i] for i in shown] for cells in opened.table.preview[:PREVIEW_ROWS])
    return tag(
        "div",
        table(header, cells),
        cls="preview",
        tabindex=0,
        role="region",
        aria_label=_("The first rows of the table"),
    )


def _report(opened: Opened) -> Markup:
    source, points = opened.table, opened.points
    lines = [
        _(
            "Read {rows} rows and {columns} columns ({source}).",
            rows=source.row_count,
            columns=source.column_count,
            source=source.sheet or source.encoding.upper().replace("_", "-").removesuffix("-SIG"),
        )
    ]
    if not source.has_header:
        lines.append(_("There is no header, so the columns are named by letter."))
    if skipped := source.skipped_lines.tolist():
        numbers = ", ".join(map(str, skipped[:8])) + "…" * (len(skipped) > 8)
        lines.append(_("Lines skipped as titles, notes or totals: {lines}.", lines=numbers))
    if points:
        if left_out := sum(fault.rows for fault in points.left_out):
            lines += [_("Rows left out: {rows}.", rows=left_out), *map(str, points.left_out)]
        lines += [
            _("“{spelling}” is counted as “{name}”.", spelling=a, name=b)
            for a, b in points.merged[:8]
        ]
        if points.sampled_from:
            lines.append(
                _(
                    "A seeded sample of {sample} of the {rows} usable rows is used.",
                    sample=len(points.targets),
                    rows=points.sampled_from,
                )
            )
    fault = (
        tag("p", str(opened.fault), " ", _("Until then, the points stay as they were."), cls="bad")
        if opened.fault
        else ""
    )
    return tag(
        "div",
        note(" ".join(lines)),
        fault,
        data_testid="table-summary",
        data_rows=source.row_count,
        data_columns=source.column_count,
    )


def _pickers(opened: Opened) -> list[Markup]:
    names = {str(place): clipped(name, 30) for place, name in enumerate(opened.table.names)}
    roles = _("Input x₁"), _("Input x₂"), _("Label")
    menus = [
        menu(names, str(opened.picks[role]), label, gesture("input", pick_column, role=role))
        for role, label in enumerate(roles)
    ]
    chosen = not opened.points.class_names if opened.points else None
    tasks = ((False, _("Classes")), (True, _("Numbers")))
    buttons = (
        button(name, pick_task, pressed=task is chosen, regression=task) for task, name in tasks
    )
    return [column(*menus, group(_("The label holds"), *buttons))]
