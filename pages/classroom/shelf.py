"""The first scene: joining a room, and the lectures, homework and rooms that this browser has."""

import re
import time

from markupsafe import Markup

from neuron_lab.classroom import rooms
from neuron_lab.classroom.members import own_register, room_of
from neuron_lab.draw.markup import NOTHING, note, row, tag
from neuron_lab.guide.handouts import (
    check_size,
    decoded,
    digest,
    heading_of,
    read_handout,
    shipped_handouts,
)
from neuron_lab.lesson.controls import button, text_field, undo_buttons, upload_button
from neuron_lab.lesson.gestures import gesture
from neuron_lab.lesson.language import N_, _, current_language
from neuron_lab.lesson.parts import Upload, View
from neuron_lab.lesson.visit import Id
from pages.classroom.settings import Visitor


def shelf(state: Visitor) -> View:
    room = None if own_register(state) else room_of(state)
    if room and not (room.lead.lesson or room.lead.closed):
        words = _("Keep this page open. It will follow your teacher.")
        return View([tag("p", words)], words)
    texts = shipped_handouts(state.settings.lang) | state.classwork.handouts
    cards = {True: list[Markup](), False: list[Markup]()}
    for name, text in texts.items():
        title, is_homework, _id = heading_of(text)
        steps = _("{count} steps", count=len(re.findall("^ *##[^#]", text, re.MULTILINE)))
        face = tag("b", title or _("No title")), tag("span", steps, cls="note")
        report = gesture("click", choose, name=name)
        cards[is_homework].append(tag("button", *face, cls="card", type="button", attrs=report))
    draft = _("Your lecture ({count} steps)", count=len(state.classwork.draft))
    own = row(
        upload_button(_("Open a file"), UPLOAD.key),
        button(
            draft if state.classwork.draft else _("Make a lecture"),
            "set",
            name="scene",
            value="draft",
        ),
        undo_buttons(),
    )
    sections = [
        _joining(state),
        _section(_("Lectures"), tag("div", *cards[False], cls="cards")),
        _section(_("Homework"), tag("div", *cards[True], cls="cards")),
        _section(_("Your own"), own, *_old_rooms(state)),
    ]
    return View(sections, _("Rooms, lectures and homework"))


def _section(title: str, *children: object) -> Markup:
    return tag("section", tag("h2", title), *children)


def _joining(state: Visitor) -> Markup:
    if not rooms.available:
        return note(_("A room needs the served app: neuron-lab --classroom."))
    if state.settings.room:
        return NOTHING
    field = text_field("", _("The room's code"), gesture("input", "join_room"), "wide")
    label = tag("label", tag("span", _("The room's code")), field, cls="line typed")
    join = tag("button", _("Join"), type="button", cls="primary")  # leaving the field reports it
    return _section(_("Rooms"), row(label, join, button(_("Open a room"), "open_room")))


def _old_rooms(state: Visitor) -> list[Markup]:
    lines = []
    for code, register in sorted(state.classwork.registers.items(), key=lambda r: -r[1].opened):
        day = time.strftime("%Y-%m-%d", time.localtime(register.opened))
        words = _(
            "Room {code}, {day}: {count} answered", code=code, day=day, count=len(register.seats)
        )
        tools = [button(_("Download results"), "take_results", code=code)]
        if code != state.settings.room:
            tools += [button(_("Go back in"), "join_room", value=code)]
            remove = button(_("Remove it and its results for good"), forget_room, code=code)
            tools += [tag("details", tag("summary", _("Remove")), remove)]
        lines.append(row(tag("span", words), *tools))
    return lines


def choose(state: Visitor, name: Id) -> None:
    state.set(scene="shelf", handout=name)


def forget_room(state: Visitor, code: str) -> None:
    state.keep_classwork(
        registers={c: r for c, r in state.classwork.registers.items() if c != code}
    )


def read_file(content: bytes, name: str) -> str:
    return decoded(content, current_language())


def accept_file(state: Visitor, text: str) -> None:
    check_size(text)
    read_handout(text, state.settings.lang, state.load_lesson)
    state.keep_classwork(handouts=state.classwork.handouts | {digest(text): text})
    choose(state, digest(text))


UPLOAD = Upload("handout_upload", N_("Open a file"), 1, read_file, accept_file)
