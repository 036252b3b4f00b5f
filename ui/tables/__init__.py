"""A learner's own table: a file becomes a Table, and three of its columns become Points."""

from ui.tables.columns import Column
from ui.tables.export import points_csv
from ui.tables.picks import Picks
from ui.tables.points import LeftOut, Points, table_points
from ui.tables.table import Table, read_table

__all__ = [
    "Column",
    "LeftOut",
    "Picks",
    "Points",
    "Table",
    "points_csv",
    "read_table",
    "table_points",
]
