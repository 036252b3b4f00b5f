"""The learner's own data: painted, pasted, or read from a table."""

from functools import cache

from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.markup import NOTHING, column, note, row, tag
from neuron_lab.lesson.cache import Cache, shared_cache
from neuron_lab.lesson.controls import button, control, group, menu, undo_buttons, upload_button
from neuron_lab.lesson.gestures import gesture
from neuron_lab.lesson.language import _
from neuron_lab.lesson.parts import View
from pages.playground.dataset import Dataset, dataset, own_sheet
from pages.playground.importing import (
    open_report,
    paste,
    pick_column,
    pick_encoding,
    pick_sheet,
    pick_task,
)
from pages.playground.painting import (
    ERASER,
    brush_of,
    clear_points,
    new_class_name,
    paint,
)
from pages.playground.panels import scene_view
from pages.playground.plot import clipped, plane_of, plot
from pages.playground.sheets import sheet_name
from pages.playground.table_report import Report, written_report
from pages.playground.work import MAX_CLASSES, Learner, Source

UPLOAD_KEY = "table_upload"

_table_panel = Cache[tuple[Markup, Markup]]()


def own_data(state: Learner) -> View:
    data, sheet, report = dataset(state), own_sheet(state), open_report(state)
    source, ink = sheet.source if sheet else None, 2 * ERASER if brush_of(state) < 0 else 6
    surface = plane_of(data).surface(
        paint, _("Paint or erase points"), trail=True, ink=ink, armed=state.settings.armed
    )
    counts = _(
        "Points for training: {training}. Kept for testing (hollow): {testing}.",
        training=data.training,
        testing=data.testing,
    )
    scaled = _(
        "The network gets each column scaled by the mean and standard deviation of the training rows."
    )
    if source and report:
        panel, menus = _table_panel.get(state, source, lambda: _table(source, report))
    else:
        panel, menus = (
            _invitation(sheet_name(sheet) if sheet and (source or sheet.from_table) else ""),
            NOTHING,
        )
    return scene_view(
        state,
        picture=[*plot(state, surface, test=True), _palette(state, data), panel],
        working=[note(counts), note(scaled if data.from_table else "")],
        main=[
            menus,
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
    tools = row(undo_buttons(), button(_("Clear all"), clear_points))
    finger = tag("div", control(state, "armed"), cls="touch-only")
    return column(
        finger, group(_("Paint with"), *brushes, eraser), tools, width=550, cls="off-slide"
    )


@cache
def _marker(kind: int) -> Markup:
    return tag(
        "svg", svg.markers([8], [8], kind), cls="swatch", viewBox="0 0 16 16", aria_hidden="true"
    )


def _paste_box() -> Markup:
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


@shared_cache()
def _invitation(closed_table: str = "") -> Markup:
    closed = _(
        "These points are from “{name}”. The server no longer has that table: open it again to choose other columns.",
        name=closed_table,
    )
    return column(
        tag("p", closed) if closed_table else "",
        note(
            _(
                "A table (CSV, Excel or ODS) needs two columns of numbers, and a label: a class, or a number to predict."
            )
        ),
        row(upload_button(_("Open a table"), UPLOAD_KEY)),
        tag("span", _("Or paste cells from a spreadsheet"), cls="label"),
        _paste_box(),
        cls="source off-slide",
    )


def _table(source: Source, report: Report) -> tuple[Markup, Markup]:
    """What was read, and a menu for each thing that had to be guessed."""
    again = tag("details", tag("summary", _("Another table")), _invitation())
    names = {str(place): clipped(name, 30) for place, name in enumerate(report.names)}
    if report.sheets:
        sheets = {name: clipped(name, 30) for name in report.sheets}
        menus = [menu(sheets, source.sheet, _("Sheet"), gesture("input", pick_sheet))]
    else:
        menus = [
            menu(report.encodings, source.encoding, _("Encoding"), gesture("input", pick_encoding))
        ]
    for role, label in enumerate([_("Input x₁"), _("Input x₂"), _("Label")]):
        menus.append(
            menu(names, str(source.picks[role]), label, gesture("input", pick_column, role=role))
        )
    tasks = (
        button(name, pick_task, pressed=task is source.regression, regression=task)
        for task, name in ((False, _("Classes")), (True, _("Numbers")))
    )
    panel = column(written_report(report), again, cls="source off-slide")
    return panel, column(*menus, group(_("The label holds"), *tasks))
