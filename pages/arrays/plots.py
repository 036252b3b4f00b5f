"""Two Matplotlib programs, line by line, beside a sketch of what they draw."""

import base64
from functools import lru_cache

import numpy as np
from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.images import grey_image
from neuron_lab.draw.markup import NOTHING, column, join, note, tag
from neuron_lab.draw.plane import Plane
from neuron_lab.lesson.controls import button, control, undo_buttons
from neuron_lab.lesson.gestures import gesture
from neuron_lab.lesson.language import N_, _
from neuron_lab.lesson.parts import Script, View
from pages.arrays.settings import OPTIONAL_LINES, PICTURE_SIDE, ArraysSettings, Learner, paint

CURVES = Plane(62, 44, 356, 290, (-0.3, 6.3), (-1.1, 1.1))
IMAGE = Plane(90, 44, 290, 290, (-0.5, PICTURE_SIDE - 0.5), (PICTURE_SIDE - 0.5, -0.5))
IMPORTS = "import numpy as np\nimport matplotlib.pyplot as plt"
MEANINGS = {
    "import": N_("These two lines load NumPy as np, and Matplotlib as plt."),
    "arange": N_("arange makes the x values. A smaller step gives a smoother curve."),
    "plot": N_("plot joins the points (x, y) with straight lines."),
    "cos": N_("Each further plot adds a curve. linestyle makes this one dashed."),
    "xlabel": N_("xlabel names the horizontal axis."),
    "ylabel": N_("ylabel names the vertical axis."),
    "title": N_("title writes a heading above the picture."),
    "legend": N_("legend lists each curve with its label."),
    "imread": N_("imread reads a picture file into an array: 0 is black and 1 is white."),
    "imshow": N_("imshow draws an array as a picture, with row 0 at the top."),
    "show": N_("show opens a window with all that has been drawn."),
}


def program(settings: ArraysSettings) -> dict[str, str]:
    """Each line by its name. One that is switched off becomes a comment."""
    if settings.plot == "curves":
        lines = {
            "arange": f"x = np.arange(0, 6, {settings.step})",
            "plot": 'plt.plot(x, np.sin(x), label="sin")',
            "cos": 'plt.plot(x, np.cos(x), label="cos", linestyle="--")',
            "xlabel": 'plt.xlabel("x")',
            "ylabel": 'plt.ylabel("y")',
            "title": 'plt.title("sin & cos")',
            "legend": 'plt.legend(loc="lower left")',
        }
    else:
        lines = {
            "imread": 'image = plt.imread("digit.png")',
            "imshow": 'plt.imshow(image, cmap="gray", vmin=0, vmax=1)',
            "title": 'plt.title("digit.png")',
        }
    switched = {name: "# " * (name in settings.off) + line for name, line in lines.items()}
    return switched | {"show": "plt.show()"}


def plot_script(settings: ArraysSettings) -> Script:
    png = base64.b64decode(grey_image(settings.image).partition(",")[2])
    files = {"digit.png": png} if settings.plot == "image" else {}
    first, *rest = program(settings).values()
    name = first.partition(" ")[0]
    return Script("\n".join([first, f"print({name})", *rest]), files)


def plots(state: Learner) -> View:
    settings = state.settings
    lines, curves = {"import": IMPORTS} | program(settings), settings.plot == "curves"
    line = settings.line if settings.line in lines else "plot" if curves else "imread"
    listing = (_line(name, text, name == line, settings.off) for name, text in lines.items())
    parts = (_curve_parts if curves else _image_parts)(settings, line)
    shapes = [
        svg.group(NOTHING if name in settings.off else shape, cls="focus" if name == line else "")
        for name, shape in parts.items()
    ]
    pen = NOTHING if curves else IMAGE.surface(paint, _("Turn pixels on or off"))
    title = _("A sketch of what it draws")
    remark = (
        _("Download the program, and run it with Python to see Matplotlib's own picture.")
        if curves
        else _("Draw on the picture to change digit.png. It is downloaded with the program.")
    )
    return View(
        picture=[
            column(tag("div", *listing, cls="program"), width=500),
            svg.panel(430, 390, svg.group(*shapes, cls="result"), pen, label=title, title=title),
        ],
        summary=_(MEANINGS[line]),
        working=[note(remark)],
        toolbar=[control(state, "plot"), NOTHING if curves else undo_buttons()],
        controls=[
            control(state, "step") if curves else NOTHING,
            button(_("Download the program"), "take_code"),
        ],
    )


@lru_cache(maxsize=1024)
def _line(name: str, text: str, lit: bool, off: tuple[str, ...]) -> Markup:
    point, cls = gesture("point", "set", name="line", value=name), "lit" if lit else ""
    if name not in OPTIONAL_LINES:
        return tag("button", text, cls=cls, type="button", attrs=point)
    then = ",".join(sorted(set(off) ^ {name}))
    on = name not in off
    return button(text, "set", cls=f"{cls} switch", pressed=on, attrs=point, name="off", value=then)


def _curve_parts(settings: ArraysSettings, line: str) -> dict[str, Markup]:
    x = np.arange(0, 6, settings.step)
    keys = [("sin", "pos"), ("cos", "neg dashed")][: 1 if "cos" in settings.off else 2]
    legend = [svg.rect(72, 316 - 24 * len(keys), 92, 24 * len(keys) + 8, "hollow thin")]
    for k, (name, cls) in enumerate(keys):
        y = 332 - 24 * (len(keys) - k)
        legend += [svg.line(80, y, 114, y, cls), svg.text(124, y, name, "start")]
    return {
        "show": CURVES.axes("", "", 1, 0.5),
        "plot": CURVES.curve(x, np.sin(x), "pos thick" if line == "plot" else "pos"),
        "cos": CURVES.curve(x, np.cos(x), "neg dashed thick" if line == "cos" else "neg dashed"),
        "arange": CURVES.points(np.column_stack([x, np.sin(x)]) if line == "arange" else [], 1, 4),
        "xlabel": svg.text(240, 372, "x", "large"),
        "ylabel": svg.text(12, 189, "y", "large"),
        "title": svg.text(240, 22, "sin & cos", "large"),
        "legend": join(legend),
    }


def _image_parts(settings: ArraysSettings, line: str) -> dict[str, Markup]:
    picture = IMAGE.image(grey_image(settings.image), "pixels")
    frame = svg.rect(IMAGE.left, IMAGE.top, IMAGE.width, IMAGE.height, "outline thin", corner=0)
    numbers = (
        svg.text(*IMAGE.at(j, i), int(value), "on-white" if value else "on-black")
        for (i, j), value in np.ndenumerate(settings.image)
    )
    return {
        "imshow": IMAGE.axes("", "", 1, 1) + picture + frame,
        "imread": join(numbers) if line == "imread" else NOTHING,
        "title": svg.text(235, 22, "digit.png", "large"),
    }
