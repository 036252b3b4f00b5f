"""What a browser keeps for a class, apart from any lesson: handouts, answers, seats and rooms."""

from typing import Annotated, NamedTuple

from pydantic import Field

from neuron_lab.lesson.language import N_, UserError
from neuron_lab.lesson.visit import Id, Link
from neuron_lab.lesson.work import Work

MAX_BYTES, MAX_ITEMS = 800_000, 1000  # so that all of it fits in one message
MAX_POLLS, MAX_SEATS, MAX_NAME, MAX_LABEL = 100, 300, 40, 200
VOTING, RESULTS, ANSWER = range(3)  # the stages of a poll
NO_VOTE = "-"

Name = Annotated[str, Field(max_length=MAX_NAME)]
Label = Annotated[str, Field(max_length=MAX_LABEL)]
Secret = Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]
Markdown = Annotated[str, Field(max_length=50_000)]
Votes = Annotated[str, Field(pattern=r"^[0-9\-]*$", max_length=MAX_POLLS)]  # a bar for each poll
Index = Annotated[int, Field(ge=-1, lt=MAX_POLLS)]


class Poll(NamedTuple):
    """One round of one question. Asking again makes another with the same `topic`."""

    topic: Id
    title: Label
    labels: Annotated[tuple[Label, ...], Field(min_length=1, max_length=10)]
    right: Index = -1
    has_choices: bool = True  # or else its bars are outcomes, such as slips
    stage: Annotated[int, Field(ge=VOTING, le=ANSWER)] = VOTING


class Lead(Work):
    """What the teacher wants on every screen."""

    serial: Annotated[int, Field(ge=0)] = 0  # it grows whenever learners must open the place afresh
    lesson: Annotated[str, Field(max_length=40)] = ""
    place: Annotated[str, Field(max_length=1300)] = ""  # the scene or step
    link: Link = ""
    picture: Link = ""  # the teacher's settings when work was collected
    handout: Annotated[str, Field(max_length=400)] = ""
    poll: Index = -1  # of the step's question
    typed: Index = -1  # of a question that was typed on the spot
    free: bool = False
    paused: bool = False
    collecting: bool = False
    closed: bool = False


class Register(Work):
    """The teacher's copy of a room, from which a restarted server builds it again."""

    key: Secret
    version: Annotated[int, Field(ge=0)] = 0
    opened: float = 0
    lead: Lead = Field(default_factory=Lead)
    polls: Annotated[tuple[Poll, ...], Field(max_length=MAX_POLLS)] = ()
    seats: Annotated[dict[Id, tuple[Name, Votes]], Field(max_length=MAX_SEATS)] = {}  # noqa: RUF012
    seen: Annotated[tuple[Id, ...], Field(max_length=2 * MAX_SEATS)] = ()  # work, by its digest
    hidden: Annotated[tuple[Id, ...], Field(max_length=2 * MAX_SEATS)] = ()


class Ticket(Work):
    """A learner's copy of their seat in a room."""

    secret: Secret
    room: Annotated[str, Field(max_length=64)]  # its fingerprint: a code is too short to trust
    joined: float = 0
    votes: Votes = ""
    told: bool = False  # what is shared


class Card(NamedTuple):
    """One step of the lecture that is being made."""

    order: float
    text: Markdown


class Classwork(Work):
    name: Name = ""
    student: Name = ""  # their ID
    answers: dict[Id, Annotated[str, Field(max_length=4000)]] = Field(default_factory=dict)
    handouts: dict[Id, Markdown] = Field(default_factory=dict)  # opened from files
    draft: dict[Id, Card] = Field(default_factory=dict)
    draft_title: Label = ""
    draft_is_homework: bool = False
    question: Annotated[str, Field(max_length=2000)] = ""  # being typed for the room
    tickets: dict[Name, Ticket] = Field(default_factory=dict)
    room_handout: Markdown = ""  # the lecture that a learner's room follows
    registers: dict[Name, Register] = Field(default_factory=dict)


# Undo leaves the rest alone: it must not take back a vote, or lose a room's key.
UNDOABLE = "answers", "handouts", "draft", "draft_title", "draft_is_homework"


def within_bounds(classwork: Classwork) -> Classwork:
    items = sum(len(value) for value in vars(classwork).values() if isinstance(value, dict))
    if items > MAX_ITEMS - 20 or len(classwork.model_dump_json().encode()) > MAX_BYTES - 50 * items:
        raise UserError(
            N_(
                "This browser holds as much classwork as it can. Remove an old file, homework or room under Classroom."
            )
        )
    return classwork


def with_vote(votes: str, poll: int, bar: int) -> str:
    return f"{votes[:poll]:-<{poll}}{bar}{votes[poll + 1 :]}"


def merged_votes(earlier: str, later: str) -> str:
    size = max(len(earlier), len(later))
    pairs = zip(earlier.ljust(size, NO_VOTE), later.ljust(size, NO_VOTE), strict=True)
    return "".join(old if new == NO_VOTE else new for old, new in pairs)
