"""What a lesson is made of."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from markupsafe import Markup

from neuron_lab.lesson.settings import Settings
from neuron_lab.lesson.state import State
from neuron_lab.lesson.work import Work

AnyState = State[Any, Any]

# Takes the state first. Its other parameters are checked against their annotations, and come
# from the gesture's own arguments or from what the browser adds: value, x, y, phase, points, dt.
Action = Callable[..., Awaitable[None] | None]


class Repeat(NamedTuple):
    """Call `action` every so often while the tab is visible, never faster than replies arrive."""

    action: Action
    milliseconds: float


class Call(NamedTuple):
    """A function of neuron_lab.textbook, to be shown with the values that it computes."""

    function: Callable[..., Any]
    arguments: tuple[Any, ...]


class Stepper(NamedTuple):
    """Stages 0 to `last` within a scene, for a clicker. `go(state, stage)` shows another."""

    now: int
    last: int
    go: Callable[[AnyState, int], None]


@dataclass
class View:
    """All that a scene shows for one state. Each item of a list is sent only when it changes."""

    picture: Sequence[Markup]  # panels, side by side; stacked on a phone
    summary: str  # the picture's present state in words, shown and read aloud
    toolbar: Sequence[Markup] = ()  # Play, Step, Clear: above the picture on a phone
    controls: Sequence[Markup] = ()
    working: Sequence[Markup] = ()  # the arithmetic, under the picture
    more: Sequence[Markup] = ()  # rare controls, folded away
    below: Sequence[Markup] = ()  # full-width material under everything else
    repeat: Repeat | None = None
    code: Call | None = None
    stepper: Stepper | None = None


class Scene(NamedTuple):
    id: str
    title: str
    prompt: str  # one sentence that says what to do first
    view: Callable[[AnyState], View]
    parts: tuple[str, ...] = ()  # what a guide can show or light, by name


class Challenge(NamedTuple):
    """Checked after each gesture in its scene, so `solved` must be quick.

    `by` names the settings, work or actions of which the learner must have handled one. It
    matters where a link could leave the answer ready, for Play or another setting to bring out.
    """

    id: str
    scene: str
    text: str
    hint: str
    solved: Callable[[AnyState], bool]
    by: tuple[str, ...] = ()


class Problem(NamedTuple):
    """One learner's numbers for a Calculate question."""

    settings: Mapping[str, Any]  # that put them in the picture
    values: Mapping[str, Any]  # for the {{blanks}} in the question's words
    answer: float
    working: str
    slips: Mapping[str, float] = {}  # a reply, marked with N_, and the answer that gets it
    tolerance: float = 0.006


class Exercise(NamedTuple):
    """A Code question. A gap is a piece of the function's source, with wrong fillings and replies."""

    function: Callable[..., Any]
    cases: Sequence[tuple[Any, ...]]
    gaps: Mapping[str, Mapping[str, str]]


class Upload(NamedTuple):
    """`read(content, name)` runs in a worker, and `accept(state, result)` is given its result.

    Either may raise UserError. The file itself is dropped once it has been read.
    """

    key: str
    label: str
    megabytes: int
    read: Callable[[bytes, str], Any]
    accept: Callable[[AnyState, Any], Awaitable[None] | None]


class Exhibit(NamedTuple):
    """One learner's work, as a room shows it. `hide` and `open` are attributes for a click."""

    work: str
    hide: Markup
    open: Markup


class Wall(NamedTuple):
    """A whole room's work on one picture. `take` gives a learner's as a short text, or "".

    Work that is `free_form` is shown only once the teacher has seen it.
    """

    take: Callable[[AnyState], str]
    draw: Callable[[AnyState, Sequence[Exhibit]], Markup]
    open: Callable[[AnyState, str], None]
    free_form: bool = False


class Script(NamedTuple):
    """Code for "Take the code". It uses np, plt and the textbook's names freely, with no imports."""

    body: str
    files: Mapping[str, bytes] = {}  # data that it opens; the download then becomes a zip


# An alias is lazy, while a dataclass would load numpy.random, which a browser must fetch.
type ProblemMaker = Callable[[np.random.Generator], Problem]


@dataclass(eq=False)
class Lesson:
    id: str
    settings: type[Settings]
    scenes: Sequence[Scene]
    work: type[Work] = Work
    actions: Sequence[Action] = ()
    challenges: Sequence[Challenge] = ()
    source: Sequence[Callable[..., Any]] = ()  # the nncore functions to show, as they ran
    script: Callable[[AnyState], Script] | None = None
    uploads: Sequence[Upload] = ()
    wall: Wall | None = None
    # What the guide's questions name.
    goals: Mapping[str, Callable[[AnyState], bool]] = field(default_factory=dict)
    problems: Mapping[str, ProblemMaker] = field(default_factory=dict)
    exercises: Mapping[str, Exercise] = field(default_factory=dict)
    # Given a link's values, the lesson and values to go to instead, if its scene has moved.
    moved: Callable[[dict[str, str]], tuple[str, dict[str, str]] | None] = lambda values: None
    # Brings settings and work into line, on opening and after each event, given the earlier settings.
    reconcile: Callable[[AnyState, Any], None] = lambda state, before: None
    style: str = field(default="", repr=False)  # CSS that no other lesson could use
    default_scene: str = ""  # what a link opens if it names no scene, where not the first tab

    @cached_property
    def scene_by_id(self) -> dict[str, Scene]:
        return {scene.id: scene for scene in self.scenes}

    @cached_property
    def link_scenes(self) -> list[str]:
        """The scenes that a link may name, with the default first."""
        return sorted(self.scene_by_id, key=lambda scene: scene != self.default_scene)

    @cached_property
    def action_by_name(self) -> dict[str, Action]:
        return {action.__name__: action for action in self.actions}


LessonLoader = Callable[[str], Lesson]
