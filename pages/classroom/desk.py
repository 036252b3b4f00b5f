"""The teacher's private desk: who is stuck where, the notes, and work that waits to be seen."""

import time
from collections import Counter

from markupsafe import Markup

from neuron_lab.classroom import rooms
from neuron_lab.classroom.classwork import Register
from neuron_lab.classroom.members import may_show, own_register, room_of, work_key
from neuron_lab.classroom.polls import seat_name
from neuron_lab.classroom.rooms import Room, Seat
from neuron_lab.draw.markup import NOTHING, note, row, table, tag
from neuron_lab.guide.handouts import minutes_of, read_handout
from neuron_lab.lesson.controls import button
from neuron_lab.lesson.course import COURSE, lesson_title
from neuron_lab.lesson.gestures import gesture
from neuron_lab.lesson.language import _, use_language
from neuron_lab.lesson.links import read_link
from neuron_lab.lesson.parts import Exhibit, Lesson, Repeat, View, Wall
from neuron_lab.lesson.state import State
from neuron_lab.live.boards import tally
from neuron_lab.live.handout_work import handout_text
from pages.classroom.settings import Visitor
from pages.classroom.shelf import shelf

STUCK_SECONDS, STUCK_MISSES = 120, 2
GLANCE_SECONDS = 2  # "Show all" leaves out what has only just appeared


def desk(state: Visitor) -> View:
    register, room = own_register(state), room_of(state)
    if not (register and room):
        return shelf(state)
    top = row(
        tag("h2", _("Your private desk")),
        button(_("Download results"), "take_results"),
        cls="title",
    )
    asked = room.lead.typed if room.lead.typed >= 0 else room.lead.poll
    panels = [
        top,
        note(_("This page has names. Keep it off the projector.")),
        _notes(state, room),
        tag("section", tag("h2", room.polls[asked].title), tally(room, asked))
        if asked >= 0
        else NOTHING,
        _vetting(state, room),
        _roll(room),
        row(button(_("Use this desk on another device"), "set", name="board", value="key")),
    ]
    return View(panels, _("{count} here", count=room.present), repeat=Repeat(look, 1000))


def look(state: Visitor) -> None:
    """Only so that the clocks move."""


def _notes(state: Visitor, room: Room) -> Markup:
    text, number = (
        handout_text(state, room.lead.handout) or room.handout,
        room.lead.place.partition("/")[2],
    )
    if not (room.lead.handout and text and number.isdigit()):
        return NOTHING
    steps = read_handout(text, state.settings.lang, state.load_lesson).steps
    lines = [
        (
            f"{sum(map(minutes_of, steps[:n])):g}",
            f"{n + 1}. {steps[n].title}",
            steps[n].keys.get("notes", ""),
        )
        for n in range(int(number) - 1, min(int(number) + 1, len(steps)))
    ]
    return table([_("Minute"), _("Now and next"), _("Notes")], lines)


def _is_stuck(seat: Seat) -> bool:
    slow = time.monotonic() - seat.since > STUCK_SECONDS
    return seat.present and not seat.done and (slow or seat.misses >= STUCK_MISSES)


def _where(seat: Seat) -> str:
    lesson, title, step = seat.place
    if lesson not in COURSE:
        return lesson_title(lesson) if lesson else ""
    return f"{lesson_title(lesson)}: {f'{step}. ' if step else ''}{title}"


def _roll(room: Room) -> Markup:
    seats = sorted(
        room.seats.items(), key=lambda s: (not _is_stuck(s[1]), not s[1].present, s[1].name)
    )
    lines = []
    for number, seat in seats:
        state = _("Away") if not seat.present else _("Ready") if seat.done else _("Working")
        status = tag("b", _("Stuck"), cls="bad") if _is_stuck(seat) else state
        minutes = int(time.monotonic() - seat.since) // 60 if seat.present else ""
        lines.append(
            (seat_name(number, seat.name), status, _where(seat), minutes, seat.misses or "")
        )
    stuck = Counter(_where(seat) for _number, seat in seats if _is_stuck(seat))
    summary = (
        tag("p", _("Stuck at {place}: {count}", place=place, count=count))
        for place, count in stuck.most_common(3)
    )
    heads = _("Student"), _("State"), _("Where"), _("Minutes"), _("Misses")
    return tag(
        "section",
        tag("h2", _("The class")),
        *summary,
        tag("div", table(heads, lines), cls="roll", tabindex=0),
    )


def _vetting(state: Visitor, room: Room) -> Markup:
    lesson = state.load_lesson(room.lead.lesson) if room.lead.lesson in COURSE else None
    if not (lesson and lesson.wall and room.lead.collecting):
        return NOTHING
    wall, tiles, settled = lesson.wall, [], []
    for number, seat in room.seats.items():
        if seat.work:
            key = work_key(number, seat, wall)
            shown = may_show(room, key, wall)
            report = gesture("click", "vet_work", keys=[key], shown=not shown)
            flip = tag("button", _("Hide") if shown else _("Show"), type="button", attrs=report)
            picture = _alone(state, room, lesson, wall, Exhibit(seat.work, NOTHING, report))
            tiles.append(
                tag("div", picture, note(seat_name(number, seat.name)), flip, cls="shown" * shown)
            )
            is_new = time.monotonic() - seat.work_since < GLANCE_SECONDS
            settled += [key] * (not (shown or is_new or key in room.register.hidden))
    show = button(
        _("Show these {count}", count=len(settled)),
        "vet_work",
        disabled=not settled,
        keys=settled,
        shown=True,
    )
    return tag(
        "section", row(tag("h2", _("Everyone's work")), show), tag("div", *tiles, cls="vetting")
    )


def _alone(state: Visitor, room: Room, lesson: Lesson, wall: Wall, exhibit: Exhibit) -> Markup:
    settings = read_link(lesson.settings, room.lead.picture, lesson.link_scenes)[0]
    with use_language(state.settings.lang, lesson.id):
        return wall.draw(State(settings, lesson.work()), [exhibit])


def take_key(state: Visitor, before: object) -> None:
    """From the private link of another of the teacher's devices."""
    key, registers = state.settings.key, state.classwork.registers
    if key:
        state.set(key="")
        if (
            len(key) == 32
            and (code := rooms.code_of(key)) == state.settings.room
            and code not in registers
        ):
            state.keep_classwork(
                registers=registers | {code: Register(key=key, opened=time.time())}
            )
