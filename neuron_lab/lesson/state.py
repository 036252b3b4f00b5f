"""One learner's state in one lesson: what a view reads and an action changes."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pydantic import ValidationError

from neuron_lab.classroom.classwork import Classwork, within_bounds
from neuron_lab.guide.steps import Handout
from neuron_lab.lesson.language import N_, UserError, _
from neuron_lab.lesson.settings import Settings, declared, is_whole
from neuron_lab.lesson.typed_numbers import AmbiguousNumber
from neuron_lab.lesson.visit import Place, Visit
from neuron_lab.lesson.work import Work, changed

# For each lesson, whether each of its challenges is solved.
Progress = dict[str, dict[str, bool]]


class Download(NamedTuple):
    name: str
    mime: str
    content: bytes


@dataclass
class State[S: Settings, W: Work]:
    settings: S
    work: W
    token: str = ""  # names this tab in the server's stores; never put it in a link or a view
    narrow: bool = False  # a phone: one column, about 360 px wide
    reduced_motion: bool = False
    progress: Progress = field(default_factory=dict)
    visit: Visit = field(default_factory=Visit)
    course: Place = field(default_factory=Place)
    classwork: Classwork = field(default_factory=Classwork.model_construct)
    handout: Handout | None = None  # the one that `settings.handout` names
    load_lesson: Any = None  # for a handout, whose steps name other lessons
    shown: frozenset[str] | None = None  # the parts that a guide's step shows; None in Explore
    lit: frozenset[str] = frozenset()
    notice: str = ""  # a passing message, shown until the next click or drag
    download: Download | None = None  # set it, and the browser saves the file
    destination: tuple[str, str] | None = None  # set (lesson, query), and the browser goes there
    by_hand: bool = True  # false once the event in hand has loaded an example
    slots: dict[object, Any] = field(default_factory=dict)  # see cache.py

    @property
    def guided(self) -> bool:
        return self.shown is not None

    def shows(self, part: str) -> bool:
        return self.shown is None or part in self.shown

    def set(self, **changes: Any) -> None:
        """Change settings, checked against their declaration. Changing a locked one is refused."""
        old, model = self.settings, type(self.settings)
        try:
            new = model.model_validate(vars(old) | changes)
        except ValidationError as error:
            name = str(error.errors()[0]["loc"][0])
            expected = declared(model)[name].expected(is_whole(model, name))
            text = ambiguity(error) or expected
            raise UserError(
                N_("{name}: {expected}."), name=label_of(old, name), expected=text
            ) from error
        for name in old.locked:
            if getattr(new, name) != getattr(old, name):
                raise lock_error(old, name)
        self.settings = new

    def set_unlocked(self, **changes: Any) -> None:
        """For changes that merely go along with another: locked settings stay as they are."""
        locked = self.settings.locked
        self.set(**{name: value for name, value in changes.items() if name not in locked})

    def load(self, **example: Any) -> None:
        """Set a whole example, unless the link bars a part of it: half of one teaches nothing.

        No challenge is earned by what an example sets.
        """
        for name in sorted(self.settings.barred & example.keys()):
            if example[name] != getattr(self.settings, name):
                message = N_("This example would change “{name}”, which the link fixes.")
                raise UserError(message, name=label_of(self.settings, name))
        self.set(**example)
        self.by_hand, self.visit = False, self.visit._replace(handled=frozenset())

    def keep(self, **changes: Any) -> None:
        """Change the learner's work. The browser stores it, and Undo can take it back."""
        self.work = changed(self.work, **changes)

    def keep_classwork(self, **changes: Any) -> None:
        """The same for what belongs to no one lesson."""
        self.classwork = within_bounds(changed(self.classwork, **changes))


def label_of(settings: Settings, name: str) -> str:
    return _(declared(type(settings))[name].label) or name


def lock_error(settings: Settings, name: str) -> UserError:
    return UserError(N_("“{name}” is locked by this link."), name=label_of(settings, name))


def ambiguity(error: ValidationError) -> str:
    """The advice for a number that could be read in two ways, if that is what went wrong."""
    cause = error.errors()[0].get("ctx", {}).get("error")
    if not isinstance(cause, AmbiguousNumber):
        return ""
    return _(
        "“{text}” can be read in two ways. Write decimals as 0.5, thousands as 1000, and lists as 1, 2, 3",
        text=str(cause)[:40],
    )
