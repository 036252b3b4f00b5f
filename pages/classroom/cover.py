"""A handout's front page: a lecture's outline, or where homework is begun and handed in."""

from itertools import accumulate
from typing import Annotated

from markupsafe import Markup
from pydantic import Field

from neuron_lab.classroom import rooms
from neuron_lab.classroom.classwork import MAX_NAME
from neuron_lab.classroom.homework import answer_key, answers_of, file_name, hand_in_file, plain_id
from neuron_lab.draw.markup import NOTHING, attributes, note, row, short, table, tag
from neuron_lab.guide.handouts import for_students, minutes_of
from neuron_lab.guide.position import picks
from neuron_lab.guide.steps import Handout
from neuron_lab.lesson.controls import button, control, lesson_link, text_field, undo_buttons
from neuron_lab.lesson.gestures import gesture
from neuron_lab.lesson.language import N_, UserError, _
from neuron_lab.lesson.parts import View
from neuron_lab.lesson.state import Download
from neuron_lab.live.dispatch import UNUSABLE
from neuron_lab.live.handout_work import DRAFT
from pages.classroom.drafting import edit_copy
from pages.classroom.settings import Visitor
from pages.classroom.shelf import shelf


def cover(state: Visitor) -> View:
    if (handout := state.handout) is None:
        return shelf(state)
    top = row(tag("h2", handout.title), button(_("← Classroom"), put_back), cls="title")
    body = _homework(state, handout) if handout.is_homework else _lecture(state, handout)
    return View([top, *body], handout.title)


def _step_link(
    state: Visitor, handout: Handout, number: int, words: str, cls: str = "", more: str = ""
) -> Markup:
    query = f"handout={state.settings.handout}&guide={number}{more}"
    return lesson_link(handout.steps[number - 1].lesson, words, cls=cls, query=query)


def _lecture(state: Visitor, handout: Handout) -> list[Markup]:
    starts = [0.0, *accumulate(map(minutes_of, handout.steps))]
    lines = [
        (
            short(starts[n - 1], 1) if starts[-1] else "",
            _step_link(state, handout, n, f"{n}. {step.title}"),
            step.keys.get("notes", "") * state.settings.notes,
        )
        for n, step in enumerate(handout.steps, start=1)
    ]
    room = button(_("Open a room"), "open_room") if rooms.available else NOTHING
    tools = row(
        _step_link(state, handout, 1, _("Present"), "go primary", "&present=1"),
        _step_link(state, handout, 1, _("Read it"), "go"),
        NOTHING if state.settings.room else room,
        *_file_tools(state),
    )
    length = _("{count} steps, {minutes} minutes.", count=len(lines), minutes=short(starts[-1], 1))
    return [
        tools,
        row(note(length) if starts[-1] else NOTHING, control(state, "notes")),
        table([_("Minute"), _("Step"), _("Notes") * state.settings.notes], lines),
    ]


def _file_tools(state: Visitor) -> list[Markup]:
    name = state.settings.handout
    edit = (
        button(_("Edit"), "set", name="scene", value="draft")
        if name == DRAFT
        else button(_("Edit a copy"), edit_copy)
    )
    remove = button(_("Remove"), remove_handout) if name in state.classwork.handouts else NOTHING
    return [edit, button(_("Save the file"), save_handout), remove]


def _homework(state: Visitor, handout: Handout) -> list[Markup]:
    classwork, answered = state.classwork, _answered(state, handout)
    fields = [
        tag(
            "label",
            tag("span", label),
            text_field(value, label, gesture("input", action), "wide"),
            cls="line typed",
        )
        for label, value, action in (
            (_("Student ID"), classwork.student, "give_id"),
            (_("Your name"), classwork.name, "give_name"),
        )
    ]
    asked = [(n, step) for n, step in enumerate(handout.steps, start=1) if step.question]
    lines = [
        (
            _step_link(state, handout, n, f"{n}. {step.title}")
            if classwork.student
            else f"{n}. {step.title}",
            _("Answered") if n in answered else "–",
        )
        for n, step in asked
    ]
    done = len(answered) == len(asked)
    start = button(_("Continue") if answered else _("Start"), begin, cls="primary" * (not done))
    testid = attributes(data_testid="hand-in")
    hand = button(_("Download to hand in"), hand_in, cls="primary" * done, attrs=testid)
    count = tag("span", _("{done} of {count} answered", done=len(answered), count=len(asked)))
    forget = button(_("Remove my answers from this browser"), forget_answers, disabled=not answered)
    for_teachers = row(
        *_file_tools(state), button(_("Save the students' copy"), save_handout, key=False)
    )
    return [
        note(
            _(
                "Your numbers depend on your ID, so type it with care. Your answers stay in this browser until you download them."
            )
        ),
        row(*fields),
        row(start, hand, count),
        table([_("Question"), _("Your answer")], lines),
        row(forget, undo_buttons()),
        tag("details", tag("summary", _("For teachers")), for_teachers),
    ]


def _answered(state: Visitor, handout: Handout) -> set[int]:
    """Code with a gap still open does not count."""
    whole = set()
    for number, answer in answers_of(handout, state.classwork).items():
        step = handout.steps[number - 1]
        is_code = step.question and step.question.kind == "code"
        if not (
            step.question
            and is_code
            and None in picks(state.load_lesson(step.lesson), step.question, answer)
        ):
            whole.add(number)
    return whole


def _handout(state: Visitor) -> Handout:
    if state.handout is None:
        raise UserError(UNUSABLE)
    return state.handout


def give_id(state: Visitor, value: Annotated[str, Field(max_length=200)]) -> None:
    student, earlier = plain_id(value), state.classwork.student
    if len(student) > MAX_NAME:
        raise UserError(N_("An ID may have at most {limit} characters."), limit=MAX_NAME)
    had_answers = answers_of(_handout(state), state.classwork)
    state.keep_classwork(student=student)
    if had_answers and student != earlier:
        state.notice = _(
            "The answers so far belong to the ID {id}. Type that again to see them.", id=earlier
        )


def begin(state: Visitor) -> None:
    handout = _handout(state)
    if not state.classwork.student:
        raise UserError(N_("Type your student ID first."))
    answered = _answered(state, handout)
    waiting = [n for n, step in enumerate(handout.steps, 1) if step.question and n not in answered]
    number = waiting[0] if answered and waiting else 1
    state.destination = (
        handout.steps[number - 1].lesson,
        f"handout={state.settings.handout}&guide={number}",
    )


def hand_in(state: Visitor) -> None:
    if not (state.classwork.student and state.classwork.name):
        raise UserError(N_("Type your student ID and your name first."))
    state.download = hand_in_file(_handout(state), state.classwork)


def forget_answers(state: Visitor) -> None:
    start, answers = answer_key(_handout(state), state.classwork.student), state.classwork.answers
    state.keep_classwork(answers={k: a for k, a in answers.items() if not k.startswith(start)})
    state.notice = _("They have been removed. Undo brings them back.")


def save_handout(state: Visitor, key: bool = True) -> None:
    handout = _handout(state)
    text, name = (handout.text, "") if key else (for_students(handout.text), _("for students"))
    state.download = Download(
        f"{file_name(handout.title[:50], name)}.md", "text/markdown", text.encode()
    )


def remove_handout(state: Visitor) -> None:
    name, handouts = state.settings.handout, state.classwork.handouts
    state.keep_classwork(handouts={key: text for key, text in handouts.items() if key != name})
    put_back(state)


def put_back(state: Visitor) -> None:
    state.set(scene="shelf", handout="")
