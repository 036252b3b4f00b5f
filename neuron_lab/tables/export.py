"""Points as a CSV file that a spreadsheet opens, and that `read_table` restores."""

import csv
import io
import json

from neuron_lab.tables.cells import guard
from neuron_lab.tables.columns import class_cell
from neuron_lab.tables.points import Points
from neuron_lab.tables.table import MARKER, Saved


def points_csv(points: Points) -> bytes:
    """Every digit is kept, and no name can run as a formula in a spreadsheet."""
    labels = points.targets.tolist()
    if points.class_names:
        labels = [class_cell(points.class_names[place]) for place in labels]
    lots = [""] * len(labels) if points.lots is None else points.lots.tolist()
    saved = Saved(tuple(map(guard, points.class_names)), points.box, points.scaled)
    # In the header, this outlasts sorting and deleting rows.
    marker = MARKER + json.dumps(saved._asdict(), ensure_ascii=False)
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow([*map(guard, points.names), "test lot", marker])
    writer.writerows(zip(*points.inputs.T.tolist(), labels, lots, [""] * len(lots), strict=True))
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel guesses the encoding
