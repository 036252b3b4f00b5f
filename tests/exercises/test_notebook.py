"""The notebook, executed by Jupyter with the answers and without."""

import nbformat
import pytest
from nbclient import NotebookClient

from neuron_lab.exercises.tasks import TASKS
from neuron_lab.guide.notebook import notebook
from neuron_lab.paths import APP_FOLDER


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("answers", [False, True])
def test_it_runs_from_top_to_bottom(language, answers):
    book = nbformat.from_dict(notebook(language, answers))
    nbformat.validate(book)
    NotebookClient(book, resources={"metadata": {"path": APP_FOLDER}}, timeout=300).execute()
    outputs = [output for cell in book.cells for output in cell.get("outputs", ())]
    marks = [output.data["text/plain"][0] for output in outputs if "data" in output]
    assert marks == ["✓" if answers else "✗"] * len(TASKS)
    ending = "".join(output.get("text", "") for output in book.cells[-1].outputs).splitlines()
    if answers:
        assert float(ending[2].split()[1]) > 0.95
    else:
        assert "train_epoch" in ending[0]
