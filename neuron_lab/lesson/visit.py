"""What one tab knows of its stay in a lesson. The browser keeps it across reloads."""

from collections.abc import Mapping
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

MAX_LINK_CHARACTERS = 20_000

Id = Annotated[str, Field(pattern=r"^[a-z0-9_\-]{1,40}$")]
Ids = Annotated[frozenset[Id], Field(max_length=200)]
Link = Annotated[str, Field(max_length=MAX_LINK_CHARACTERS)]
Restriction = Literal["show", "lock", "hide"]


class Heard(NamedTuple):
    """What this tab last heard from its room. It holds while the server is away."""

    serial: int = 0  # of the place to which the teacher led
    poll: Annotated[int, Field(ge=-1, lt=1000)] = -1  # of the step's question
    voting: bool = False
    withheld: bool = False
    led: bool = False
    paused: bool = False


class Visit(NamedTuple):
    origin: Link = ""  # the link that was opened, to which Reset returns
    handled: Ids = frozenset()  # settings, work and actions that the learner has changed or used
    given: Ids = frozenset()  # challenges that are solved, but not by the learner
    restrictions: Annotated[Mapping[Id, Restriction], Field(max_length=100)] = {}  # chosen in Share
    address: Annotated[str, Field(max_length=60)] = ""  # chosen in Join
    heard: Heard = Heard()


class Place(NamedTuple):
    """Where the learner is in the whole course. All tabs share it."""

    explore: bool = False  # lessons open on their scenes, not on their guides
    lesson: Annotated[str, Field(max_length=40)] = ""
    step: Annotated[int, Field(ge=0, lt=100)] = 0
