"""All the exercises as a Jupyter notebook, made from the same files as the pages."""

import inspect
import re
from typing import Any

from neuron_lab.exercises.reader import NEEDED
from neuron_lab.exercises.tasks import TASKS, starter
from neuron_lab.guide.steps import Step, read_guide
from neuron_lab.lesson.course import COURSE, lesson_title
from neuron_lab.lesson.language import _, use_language
from neuron_lab.paths import ASSETS

OPENING = """import numpy as np

from neuron_lab import check, load_mnist
from neuron_lab.textbook.xor import NAND, OR"""

CLOSING = """needed = {needed}
unfinished = [name for name in needed if not check(name, globals()[name])]
if unfinished:
    print({still!r}, *unfinished)
else:
    (X, labels), (X_test, test_labels) = load_mnist()
    T = np.eye(10)[labels]
    rng = np.random.default_rng(0)
    W1 = rng.normal(0, 0.05, (784, 64))
    W2 = rng.normal(0, 0.18, (64, 10))
    params = [W1, np.zeros(64), W2, np.zeros(10)]
    for epoch in range(3):
        params = train_epoch(X, T, params, 0.1, 25)
        weights, biases = list(params[0::2]), list(params[1::2])
        Y = softmax(forward(X_test, weights, biases, relu))
        print(epoch + 1, accuracy(Y, test_labels))
    print(read(X_test[0].reshape(28, 28), weights, biases, relu))"""
# A notebook has no Use mine button, so the paragraph about it is left out.
ABOUT_THE_PICTURE = re.compile(r"\s*^(With \*Use mine\*|点击“用我的代码”).*", re.MULTILINE)


def notebook(language: str, answers: bool = False) -> dict[str, Any]:
    with use_language(language, ""):
        welcome = _(
            "Write each function, and run the check below it. Later ones use earlier ones. This needs Neuron Lab to be installed in the notebook's Python."
        )
        cells = [("markdown", f"# Neuron Lab\n\n{welcome}"), ("code", OPENING)]
        for lesson in COURSE:
            summary = "".join(step.text for step in _steps(language, "guides", lesson)[-1:])
            cells.append(("markdown", f"## {lesson_title(lesson)}\n\n{summary}"))
            for step in _steps(language, "exercises", lesson):
                if step.question and (name := step.question.keys["function"]) in TASKS:
                    code = (
                        inspect.getsource(TASKS[name].answer) if answers else starter(name) + "..."
                    )
                    words = ABOUT_THE_PICTURE.sub("", step.question.text)
                    cells.append(("markdown", f"### {step.title}\n\n{words}"))
                    cells += [("code", code), ("code", f'check("{name}", {name}, "{language}")')]
        ending = (
            _("Your own digit reader"),
            _(
                "Only your functions train this network. It prints its accuracy on the test set after each epoch."
            ),
        )
        cells.append(("markdown", "## {}\n\n{}".format(*ending)))
        cells.append(("code", CLOSING.format(needed=list(NEEDED), still=_("Not right yet:"))))
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return {
        "nbformat": 4,
        "nbformat_minor": 5,
        "metadata": {"kernelspec": kernel},
        "cells": [_cell(place, kind, source) for place, (kind, source) in enumerate(cells)],
    }


def _steps(language: str, folder: str, lesson: str) -> list[Step]:
    paths = (ASSETS / language / folder).glob(f"{lesson}.md")
    return [step for path in paths for step in read_guide(path.read_text(encoding="utf-8"))]


def _cell(place: int, kind: str, source: str) -> dict[str, Any]:
    cell = {"id": f"cell-{place}", "cell_type": kind, "metadata": {}, "source": source.strip()}
    return cell | ({"outputs": [], "execution_count": None} if kind == "code" else {})
