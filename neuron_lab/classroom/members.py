"""Who a tab is in its room, and which of a room's work may be shown."""

from neuron_lab.classroom import rooms
from neuron_lab.classroom.classwork import ANSWER, VOTING, Register
from neuron_lab.classroom.rooms import Room, Seat
from neuron_lab.guide.handouts import digest
from neuron_lab.lesson.language import N_, UserError
from neuron_lab.lesson.parts import AnyState, Wall
from neuron_lab.lesson.visit import Heard


def own_register(state: AnyState) -> Register | None:
    """Only a browser that holds the key of this very code is the teacher's."""
    register = state.classwork.registers.get(state.settings.room)
    return register if register and rooms.code_of(register.key) == state.settings.room else None


def room_of(state: AnyState) -> Room | None:
    """None outside a room, and while a restarted server waits for the teacher."""
    if not (code := state.settings.room):
        return None
    if register := own_register(state):
        return rooms.find_room(code, rooms.fingerprint(register.key))
    ticket = state.classwork.tickets.get(code)
    return rooms.find_room(code, ticket.room if ticket else "")


def led_room(state: AnyState) -> Room:
    if own_register(state) and (room := room_of(state)):
        return room
    raise UserError(N_("Only the room's teacher can do that."))


def seat_number(secret: str) -> str:
    return rooms.fingerprint(secret)[:12]


def own_seat(state: AnyState, room: Room) -> Seat | None:
    ticket = state.classwork.tickets.get(state.settings.room)
    return room.seats.get(seat_number(ticket.secret)) if ticket else None


def news_of(room: Room, is_teacher: bool) -> Heard:
    lead = room.lead
    if lead.closed:
        return Heard()
    poll = -1 if room.is_free or lead.poll >= len(room.polls) else lead.poll
    stage = room.polls[poll].stage if poll >= 0 else ANSWER
    led = bool(lead.lesson) and not (room.is_free or is_teacher)
    paused = lead.paused and not (is_teacher or room.is_deserted)
    return Heard(lead.serial, poll, stage == VOTING, stage < ANSWER, led, paused)


def work_key(number: str, seat: Seat, wall: Wall) -> str:
    """A drawing that was seen and then changed is a new one. A line stays its learner's."""
    return digest(number, seat.work if wall.free_form else "")


def may_show(room: Room, key: str, wall: Wall) -> bool:
    register = room.register
    return key not in register.hidden and (key in register.seen or not wall.free_form)
