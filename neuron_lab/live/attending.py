"""A tab's stay in a room: taking a seat, following the teacher, voting, and being counted."""

import time
from typing import Annotated

from pydantic import Field

from neuron_lab.classroom import rooms
from neuron_lab.classroom.classwork import (
    MAX_NAME,
    MAX_POLLS,
    NO_VOTE,
    VOTING,
    Ticket,
    merged_votes,
    with_vote,
)
from neuron_lab.classroom.members import news_of, own_register, room_of, seat_number
from neuron_lab.classroom.polls import bar_of
from neuron_lab.classroom.rooms import Bell, Room, Seat
from neuron_lab.guide.handouts import for_students, shipped_handouts
from neuron_lab.guide.position import EXPLORING, SHOWN, current_step, mark
from neuron_lab.lesson.course import COURSE
from neuron_lab.lesson.language import N_, UserError, _
from neuron_lab.lesson.links import read_link
from neuron_lab.lesson.parts import AnyState, Lesson
from neuron_lab.lesson.visit import Heard
from neuron_lab.live.guiding import (
    go_to_exercise,
    go_to_step,
    play_out,
    show_me,
    take_settings,
)
from neuron_lab.live.handout_work import ROOM_HANDOUT, find_handout
from neuron_lab.live.leading import bring_handout, place_of, teachers_news

MAX_TICKETS = 5
LEAVING_A_STEP = {"go_to_step", "pick_step", "go_to_exercise", "resume_guide", "explore", "turn"}
WHILE_PAUSED = {"leave_room", "give_name", "dismiss", "follow_room", "code_ran"}


def enter(state: AnyState) -> None:
    """Before any event. A teacher's browser brings its room; a learner's gets a ticket."""
    code = rooms.plain_code(state.settings.room) if rooms.available else ""
    if code != state.settings.room:
        state.settings = state.settings.model_copy(update={"room": code})
    if register := own_register(state):
        bring_handout(state, rooms.room_from(register))
    elif (found := room_of(state)) and code not in state.classwork.tickets:
        # From the tab's token, so that an opening which is sent twice takes one seat.
        secret, known = rooms.fingerprint(state.token + code)[:32], found.register.key
        ticket = Ticket(secret=secret, room=rooms.fingerprint(known), joined=time.time())
        latest = sorted(state.classwork.tickets.items(), key=lambda item: item[1].joined)
        state.keep_classwork(tickets=dict(latest[1 - MAX_TICKETS :]) | {code: ticket})


def check_allowed(state: AnyState, action: str, args: dict[str, object]) -> None:
    """By what the learner's screen showed, so that an answer given during a restart still counts."""
    heard, name = state.visit.heard, args.get("name") if action == "set" else ""
    if heard.paused and action not in WHILE_PAUSED and name != "lang":
        raise UserError(N_("Your teacher has paused the class."))
    if heard.led and (action in LEAVING_A_STEP or name == "scene"):
        raise UserError(N_("Your teacher is leading. The class moves on together."))


def has_news(lesson: Lesson, state: AnyState) -> bool:
    if (room := room_of(state)) is None:
        return not state.settings.room and state.visit.heard != Heard()
    news = _news(lesson, state, room)
    astray = news.led and place_of(lesson, state) != room.lead.place
    return astray or news != state.visit.heard


def _news(lesson: Lesson, state: AnyState, room: Room) -> Heard:
    return teachers_news(lesson, state, room) if own_register(state) else news_of(room, False)


async def follow_room(state: AnyState, lesson: Lesson) -> None:
    room, before = room_of(state), state.visit.heard
    news = _news(lesson, state, room) if room else before if state.settings.room else Heard()
    state.visit = state.visit._replace(heard=news)
    if news.paused:
        state.set(playing=False)
    if room and news.led:
        astray = place_of(lesson, state) != room.lead.place
        if astray or news.serial != before.serial:
            await _go_with(state, lesson, room)
            _recall_vote(state, lesson, news.poll)
            before = before._replace(withheld=True)
    elif news.voting and before.poll != news.poll and state.settings.guide_answer:
        await go_to_step(state, lesson, state.settings.guide)  # it is asked again
    if before.withheld and not news.withheld and news.poll >= 0 and not state.destination:
        await _show_answer(state, lesson)


async def _go_with(state: AnyState, lesson: Lesson, room: Room) -> None:
    lead = room.lead
    if lead.lesson not in COURSE:
        return
    handout = lead.handout if lead.handout in ("", *shipped_handouts("en")) else ROOM_HANDOUT
    if handout == ROOM_HANDOUT and room.handout:
        state.keep_classwork(room_handout=for_students(room.handout, with_key=True))
    if lead.lesson != lesson.id:
        state.destination = lead.lesson, f"{lead.link}&handout={handout}"
        return
    linked = read_link(lesson.settings, lead.link, lesson.link_scenes)[0]
    state.set(handout=handout)
    find_handout(state)
    if linked.exercise:
        await go_to_exercise(state, lesson, linked.exercise)
    elif linked.guide:
        await go_to_step(state, lesson, linked.guide)
    else:
        state.set(**EXPLORING)
        take_settings(state, lesson, linked)
        state.load()


def _recall_vote(state: AnyState, lesson: Lesson, poll: int) -> None:
    step, ticket = current_step(lesson, state), state.classwork.tickets.get(state.settings.room)
    cast = ticket.votes[poll : poll + 1] if ticket and poll >= 0 else ""
    if cast.isdigit() and step and step.question and step.question.kind == "predict":
        state.set(guide_answer=cast)


