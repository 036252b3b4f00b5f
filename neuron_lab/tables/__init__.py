"""A learner's own table: a file becomes a Table, and three of its columns become Points."""

from neuron_lab.tables.delimited import ENCODINGS
from neuron_lab.tables.export import points_csv
from neuron_lab.tables.points import Points, table_points
from neuron_lab.tables.table import Table, read_table

__all__ = ["ENCODINGS", "Points", "Table", "points_csv", "read_table", "table_points"]
