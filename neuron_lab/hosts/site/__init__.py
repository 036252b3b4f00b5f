"""The course as static files, with its Python run by Pyodide in the visitor's browser."""

from neuron_lab.lesson.course import CLASSROOM, COURSE

# Each is fetched when it is first imported. The other packages come at the start.
LAZY_PACKAGES = (
    *("chardet", "latex2mathml", "pygments", "python_calamine", "segno", "xlrd"),
    *("numpy.fft", "numpy.ma", "numpy.polynomial", "numpy.random"),
    *(
        "neuron_lab.tables",
        "neuron_lab.pictures",
        *(f"pages.{lesson}" for lesson in (*COURSE, CLASSROOM)),
    ),
)
