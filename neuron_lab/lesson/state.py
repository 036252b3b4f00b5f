"""One learner's state in one lesson: what a view reads and an action changes."""

from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from pydantic import ValidationError

from neuron_lab.lesson.language import N_, UserError, _
from neuron_lab.lesson.settings import Settings, Work, declared, defaults

S = TypeVar("S", bound=Settings)
W = TypeVar("W", bound=Work)

# For each lesson, whether each of its challenges is solved.
Progress = dict[str, dict[str, bool]]


class Download(NamedTuple):
    name: str
    mime: str
    content: bytes


@dataclass
class State(Generic[S, W]):
    settings: S
    work: W
    token: str = ""  # names this tab in the server's stores; never put it in a link or a view
    narrow: bool = False  # a phone: one column, about 360 px wide
    reduced_motion: bool = False  # the learner asked for reduced motion
    progress: Progress = field(default_factory=dict)
    notice: str = ""  # a passing message, shown until the next click or drag
    download: Download | None = None  # set it, and the browser saves the file
    destination: tuple[str, str] | None = None  # set (lesson, query), and the browser goes there
    scratch: dict[str, Any] = field(default_factory=dict)  # a cache; a reconnection empties it

    def set(self, **changes: Any) -> None:
        """Change settings, checked against their declaration. Locked ones stay as they are."""
        model, locked = type(self.settings), self.settings.locked
        allowed = {name: value for name, value in changes.items() if name not in locked}
        try:
            self.settings = model.model_validate(vars(self.settings) | allowed)
        except ValidationError as error:
            name = str(error.errors()[0]["loc"][0])
            kind = declared(model)[name]
            expected = kind.expected(whole=isinstance(defaults(model)[name], int))
            label = _(kind.label) or name
            raise UserError(N_("{name}: {expected}."), name=label, expected=expected) from error

    def load(self, **example: Any) -> None:
        """Set a whole example, unless the link bars a part of it: half of one teaches nothing."""
        for name in sorted(self.settings.barred & example.keys()):
            if example[name] != getattr(self.settings, name):
                label = _(declared(type(self.settings))[name].label) or name
                raise UserError(
                    N_("This example would change “{name}”, which the link fixes."), name=label
                )
        self.set(**example)

    def keep(self, **changes: Any) -> None:
        """Change the learner's work. Only the fields named are checked and sent to the browser."""
        work = self.work.model_copy()
        for name, value in changes.items():
            work.__pydantic_validator__.validate_assignment(work, name, value)
        self.work = work
