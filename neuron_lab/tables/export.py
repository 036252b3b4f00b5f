"""Points as a CSV file."""

import csv
import io

from neuron_lab.tables.cells import guard
from neuron_lab.tables.points import Points


def points_csv(points: Points) -> bytes:
    """Every digit is kept, and no name can run as a formula in a spreadsheet."""
    labels = points.targets.tolist()
    if points.class_names:
        labels = [guard(points.class_names[place]) for place in labels]
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(guard, points.names))
    writer.writerows([*xy, label] for xy, label in zip(points.inputs.tolist(), labels, strict=True))
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel guesses the encoding
