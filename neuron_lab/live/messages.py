"""What a browser may send, with a bound on every part."""

from typing import Annotated, Any

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)

from neuron_lab.classroom.classwork import MAX_ITEMS
from neuron_lab.lesson.visit import Id, Link, Place, Visit

MAX_MESSAGE_BYTES = 1_000_000
MAX_EVENTS = 16


def _unless_spoilt(value: Any, check: ValidatorFunctionWrapHandler) -> Any:
    """It comes from the browser's storage, so refusing it would lock that browser out."""
    try:
        return check(value)
    except ValidationError:
        return None


Stored = WrapValidator(_unless_spoilt)
Marks = Annotated[dict[Id, bool], Field(max_length=16)]
Serial = Annotated[int, Field(ge=0, lt=2**53)]


class Message(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)


class Event(Message):
    action: Id
    args: Annotated[dict[str, Any], Field(max_length=16)] = {}
    quiet: bool = False  # it leaves a notice standing
    gesture: Serial = 0  # the same for all events of one drag; 0 for pointing and for ticks


class Opening(Message):
    """It is sent once per lesson and connection."""

    lesson: Id
    link: Link = ""
    replaces: Annotated[Link | None, Stored] = None  # the stored settings, if a link has just won
    visit: Annotated[Visit | None, Stored] = None
    again: bool = False  # the page has only been reconnected
    lang: Annotated[str, Field(max_length=8)] = "en"
    token: Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]
    page: Annotated[str, Field(max_length=500, pattern=r"^https?://[^\s?#]+$")]


class Request(Message):
    id: Serial
    open: Opening | None = None
    # What is new in the browser's storage.
    work: Annotated[dict[str, Any], Field(max_length=128)] = {}
    classwork: Annotated[dict[str, Any], Field(max_length=MAX_ITEMS)] | None = None
    ahead: bool = False  # it brings only the classwork, which would not fit beside the work
    progress: Annotated[Annotated[dict[Id, Marks], Field(max_length=64)] | None, Stored] = None
    course: Annotated[Place | None, Stored] = None
    events: Annotated[list[Event], Field(max_length=MAX_EVENTS)] = []
    narrow: bool = False
    reduced_motion: bool = False
