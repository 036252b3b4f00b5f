"""The teacher's side of a room: opening it, leading it, and putting questions to it."""

import secrets
import time
from typing import Annotated, Literal

from pydantic import Field

from neuron_lab.classroom import rooms
from neuron_lab.classroom.classwork import ANSWER, MAX_POLLS, MAX_SEATS, VOTING, Poll, Register
from neuron_lab.classroom.homework import file_name
from neuron_lab.classroom.members import led_room, news_of, own_register, room_of, work_key
from neuron_lab.classroom.polls import results, step_poll, typed_poll
from neuron_lab.classroom.rooms import Room
from neuron_lab.classroom.spreadsheet import XLSX, spreadsheet
from neuron_lab.guide.handouts import digest, shipped_handouts
from neuron_lab.guide.position import current_step
from neuron_lab.lesson.course import COURSE
from neuron_lab.lesson.language import N_, UserError
from neuron_lab.lesson.links import public_link, write_link
from neuron_lab.lesson.parts import AnyState, Lesson
from neuron_lab.lesson.state import Download
from neuron_lab.lesson.visit import Heard, Id
from neuron_lab.live.dispatch import UNUSABLE
from neuron_lab.live.handout_work import handout_text

Number = Annotated[int, Field(ge=0, lt=MAX_POLLS)]
Keys = Annotated[list[Id], Field(max_length=MAX_SEATS)]
NOT_SENT = "lang", "room", "handout", "present", "cover"


def place_of(lesson: Lesson, state: AnyState) -> str:
    settings = state.settings
    return f"{lesson.id}/{settings.exercise or settings.guide or settings.scene}"


def keep_class_with(lesson: Lesson, state: AnyState, moved: bool, afresh: bool = False) -> None:
    """The class goes where the teacher has `moved`. A tab that was merely left open leads nobody."""
    room = room_of(state) if own_register(state) else None
    if room is None or lesson.id not in COURSE or state.destination or room.lead.closed:
        return
    lead, place, handout = room.lead, place_of(lesson, state), state.settings.handout
    if not (moved or not lead.lesson) or (state.handout and state.handout.is_homework):
        return
    poll = _poll_here(lesson, state, room)
    if afresh or (place, handout, poll) != (lead.place, lead.handout, lead.poll):
        changes = {"collecting": False} if place != lead.place else {}
        link = public_link(state.settings, NOT_SENT)
        here = {"lesson": lesson.id, "place": place, "handout": handout, "link": link, "poll": poll}
        room.handout = ""
        room.direct(serial=lead.serial + 1, **here, **changes)
        bring_handout(state, room)


def bring_handout(state: AnyState, room: Room) -> None:
    """The room needs the text of a lecture that only the teacher's browser has."""
    name, earlier = room.lead.handout, room.handout
    text = "" if name in shipped_handouts("en") else handout_text(state, name)
    if text and text != earlier:
        room.handout = text
        room.direct(serial=room.lead.serial + bool(earlier))


def teachers_news(lesson: Lesson, state: AnyState, room: Room) -> Heard:
    """Another tab of theirs may be the one that leads."""
    here = (room.lead.place, room.lead.handout) == (place_of(lesson, state), state.settings.handout)
    return news_of(room, is_teacher=True) if here else Heard()


def _poll_here(lesson: Lesson, state: AnyState, room: Room) -> int:
    """The latest round of the step's question, which may be its first."""
    step = current_step(lesson, state)
    if not (step and step.question) or step.question.kind == "write":
        return -1
    key = [choice.right for choice in step.question.choices], step.question.keys.get("answer")
    topic = digest(state.handout and state.handout.fingerprint, place_of(lesson, state), key)
    if rounds := [number for number, poll in enumerate(room.polls) if poll.topic == topic]:
        return rounds[-1]
    try:
        return _add_poll(room, step_poll(lesson, step, step.question, topic))
    except UserError as error:  # the lecture goes on, with each learner answering alone
        state.notice = str(error)
        return -1


def _add_poll(room: Room, poll: Poll) -> int:
    if len(room.polls) >= MAX_POLLS:
        raise UserError(N_("A room can ask {limit} questions. Open a new one."), limit=MAX_POLLS)
    room.change(polls=(*room.polls, poll))
    return len(room.polls) - 1


def open_room(state: AnyState, lesson: Lesson) -> None:
    if not rooms.available:
        raise UserError(N_("A room needs the served app: neuron-lab --classroom."))
    if state.visit.heard.led:
        raise UserError(N_("Leave your teacher's room first."))
    if not ((old := own_register(state)) and not old.lead.closed):  # a double click opens one
        register = Register(key=secrets.token_hex(16), opened=time.time())
        code = rooms.code_of(register.key)
        state.keep_classwork(registers=state.classwork.registers | {code: register})
        rooms.room_from(register)
        state.set(room=code)
    state.set(sharing=False, board="join")


