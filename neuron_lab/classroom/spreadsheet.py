"""Tables as an XLSX file. Unlike CSV, it keeps an ID's leading zeros, and text is never a formula."""

import io
from collections.abc import Mapping, Sequence

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
Rows = Sequence[Sequence[str | float | None]]


def spreadsheet(tables: Mapping[str, Rows]) -> bytes:
    """The first row of each table is its heading."""
    from xlsxwriter import Workbook  # not part of start-up

    content = io.BytesIO()
    with Workbook(content, {"in_memory": True}) as book:
        heading = book.add_format({"bold": True, "text_wrap": True, "valign": "top"})
        for name, rows in tables.items():
            page = book.add_worksheet(name)
            for row, cells in enumerate(rows):
                for column, cell in enumerate(cells):
                    if isinstance(cell, str):
                        page.write_string(row, column, cell, None if row else heading)
                    elif cell is not None:
                        page.write_number(row, column, cell)
            page.freeze_panes(1, 0)
            page.autofit(320)
    return content.getvalue()
