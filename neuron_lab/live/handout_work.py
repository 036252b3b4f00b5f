"""A handout in use: finding it, keeping a student's answers, and adding to the lecture being made."""

import secrets

from neuron_lab.classroom.classwork import Card, Classwork
from neuron_lab.classroom.homework import answer_key, seed_of
from neuron_lab.guide.handouts import (
    Heading,
    check_size,
    read_handout,
    shipped_handouts,
    step_texts,
)
from neuron_lab.guide.position import current_step
from neuron_lab.guide.steps import MAX_HANDOUT_STEPS
from neuron_lab.lesson.course import CLASSROOM, COURSE
from neuron_lab.lesson.language import N_, UserError, _
from neuron_lab.lesson.links import write_link
from neuron_lab.lesson.parts import AnyState, Lesson
from neuron_lab.lesson.settings import Settings, private_names

DRAFT, ROOM_HANDOUT = "draft", "room"
ANSWERING = "predict", "calculate", "fill_gap"


def handout_text(state: AnyState, name: str) -> str:
    """Empty if this browser does not have it."""
    classwork = state.classwork
    if name == DRAFT:
        return draft_text(classwork)
    own = classwork.room_handout if name == ROOM_HANDOUT else classwork.handouts.get(name, "")
    return own or shipped_handouts(state.settings.lang).get(name, "")


def find_handout(state: AnyState) -> None:
    """Sets `state.handout`. One that cannot be used is left, with the reason."""
    name, state.handout = state.settings.handout, None
    if not name:
        return
    try:
        if not (text := handout_text(state, name)):
            raise UserError(
                N_(
                    "That lecture or homework is not in this browser. Open its file under Classroom."
                )
            )
        state.handout = read_handout(text, state.settings.lang, state.load_lesson)
    except UserError as error:
        state.notice = str(error)
        state.settings = state.settings.model_copy(update={"handout": "", "guide": 0})


def draft_cards(classwork: Classwork) -> list[tuple[str, Card]]:
    return sorted(classwork.draft.items(), key=lambda item: (item[1].order, item[0]))


def draft_heading(classwork: Classwork) -> str:
    return str(Heading(classwork.draft_title or _("Your lecture"), classwork.draft_is_homework))


def draft_text(classwork: Classwork) -> str:
    steps = [f"{card.text.strip()}\n" for _key, card in draft_cards(classwork)]
    return "\n".join([draft_heading(classwork), *steps]) if steps else ""


def keep_draft(state: AnyState, draft: dict[str, Card]) -> None:
    if len(draft) > MAX_HANDOUT_STEPS:
        raise UserError(N_("A lecture may have {limit} steps."), limit=MAX_HANDOUT_STEPS)
    state.keep_classwork(draft=draft)
    check_size(draft_text(state.classwork))


def add_to_lecture(state: AnyState, lesson: Lesson) -> None:
    if lesson.id not in COURSE:
        raise UserError(N_("Set up a lesson's scene first."))
    cards, text = draft_cards(state.classwork), _as_step(lesson, state)
    if not cards or cards[-1][1].text != text:  # a double click adds it once
        card = Card(cards[-1][1].order + 1 if cards else 0, text)
        keep_draft(state, state.classwork.draft | {secrets.token_hex(4): card})
    count = len(state.classwork.draft)
    state.notice = _(
        "This is step {number} of your lecture. Edit it under Classroom.", number=count
    )
    state.set(sharing=False)


def _as_step(lesson: Lesson, state: AnyState) -> str:
    settings, step = state.settings, current_step(lesson, state)
    if step and settings.guide and state.handout:
        return step_texts(state.handout)[settings.guide - 1]
    if step and settings.guide:
        return f"## {step.title}\nlink: /{lesson.id}?guide={settings.guide}"
    title = _(lesson.scene_by_id[settings.scene].title)
    return f"## {title}\nlink: /{lesson.id}?{_own_link(lesson, state)}"


def _own_link(lesson: Lesson, state: AnyState) -> str:
    common = Settings.model_fields.keys() - {"scene"}
    return write_link(state.settings, {*common, *private_names(lesson.settings)})


def opening_answer(state: AnyState, number: int) -> tuple[int, str] | None:
    """For a step of homework: the student's seed, and their answer so far."""
    handout, student = state.handout, state.classwork.student
    if not (handout and handout.is_homework and number):
        return None
    answer = state.classwork.answers.get(answer_key(handout, student, number), "")
    question = handout.steps[number - 1].question
    is_done = answer and question and question.kind == "do"
    return seed_of(handout, student, number), "1" if is_done else answer


def keep_answer(lesson: Lesson, state: AnyState, action: str) -> None:
    """After an event in homework. What is stored is the truth, and the page follows it."""
    settings, handout, step = state.settings, state.handout, current_step(lesson, state)
    if not (step and handout and (kept := opening_answer(state, settings.guide))):
        return
    if not state.classwork.student or settings.guide_seed != kept[0]:
        state.destination = CLASSROOM, f"scene=shelf&handout={settings.handout}"
        return
    is_do = step.question and step.question.kind == "do"
    reached = is_do and settings.guide_answer and not kept[1] and action != "restore"
    if reached or action in ANSWERING:
        key = answer_key(handout, state.classwork.student, settings.guide)
        answer = _own_link(lesson, state) if reached else settings.guide_answer
        state.keep_classwork(answers=state.classwork.answers | {key: answer})
    elif settings.guide_answer != kept[1]:
        state.set(guide_answer=kept[1])
