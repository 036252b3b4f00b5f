"""How large a table may be."""

from neuron_lab.lesson.language import N_, UserError

MAX_BYTES = 20_000_000
MAX_UNPACKED_BYTES = 200_000_000
MAX_ROWS = 200_000
MAX_COLUMNS = 1_000
MAX_CELLS = 5_000_000
MAX_CLASSES = 8
MAX_POINTS = 5_000
# Room for titles and notes, which can be told from data only once the table is in memory.
SPARE_ROWS = 100


def too_many_rows() -> UserError:
    return UserError(N_("The table has more than {limit} rows."), limit=f"{MAX_ROWS:,}")


def check_extent(rows: int, columns: int) -> None:
    """Refuse a rectangle of cells that is too large to lay out in memory."""
    if rows > MAX_ROWS + SPARE_ROWS:
        raise too_many_rows()
    if columns > MAX_COLUMNS:
        raise UserError(N_("The table has more than {limit} columns."), limit=f"{MAX_COLUMNS:,}")
    check_cells(rows * columns)


def check_cells(cells: int) -> None:
    if cells > MAX_CELLS:
        raise UserError(N_("The table has more than {limit} cells."), limit=f"{MAX_CELLS:,}")