def close_room(state: AnyState, lesson: Lesson) -> None:
    """Its results stay in the teacher's browser, under Classroom."""
    led_room(state).direct(closed=True, paused=False, collecting=False, typed=-1)
    state.set(board="")


def reopen_room(state: AnyState, lesson: Lesson) -> None:
    led_room(state).direct(closed=False)


def switch(state: AnyState, lesson: Lesson, what: Literal["free", "paused"], on: bool) -> None:
    led_room(state).direct(**{what: on})
    if what == "free" and not on:
        send_picture(state, lesson)


def send_picture(state: AnyState, lesson: Lesson) -> None:
    """From the desk, it is the picture that was last sent."""
    room = led_room(state)
    room.direct(free=False, serial=room.lead.serial + 1)
    keep_class_with(lesson, state, moved=True, afresh=True)


def type_question(
    state: AnyState, lesson: Lesson, value: Annotated[str, Field(max_length=2000)]
) -> None:
    state.keep_classwork(question=value)


def ask_typed(state: AnyState, lesson: Lesson) -> None:
    room = led_room(state)
    if state.settings.board == "ask":  # or else it has just been asked
        poll = typed_poll(state.classwork.question, len(room.polls))
        room.direct(typed=_add_poll(room, poll))
        state.keep_classwork(question="")
        state.set(board="")


def end_typed(state: AnyState, lesson: Lesson) -> None:
    led_room(state).direct(typed=-1)


def show_stage(
    state: AnyState, lesson: Lesson, poll: Number, stage: Annotated[int, Field(ge=0, le=ANSWER)]
) -> None:
    room = led_room(state)
    if poll >= len(room.polls):
        raise UserError(UNUSABLE)
    polls = list(room.polls)
    polls[poll] = polls[poll]._replace(stage=max(stage, polls[poll].stage))
    room.change(polls=tuple(polls))
    room.tell_all()


def ask_again(state: AnyState, lesson: Lesson, poll: Number) -> None:
    room = led_room(state)
    if poll not in (room.lead.poll, room.lead.typed):  # it has been asked again already
        return
    number = _add_poll(room, room.polls[poll]._replace(stage=VOTING))
    if poll == room.lead.typed:
        return room.direct(typed=number)
    return room.direct(poll=number, serial=room.lead.serial + 1)


def turn_poll(state: AnyState, lesson: Lesson) -> bool:
    """A clicker shows a poll's results, and then its answer. Returns whether it did either."""
    room = room_of(state) if own_register(state) else None
    if room is None:
        return False
    poll = room.lead.typed if room.lead.typed >= 0 else state.visit.heard.poll
    if 0 <= poll < len(room.polls) and room.polls[poll].stage < ANSWER:
        show_stage(state, lesson, poll, room.polls[poll].stage + 1)
    elif room.lead.typed >= 0:
        end_typed(state, lesson)
    elif state.settings.board:
        state.set(board="")
    else:
        return False
    return True


def collect_work(state: AnyState, lesson: Lesson) -> None:
    if lesson.wall is None:
        raise UserError(UNUSABLE)
    led_room(state).direct(collecting=True, picture=write_link(state.settings))
    state.set(board="wall")


def vet_work(state: AnyState, lesson: Lesson, keys: Keys, shown: bool) -> None:
    room = led_room(state)
    seen, hidden = (
        [k for k in old if k not in keys] for old in (room.register.seen, room.register.hidden)
    )
    (seen if shown else hidden).extend(keys)
    room.change(seen=tuple(seen[-2 * MAX_SEATS :]), hidden=tuple(hidden[-2 * MAX_SEATS :]))


def open_work(state: AnyState, lesson: Lesson, key: Id) -> None:
    room, wall = led_room(state), lesson.wall
    for number, seat in room.seats.items() if wall and room.lead.lesson == lesson.id else ():
        if wall and seat.work and work_key(number, seat, wall) == key:
            wall.open(state, seat.work)
            state.set(board="")


def take_results(state: AnyState, lesson: Lesson, code: str = "") -> None:
    register = state.classwork.registers.get(code or state.settings.room)
    if register is None:
        raise UserError(UNUSABLE)
    room = rooms.find_room("", rooms.fingerprint(register.key))
    content = spreadsheet(results(room.copy_for_teacher() if room else register))
    name = file_name("room", rooms.code_of(register.key))
    state.download = Download(f"{name}.xlsx", XLSX, content)


LEADING_ACTIONS = (
    *(open_room, close_room, reopen_room, switch, send_picture, type_question, ask_typed),
    *(end_typed, show_stage, ask_again, collect_work, vet_work, open_work, take_results),
)
