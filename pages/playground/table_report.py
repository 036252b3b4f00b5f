"""What was read from a table, and what was left out: its first rows, and a few sentences."""

from collections.abc import Iterator
from typing import NamedTuple

from markupsafe import Markup

from neuron_lab.draw.markup import note, table, tag
from neuron_lab.lesson.language import N_, Message, UserError, _
from neuron_lab.tables import Points, Table

PREVIEW_ROWS, PREVIEW_COLUMNS, MOST_LISTED = 4, 30, 8


class Report(NamedTuple):
    """A small stand-in for the table."""

    names: tuple[str, ...]
    rows: int
    encodings: dict[str, str]
    sheets: tuple[str, ...]
    preview: Markup
    remarks: list[object]  # each becomes a sentence in the language of the page that shows it
    fault: UserError | None


def report_on(source: Table, picks: tuple[int, ...], outcome: Points | UserError) -> Report:
    shown = sorted({*range(min(source.column_count, PREVIEW_COLUMNS)), *picks})
    header = [tag("span", source.names[i], cls="focus" if i in picks else "") for i in shown]
    preview = table(header, ([cells[i] for i in shown] for cells in source.preview[:PREVIEW_ROWS]))
    points, fault = (outcome, None) if isinstance(outcome, Points) else (None, outcome)
    remarks = list(_remarks(source, points))
    return Report(
        source.names, source.row_count, source.encodings, source.sheets, preview, remarks, fault
    )


def _remarks(source: Table, points: Points | None) -> Iterator[object]:
    yield Message(
        N_("Read {rows} rows and {columns} columns."),
        rows=source.row_count,
        columns=source.column_count,
    )
    if not source.has_header:
        yield Message(N_("There is no header, so the columns are named by letter."))
    if skipped := source.skipped_lines.tolist():
        numbers = ", ".join(map(str, skipped[:MOST_LISTED])) + "…" * (len(skipped) > MOST_LISTED)
        yield Message(N_("Lines skipped as titles, notes or totals: {lines}."), lines=numbers)
    if points is None:
        return
    if left_out := sum(fault.rows for fault in points.left_out):
        yield Message(N_("Rows left out: {rows}."), rows=left_out)
        yield from points.left_out
    for spelling, name in points.merged[:MOST_LISTED]:
        yield Message(N_("“{spelling}” is counted as “{name}”."), spelling=spelling, name=name)
    if points.sampled_from:
        sample = N_("A seeded sample of {sample} of the {rows} usable rows is used.")
        yield Message(sample, sample=len(points.targets), rows=points.sampled_from)


def written_report(report: Report) -> Markup:
    label, unchanged = (
        _("The first rows of the table"),
        _("Until then, the points stay as they were."),
    )
    preview = tag("div", report.preview, cls="preview", tabindex=0, role="region", aria_label=label)
    return preview + tag(
        "div",
        note(" ".join(map(str, report.remarks))),
        tag("p", f"{report.fault} {unchanged}", cls="bad") if report.fault else "",
        data_testid="table-summary",
        data_rows=report.rows,
        data_columns=len(report.names),
    )
