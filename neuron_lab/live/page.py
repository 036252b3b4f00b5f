"""What a host gives the live view before its first message: a skeleton, styles, words and limits."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

from neuron_lab.lesson.language import _
from neuron_lab.lesson.visit import MAX_LINK_CHARACTERS
from neuron_lab.live.messages import MAX_EVENTS, MAX_MESSAGE_BYTES
from neuron_lab.paths import STATIC

SKELETON = """\
<div data-part="style" hidden></div>
<header data-part="head"></header>
<div data-part="guide"></div>
<div data-part="toolbar"></div>
<div class="stage">
  <div data-part="picture"></div>
  <div data-part="summary" role="status"></div>
  <div data-part="working"></div>
</div>
<div class="side">
  <div data-part="controls"></div>
  <details class="more"><summary data-part="more-title"></summary><div data-part="more"></div></details>
</div>
<div data-part="below"></div>
<section data-part="challenges"></section>
<div data-part="reading"></div>
<div data-part="share"></div>
<div data-part="files" hidden></div>
<div class="messages" role="status"><div data-part="term"></div><div data-part="notice"></div><p class="trouble"></p></div>"""
LIMITS = {"bytes": MAX_MESSAGE_BYTES, "events": MAX_EVENTS, "link": MAX_LINK_CHARACTERS}
# Files that installed packages carry for the browser. A host serves them under live/.
LIBRARY_FILES = {
    "plotly.js": ("plotly", "package_data/plotly.min.js"),
    "math.ttf": ("ziamath", "fonts/STIXTwoMath-Regular.ttf"),
}


def library_file(name: str) -> Path:
    package, path = LIBRARY_FILES[name]
    spec = find_spec(package)  # found, not imported: Plotly would take a fifth of a second
    assert spec and spec.origin
    return Path(spec.origin).parent / path


@cache
def live_style() -> str:
    names = "layout", "controls", "pictures", "prose", "guide", "room"
    return "".join((STATIC / f"{name}.css").read_text(encoding="utf-8") for name in names)


def page_words() -> dict[str, str]:
    """What the browser may have to say when Python is not answering."""
    return {
        "offline": _("Reconnecting. Your work is kept."),
        "working": _("Working…"),
        "reading": _("Reading the file…"),
        "unsaved": _("This browser cannot save your work. It will last until you leave the page."),
    }
