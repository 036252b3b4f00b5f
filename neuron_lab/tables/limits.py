"""How large a table may be."""

from neuron_lab.lesson.language import N_, UserError

MAX_BYTES = 20_000_000
MAX_UNPACKED_BYTES = 200_000_000
MAX_ROWS = 200_000
MAX_COLUMNS = 1_000
MAX_CELLS = 5_000_000
MAX_CLASSES = 8
MAX_POINTS = 5_000
SAMPLE_ROWS = 200  # The separator and the header are judged by this many rows.


def too_many_rows() -> UserError:
    return UserError(N_("The table has more than {limit} rows."), limit=f"{MAX_ROWS:,}")


def check_extent(rows: int, columns: int, spare_rows: int = SAMPLE_ROWS) -> None:
    """Refuse too large a rectangle of cells. The spare rows are for titles and notes."""
    if rows > MAX_ROWS + spare_rows:
        raise too_many_rows()
    if columns > MAX_COLUMNS:
        raise UserError(N_("The table has more than {limit} columns."), limit=f"{MAX_COLUMNS:,}")
    check_cells(rows * columns)


def check_cells(cells: int) -> None:
    if cells > MAX_CELLS:
        raise UserError(N_("The table has more than {limit} cells."), limit=f"{MAX_CELLS:,}")


def check_unpacked(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise UserError(
            N_("Unpacked, this workbook is too large. The limit is {limit} MB."),
            limit=MAX_UNPACKED_BYTES // 1_000_000,
        )
