"""The course as static files, with its Python run by Pyodide in the visitor's browser."""

import sys
from importlib import import_module
from typing import Any

from neuron_lab.lesson.course import COURSE
from neuron_lab.paths import APP_FOLDER

# Each is fetched when it is first imported. The other packages come at the start.
LAZY_PACKAGES = (
    *("chardet", "latex2mathml", "pygments", "python_calamine", "segno", "xlrd"),
    *("numpy.fft", "numpy.ma", "numpy.polynomial", "numpy.random"),
    *("neuron_lab.tables", "neuron_lab.pictures", *(f"pages.{lesson}" for lesson in COURSE)),
)


def lesson_loader() -> Any:
    """`pages.load_lesson`, as app.py hands it to Streamlit. A wheel keeps pages/ inside the package."""
    sys.path.append(str(APP_FOLDER))
    return import_module("pages").load_lesson
