"""What the link holds, and the drawing that the browser keeps."""

import base64
from typing import Annotated

from pydantic import AfterValidator, Field

from neuron_lab.lesson.language import N_
from neuron_lab.lesson.settings import Choice, Number, Settings, Toggle
from neuron_lab.lesson.state import State
from neuron_lab.lesson.work import Items, Work
from neuron_lab.reader.doubts import Doubt
from neuron_lab.runs.reader import MAX_HIDDEN_LAYERS, MAX_NEURONS
from neuron_lab.runs.run import MAX_CHECKPOINTS

MAX_STROKES = 60
MAX_STROKE_POINTS = 400
MAX_POINTS = 3000
INK_SIDES = (28, 56)  # a test image, and a cleaned-up picture
MAX_SHIFT = 8
OUTPUT_LAYER = MAX_HIDDEN_LAYERS + 1
STRONGEST = -1

TOOLS = {"pen": N_("Pen"), "eraser": N_("Eraser")}
NETWORKS = {"course": N_("The course's"), "own": N_("Your own")}


class DigitSettings(Settings):
    tool: Annotated[str, Choice(N_("Draw with"), TOOLS, transient=True)] = "pen"
    centring: Annotated[bool, Toggle(N_("Crop and centre the ink"))] = True
    network: Annotated[str, Choice(N_("Network"), NETWORKS)] = "course"
    point: Annotated[int, Number("", 0, MAX_CHECKPOINTS)] = MAX_CHECKPOINTS
    pixel: Annotated[int, Number("", 0, 783)] = 14 * 28 + 16
    pointing: Annotated[bool, Toggle("", transient=True)] = False
    layer: Annotated[int, Number("", 1, OUTPUT_LAYER)] = OUTPUT_LAYER
    neuron: Annotated[int, Number("", STRONGEST, MAX_NEURONS - 1)] = STRONGEST
    term: Annotated[int, Number(N_("Show one term of the sum"), 1, 784)] = 1
    right: Annotated[float, Number(N_("Shift right"), -MAX_SHIFT, MAX_SHIFT, step=0.5)] = 0.0
    down: Annotated[float, Number(N_("Shift down"), -MAX_SHIFT, MAX_SHIFT, step=0.5)] = 0.0
    turn: Annotated[int, Number(N_("Rotate (degrees)"), -180, 180)] = 0
    thicken: Annotated[float, Number(N_("Thicken (pixels)"), -1, 4, step=0.1)] = 0.0
    noise: Annotated[float, Number(N_("Noise"), 0, 1, step=0.02)] = 0.0
    recentre: Annotated[bool, Toggle(N_("Crop and centre it again"))] = False


Share = Annotated[float, Field(ge=0, le=1)]
Spot = tuple[Share, Share]
Stroke = Annotated[tuple[Spot, ...], Field(max_length=MAX_STROKE_POINTS)]


def _few_points(strokes: tuple[Stroke, ...]) -> tuple[Stroke, ...]:
    if not all(strokes) or sum(map(len, strokes)) > MAX_POINTS:
        raise ValueError("an empty stroke, or too many points")
    return strokes


def _square(ink: str) -> str:
    if ink and len(base64.b64decode(ink, validate=True)) not in [s * s for s in INK_SIDES]:
        raise ValueError("not a square of a known size")
    return ink


class Drawing(Work):
    """Places run from 0 to 1, with y downwards. `ink` is a square of bytes, in Base64."""

    strokes: Annotated[
        tuple[Stroke, ...], Field(max_length=MAX_STROKES), AfterValidator(_few_points)
    ] = ()
    current_stroke: Stroke = ()  # apart from the rest, so that only it travels with each move
    ink: Annotated[str, Field(max_length=4200), AfterValidator(_square)] = ""
    sample: Annotated[int, Field(ge=0, lt=10_000)] | None = None  # the test image in `ink`
    picture_doubt: Doubt | None = None  # why the last picture left the pad empty
    begun: bool = False  # until the pad is first used, it shows a worked example

    @classmethod
    def migration(cls, stored: Items) -> Items:
        """The first release called the current stroke `wet`."""
        return {} if stored.get("wet") is None else {"wet": None, "current_stroke": stored["wet"]}

    @property
    def lines(self) -> tuple[Stroke, ...]:
        return (*self.strokes, self.current_stroke) if self.current_stroke else self.strokes

    @property
    def empty(self) -> bool:
        return not (self.strokes or self.current_stroke or self.ink)

    @property
    def untouched(self) -> bool:
        return self.empty and not self.begun


Learner = State[DigitSettings, Drawing]
