"""Rooms, in the server's memory. The teacher's and the learners' browsers hold all that rebuilds one."""

import hashlib
import secrets
import time
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any
from weakref import WeakKeyDictionary, WeakSet

from neuron_lab.classroom.classwork import (
    MAX_SEATS,
    NO_VOTE,
    Lead,
    Poll,
    Register,
    merged_votes,
)
from neuron_lab.lesson.language import N_, UserError

MAX_ROOMS = 100
CODE_LENGTH, CODE_LETTERS = 6, "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # none looks like another
SILENCE_SECONDS = 75  # a browser may hold a hidden tab to one report a minute
IDLE_SECONDS, FORGET_SECONDS = 600, 4 * 3600
REPLICA = secrets.token_hex(4)  # tells this server's rooms from those of another behind the proxy

available = False  # the host says so, if it serves many browsers


class Bell:
    """How a room tells one tab that there is news. The host gives it a `ring`."""

    ring: Callable[[], None] = staticmethod(lambda: None)


@dataclass(eq=False)
class Seat:
    name: str = ""
    votes: str = ""
    tabs: WeakSet[Bell] = field(default_factory=WeakSet)
    heard: float = 0
    place: tuple[str, str, int] = ("", "", 0)  # a lesson, the title of its step or scene, the step
    since: float = 0
    answer: str = ""
    misses: int = 0  # wrong answers and hints at this place
    done: bool = True
    work: str = ""
    work_since: float = 0

    @property
    def present(self) -> bool:
        return bool(self.tabs) and time.monotonic() - self.heard < SILENCE_SECONDS


@dataclass(eq=False)
class Room:
    register: Register
    seats: dict[str, Seat] = field(default_factory=dict)
    teachers: WeakSet[Bell] = field(default_factory=WeakSet)
    handout: str = ""  # the text of the lecture, if it is not one that every browser has
    led: float = 0

    @property
    def code(self) -> str:
        return code_of(self.register.key)

    @property
    def lead(self) -> Lead:
        return self.register.lead

    @property
    def polls(self) -> tuple[Poll, ...]:
        return self.register.polls

    @property
    def present(self) -> int:
        return sum(seat.present for seat in self.seats.values())

    @property
    def is_free(self) -> bool:
        """Also when the teacher has gone without closing it."""
        return self.lead.free or self.is_deserted

    @property
    def is_deserted(self) -> bool:
        return time.monotonic() - self.led > IDLE_SECONDS

    def change(self, **changes: Any) -> None:
        """Of the register. Only the teacher's tabs are told."""
        version = self.register.version + 1
        self.register = self.register.model_copy(update=changes | {"version": version})
        self.tell_teacher()

    def direct(self, **changes: Any) -> None:
        self.change(lead=self.lead.model_copy(update=changes))
        self.tell_all()

    def tell_teacher(self) -> None:
        for bell in self.teachers:
            bell.ring()

    def tell_all(self) -> None:
        code = self.code
        for bell, wanted in list(_listening.items()):
            if wanted == code:
                bell.ring()

    def seat(self, number: str) -> Seat | None:
        """None if the room is full. Someone who left without answering gives up their seat."""
        if number not in self.seats and len(self.seats) >= MAX_SEATS:
            self.seats = {n: s for n, s in self.seats.items() if s.present or s.votes}
        if number not in self.seats and len(self.seats) < MAX_SEATS:
            self.seats[number] = Seat()
        return self.seats.get(number)

    def counts(self, poll: int) -> list[int]:
        bars = [seat.votes[poll : poll + 1] for seat in self.seats.values()]
        return [bars.count(str(bar)) for bar in range(len(self.polls[poll].labels))]

    def copy_for_teacher(self) -> Register:
        seats = {n: (s.name, s.votes) for n, s in self.seats.items() if s.votes.strip(NO_VOTE)}
        if seats != self.register.seats:
            self.register = self.register.model_copy(update={"seats": seats})
        return self.register


_rooms: dict[str, Room] = {}  # by fingerprint
_listening = WeakKeyDictionary[Bell, str]()  # with the code, since the room may not be here yet


@lru_cache(maxsize=1024)
def fingerprint(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


@lru_cache(maxsize=256)
def code_of(key: str) -> str:
    """It follows from the key, so a server that has never seen the room can check who may lead it."""
    number, base = int(fingerprint(key), 16), len(CODE_LETTERS)
    return "".join(CODE_LETTERS[number // base**place % base] for place in range(CODE_LENGTH))


def plain_code(typed: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed).upper()))[:12]


def listen(bell: Bell, code: str) -> None:
    if _listening.get(bell, "") != code:
        hang_up(bell)
        _listening[bell] = code


def hang_up(bell: Bell) -> None:
    code = _listening.pop(bell, "")
    for room in _rooms.values() if code else ():
        room.teachers.discard(bell)
        for seat in room.seats.values() if room.code == code else ():
            if bell in seat.tabs:
                seat.tabs.discard(bell)
                room.tell_teacher()


def find_room(code: str, known: str = "") -> Room | None:
    """Someone who has been in the room knows its fingerprint, and is not given another."""
    if known:
        return _rooms.get(known)
    return next((room for room in _rooms.values() if room.code == code), None)


def room_from(register: Register) -> Room:
    """The room of this key, built or brought up to date from the teacher's copy."""
    room = _rooms.get(fingerprint(register.key))
    if room is None or room.register.version < register.version:
        room = room or _new_room(register)
        room.register = register
        for number, (name, votes) in register.seats.items():
            if seat := room.seat(number):
                seat.name, seat.votes = seat.name or name, merged_votes(votes, seat.votes)
        room.tell_all()
    room.led = time.monotonic()
    return room


def _new_room(register: Register) -> Room:
    patience = IDLE_SECONDS if len(_rooms) >= MAX_ROOMS else FORGET_SECONDS
    for name, room in list(_rooms.items()):
        if time.monotonic() - room.led > patience:
            del _rooms[name]
    if len(_rooms) >= MAX_ROOMS:
        raise UserError(N_("This server already has {limit} rooms. Try later."), limit=MAX_ROOMS)
    _rooms[fingerprint(register.key)] = room = Room(register)
    return room
