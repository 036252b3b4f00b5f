"""The only code that knows where it runs: Streamlit, processes and threads."""

import sys
from importlib import import_module
from typing import Any

from neuron_lab.paths import APP_FOLDER


def lesson_loader() -> Any:
    """`pages.load_lesson`, as app.py hands it to Streamlit. A wheel keeps pages/ inside the package."""
    sys.path.append(str(APP_FOLDER))
    return import_module("pages").load_lesson
