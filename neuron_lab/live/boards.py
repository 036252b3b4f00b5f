"""What a room lays over a page: its code, a typed question, a histogram, everyone's work, a pause."""

from markupsafe import Markup

from neuron_lab.classroom.classwork import ANSWER, RESULTS, VOTING
from neuron_lab.classroom.members import may_show, own_register, room_of, work_key
from neuron_lab.classroom.rooms import Room
from neuron_lab.draw.markup import NOTHING, note, row, tag
from neuron_lab.lesson.controls import button
from neuron_lab.lesson.gestures import gesture
from neuron_lab.lesson.language import _
from neuron_lab.lesson.parts import AnyState, Exhibit, Lesson, Wall
from neuron_lab.live.room_bar import join_link
from neuron_lab.live.sharing import address_menu, copyable, dialog, join_address, qr_code


def board(lesson: Lesson, state: AnyState, page: str) -> Markup:
    room = room_of(state)
    if room and own_register(state):
        return _teachers_board(lesson, state, room, page)
    if room and 0 <= room.lead.typed < len(room.polls) and not state.visit.heard.paused:
        return _ballot(state, room, room.lead.typed)
    if state.visit.heard.paused:
        leave = button(_("Leave the room"), "leave_room", cls="quiet")
        return dialog(_("Paused"), leave, tag("p", _("Please look at your teacher.")), cls="paused")
    return NOTHING


def _teachers_board(lesson: Lesson, state: AnyState, room: Room, page: str) -> Markup:
    close = button(_("Close"), "set", name="board", value="", attrs=Markup(" data-escape"))
    match state.settings.board:
        case "join":
            return dialog(_("Join the room"), close, _invitation(lesson, state, room, page))
        case "key" if state.settings.scene == "desk":
            link = f"{join_link(lesson, state, page)}&scene=desk&key={room.register.key}"
            warning = tag(
                "p",
                _(
                    "Whoever has this link can lead the room and read its results. Never project it."
                ),
            )
            return dialog(
                _("Your private link"),
                close,
                warning,
                qr_code(link, _("QR code of the link")),
                copyable(_("Link"), link),
            )
        case "ask":
            return dialog(_("Ask the room"), close, *_question_form(state))
        case "wall" if lesson.wall:
            return dialog(_("Everyone's work"), close, *_wall(state, room, lesson.wall))
    if 0 <= (number := room.lead.typed) < len(room.polls) and state.settings.scene != "desk":
        poll, end = room.polls[number], button(_("Close"), "end_typed")
        choices = tag("ul", *(tag("li", label) for label in poll.labels))
        return dialog(poll.title, end, choices if poll.stage == VOTING else "", tally(room, number))
    return NOTHING


def _invitation(lesson: Lesson, state: AnyState, room: Room, page: str) -> Markup:
    link = join_link(lesson, state, page)
    words = tag(
        "div",
        tag("p", _("Scan the code. Or open this address, and type the room's code.")),
        tag("p", link.partition("?")[0].partition("//")[2], cls="address"),
        tag("p", room.code, cls="room-code"),
        tag("p", _("{count} here", count=room.present), cls="address"),
        address_menu(join_address(state)),
        note(
            _(
                "Only this computer can open that address. For phones, start with: neuron-lab --classroom"
            )
        )
        if link.startswith(("http://localhost", "http://127."))
        else "",
    )
    return row(qr_code(link, _("QR code of the link")), words, cls="offer")


def _question_form(state: AnyState) -> list[Markup]:
    label = _(
        "The question, and under it a choice on each line. Put * before the right one, if there is one."
    )
    report = gesture("input", "type_question")
    field = tag("textarea", state.classwork.question, attrs=report, rows=6, maxlength=2000)
    return [
        tag("label", tag("span", label, cls="label"), field),
        note(_("With no choices, the class gets A, B, C and D.")),
        row(button(_("Ask"), "ask_typed", cls="primary")),
    ]


def _ballot(state: AnyState, room: Room, number: int) -> Markup:
    poll, ticket = room.polls[number], state.classwork.tickets.get(state.settings.room)
    chosen = ticket.votes[number : number + 1] if ticket else ""
    choices = (
        button(
            label,
            "vote",
            cls="choice right" if poll.stage == ANSWER and bar == poll.right else "choice",
            pressed=chosen == str(bar),
            disabled=poll.stage > VOTING,
            poll=number,
            bar=bar,
        )
        for bar, label in enumerate(poll.labels)
    )
    words = _("Your answer is in. You can still change it.") if chosen.isdigit() else ""
    status = tag("p", _("The voting has closed.") if poll.stage else words, role="status")
    leave = button(_("Leave the room"), "leave_room", cls="quiet")
    return dialog(poll.title, leave, tag("div", *choices, cls="question"), status)


def step_tally(state: AnyState) -> Markup:
    """For the teacher's copy of a step's question."""
    room, number = room_of(state), state.visit.heard.poll
    return tally(room, number) if room and number >= 0 and own_register(state) else NOTHING


def tally(room: Room, number: int) -> Markup:
    poll, answered = room.polls[number], sum(room.counts(number))
    words = _(
        "{answered} of {count} have answered.", answered=answered, count=max(room.present, answered)
    )
    tools = [tag("span", words, data_testid="room-answers", data_answers=answered)]
    if poll.stage == VOTING:
        tools += [button(_("Show results"), "show_stage", poll=number, stage=RESULTS)]
    if poll.stage == RESULTS:
        tools += [button(_("Show the answer"), "show_stage", poll=number, stage=ANSWER)]
    if poll.stage > VOTING:
        tools += [button(_("Ask again"), "ask_again", poll=number)]
    return tag("div", _histogram(room, number) if poll.stage else "", row(*tools), cls="tally")


def _histogram(room: Room, number: int) -> Markup:
    poll, counts = room.polls[number], room.counts(number)
    rounds = [n for n in range(number) if room.polls[n].topic == poll.topic]
    earlier = room.counts(rounds[-1]) if rounds else [0] * len(counts)
    most, lines = max(*counts, *earlier, 1), []
    for bar, (label, now, before) in enumerate(zip(poll.labels, counts, earlier, strict=False)):
        if not (now or before or poll.has_choices or bar == poll.right):
            continue  # a slip that nobody made
        right = poll.stage == ANSWER and bar == poll.right
        bars = [tag("i", cls="earlier", style=f"--share:{before / most:.3f}")] * bool(rounds)
        bars += [tag("i", style=f"--share:{now / most:.3f}")]
        count = tag("b", f"{before} → " * bool(rounds), now, data_votes=now)
        lines += [tag("li", tag("span", label, " ✓" * right), count, *bars, cls="good" * right)]
    return tag("ul", *lines, cls="histogram", data_testid="room-histogram")


def _wall(state: AnyState, room: Room, wall: Wall) -> list[Markup]:
    works = {work_key(n, seat, wall): seat.work for n, seat in room.seats.items() if seat.work}
    exhibits = [
        Exhibit(
            work,
            gesture("click", "vet_work", keys=[key], shown=False),
            gesture("click", "open_work", key=key),
        )
        for key, work in works.items()
        if may_show(room, key, wall)
    ]
    words = _(
        "On show: {shown}. Waiting or hidden, at your private desk: {others}.",
        shown=len(exhibits),
        others=len(works) - len(exhibits),
    )
    return [
        tag(
            "div",
            wall.draw(state, exhibits),
            cls="wall",
            data_testid="room-wall",
            data_items=len(exhibits),
        ),
        note(words),
    ]
