"""The line that a room adds to the top of a page. A teacher's may be projected, so it has no names."""

from markupsafe import Markup

from neuron_lab.classroom.addresses import reachable
from neuron_lab.classroom.classwork import MAX_SEATS, Lead
from neuron_lab.classroom.members import own_register, own_seat, room_of
from neuron_lab.classroom.rooms import Room
from neuron_lab.draw.markup import NOTHING, note, row, tag
from neuron_lab.lesson.cache import shared_cache
from neuron_lab.lesson.controls import button, text_field
from neuron_lab.lesson.course import CLASSROOM, COURSE, HOME
from neuron_lab.lesson.gestures import gesture
from neuron_lab.lesson.language import N_, _
from neuron_lab.lesson.parts import AnyState, Lesson
from neuron_lab.live.sharing import join_address


def classroom_page(lesson: Lesson, page: str) -> str:
    return (page if lesson.id == HOME else page.removesuffix(lesson.id)) + CLASSROOM


def join_link(lesson: Lesson, state: AnyState, page: str) -> str:
    address = reachable(classroom_page(lesson, page), join_address(state))
    return f"{address}?room={state.settings.room}"


def room_bar(lesson: Lesson, state: AnyState, page: str) -> Markup:
    if not (code := state.settings.room):
        return NOTHING
    room = room_of(state)
    if room and own_register(state):
        return _teachers_bar(lesson, state, room, page)
    ticket = state.classwork.tickets.get(code)
    untold = bool(ticket and not ticket.told)
    return _learners_bar(code, _status(state, room), state.classwork.name, untold)


def _teachers_bar(lesson: Lesson, state: AnyState, room: Room, page: str) -> Markup:
    lead, present = room.lead, room.present
    link = tag("a", room.code, href=join_link(lesson, state, page), data_testid="room-link")
    if lead.closed:
        tools = [
            button(_("Download results"), "take_results"),
            button(_("Open it again"), "reopen_room"),
        ]
        words = tag("span", _("Room {code} is closed.", code=room.code))
        return row(words, *tools, button(_("Leave the room"), "leave_room"), cls="room")
    count = tag(
        "span", _("{count} here", count=present), data_testid="room-count", data_learners=present
    )
    desk = f"{classroom_page(lesson, page)}?scene=desk&room={room.code}"
    tools = [
        button(_("QR code"), "set", name="board", value="join"),
        *_switches(lead),
        button(_("Ask…"), "set", name="board", value="ask"),
        button(_("Everyone's work"), "collect_work") if lesson.wall else NOTHING,
        button(_("Send this picture"), "send_picture")
        if lesson.id in COURSE and not state.settings.guide
        else NOTHING,
        tag("a", _("Private desk ↗"), href=desk, target="_blank", rel="noopener"),
        button(_("Close the room"), "close_room"),
    ]
    return row(tag("b", _("Room"), " ", link), count, row(*tools), cls="room")


def _switches(lead: Lead) -> list[Markup]:
    free = _("Call them back") if lead.free else _("Set them free")
    paused = _("Let them go on") if lead.paused else _("Pause screens")
    return [
        button(free, "switch", cls="primary" * lead.free, what="free", on=not lead.free),
        button(paused, "switch", cls="primary" * lead.paused, what="paused", on=not lead.paused),
    ]


def _status(state: AnyState, room: Room | None) -> str:
    if room is None and state.settings.room in state.classwork.tickets:
        return N_("Waiting for your teacher. Your answers are kept.")
    if room is None:
        return N_("No room with this code is open. Check the code, or wait for your teacher.")
    if room.lead.closed:
        return N_("The room has closed.")
    if own_seat(state, room) is None:
        return N_("The room is full, at {limit} learners. You can follow, but are not counted.")
    if not room.lead.lesson:
        return N_("You are in. The class has not begun.")
    return N_("Go at your own pace.") if room.is_free else N_("Following your teacher.")


@shared_cache(1024)
def _learners_bar(code: str, status: str, name: str, untold: bool) -> Markup:
    words = tag("span", tag("b", code), " ", _(status, limit=MAX_SEATS), role="status")
    leave = button(_("Leave the room"), "leave_room")
    if not untold:
        about = button(name or _("Your name"), "acknowledge", told=False)
        return row(words, about, leave, cls="room")
    shared = note(
        _("Your teacher sees your name, your step, your answers, and any work that they collect."),
        " ",
        _("The class sees totals and chosen work, with no names."),
    )
    field = text_field(name, _("Your name"), gesture("input", "give_name"), "wide")
    label = tag("label", tag("span", _("Your name")), field, cls="line typed")
    return row(
        words, leave, shared, label, button(_("OK"), "acknowledge", cls="primary"), cls="room"
    )