async def _show_answer(state: AnyState, lesson: Lesson) -> None:
    step = current_step(lesson, state)
    if not (step and step.question):
        return
    if step.question.kind == "predict" and state.settings.guide_answer:
        await play_out(state, lesson, step, step.question)
    elif not state.settings.guide_answer:
        await show_me(state, lesson)


def note_vote(lesson: Lesson, state: AnyState, earlier_answer: str) -> None:
    """After an event. Once the results are on show, only a Do can still be added to."""
    settings, heard, step = state.settings, state.visit.heard, current_step(lesson, state)
    question = step.question if step and heard.led and heard.withheld else None
    if question is None or settings.guide_answer in ("", earlier_answer):
        return
    if not heard.voting and question.kind != "do":
        raise UserError(N_("The voting has closed."))
    bar = bar_of(lesson, question, settings.guide_answer, settings.guide_seed)
    if bar is not None and settings.guide_help < SHOWN:
        vote(state, lesson, heard.poll, bar)


def vote(
    state: AnyState,
    lesson: Lesson,
    poll: Annotated[int, Field(ge=0, lt=MAX_POLLS)],
    bar: Annotated[int, Field(ge=0, le=9)],
) -> None:
    """It is written on the ticket, from which `report` copies it to the room, however often."""
    room, ticket = room_of(state), state.classwork.tickets.get(state.settings.room)
    if ticket is None:
        raise UserError(N_("You are not in a room."))
    closed = room and poll < len(room.polls) and room.polls[poll].stage > VOTING
    if closed and ticket.votes[poll : poll + 1].strip(NO_VOTE):  # a first one may come late
        raise UserError(N_("The voting has closed."))
    _change_ticket(state, votes=with_vote(ticket.votes, poll, bar))


def _change_ticket(state: AnyState, **changes: object) -> None:
    tickets, code = state.classwork.tickets, state.settings.room
    if code in tickets:
        state.keep_classwork(tickets=tickets | {code: tickets[code].model_copy(update=changes)})


def give_name(state: AnyState, lesson: Lesson, value: str) -> None:
    state.keep_classwork(name=" ".join(value.split())[:MAX_NAME])


def acknowledge(state: AnyState, lesson: Lesson, told: bool = True) -> None:
    _change_ticket(state, told=told)


def join_room(state: AnyState, lesson: Lesson, value: str) -> None:
    code = rooms.plain_code(value.rpartition("room=")[2].partition("&")[0])
    if len(code) != rooms.CODE_LENGTH:
        raise UserError(
            N_("A room's code has {count} letters and digits."), count=rooms.CODE_LENGTH
        )
    state.set(room=code)
    enter(state)


def leave_room(state: AnyState, lesson: Lesson) -> None:
    state.set(room="", board="")
    state.visit = state.visit._replace(heard=Heard())


def report(lesson: Lesson, state: AnyState, bell: Bell, in_mid_gesture: bool) -> None:
    """After all events: the room learns of this tab, and a teacher's browser gets its copy."""
    code, room = state.settings.room, room_of(state)
    rooms.listen(bell, code)
    if room is None:
        return
    if register := own_register(state):
        room.teachers.add(bell)
        if (copy := room.copy_for_teacher()) != register:
            state.keep_classwork(registers=state.classwork.registers | {code: copy})
        return
    ticket = state.classwork.tickets.get(code)
    seat = room.seat(seat_number(ticket.secret)) if ticket else None
    if seat is None or ticket is None or room.lead.closed:
        return
    before = seat.present, seat.name, seat.votes, seat.work
    seat.tabs.add(bell)
    seat.heard, seat.name = time.monotonic(), state.classwork.name
    if ticket.votes != seat.votes:
        seat.votes = merged_votes(seat.votes, ticket.votes)
    if not in_mid_gesture:
        _note_place(lesson, state, seat)
        _note_work(lesson, state, room, seat)
    if before != (True, seat.name, seat.votes, seat.work):
        room.tell_teacher()


def _note_place(lesson: Lesson, state: AnyState, seat: Seat) -> None:
    settings, step = state.settings, current_step(lesson, state)
    title = step.title if step else _(lesson.scene_by_id[settings.scene].title)
    if (place := (lesson.id, title, settings.guide)) != seat.place:
        seat.place, seat.since, seat.misses, seat.answer = place, time.monotonic(), 0, ""
    question = step.question if step and step.question and step.question.kind != "write" else None
    marked = question and mark(lesson, question, settings.guide_answer, settings.guide_seed)
    if (answer := f"{settings.guide_answer}/{settings.guide_help}") != seat.answer:
        seat.misses += bool(marked and not marked.right) or (not marked and settings.guide_help > 0)
    has_answered = bool(marked and (marked.right or (question and question.kind == "predict")))
    seat.answer, seat.done = (
        answer,
        question is None or has_answered or settings.guide_help == SHOWN,
    )


def _note_work(lesson: Lesson, state: AnyState, room: Room, seat: Seat) -> None:
    wall = lesson.wall if room.lead.collecting and room.lead.lesson == lesson.id else None
    if (work := wall.take(state) if wall else "") != seat.work:
        seat.work, seat.work_since = work, time.monotonic()


ATTENDING_ACTIONS = follow_room, vote, give_name, acknowledge, join_room, leave_room
