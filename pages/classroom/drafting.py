"""The lecture that a teacher is making: its steps, their words and their order."""

import secrets
from typing import Annotated, Literal

from markupsafe import Markup
from pydantic import Field

from neuron_lab.classroom.classwork import MAX_LABEL, Card
from neuron_lab.classroom.homework import file_name
from neuron_lab.draw.markup import NOTHING, attributes, note, row, tag
from neuron_lab.guide.handouts import read_handout, step_texts
from neuron_lab.guide.steps import GuideError
from neuron_lab.lesson.controls import button, checkbox, text_field, undo_buttons
from neuron_lab.lesson.gestures import gesture
from neuron_lab.lesson.language import _
from neuron_lab.lesson.parts import View
from neuron_lab.lesson.state import Download
from neuron_lab.lesson.visit import Id
from neuron_lab.live.handout_work import DRAFT, draft_cards, draft_heading, draft_text, keep_draft
from pages.classroom.settings import Visitor


def drafting(state: Visitor) -> View:
    classwork, cards = state.classwork, draft_cards(state.classwork)
    title = text_field(classwork.draft_title, _("Title"), gesture("input", retitle), "wide")
    tools = row(
        tag("label", tag("span", _("Title")), title, cls="line typed"),
        checkbox(classwork.draft_is_homework, _("It is homework"), gesture("input", set_kind)),
        button(_("Try it"), "choose", cls="primary", disabled=not cards, name=DRAFT),
        button(_("Save the file"), save_draft, disabled=not cards),
        button(_("Empty it"), empty_draft, disabled=not cards),
        undo_buttons(),
    )
    advice = note(
        _(
            "Set up a scene in any lesson, press Share, and then Add to lecture. Here you can write under each step's link, and add a question."
        )
    )
    top = row(tag("h2", _("Your lecture")), button(_("← Classroom"), "put_back"), cls="title")
    steps = [_card(state, n, key, card, n == len(cards)) for n, (key, card) in enumerate(cards, 1)]
    return View([top, advice, tools, *steps], _("{count} steps", count=len(cards)))


def _card(state: Visitor, number: int, key: str, card: Card, is_last: bool) -> Markup:
    label, lines = _("Step {number}", number=number), min(card.text.count("\n") + 3, 24)
    field = tag(
        "textarea",
        card.text,
        attrs=gesture("input", rewrite, key=key),
        rows=lines,
        aria_label=label,
    )
    tools = row(
        tag("b", label),
        button(
            "↑",
            move,
            disabled=number == 1,
            attrs=attributes(aria_label=_("Move up")),
            key=key,
            by=-1,
        ),
        button(
            "↓", move, disabled=is_last, attrs=attributes(aria_label=_("Move down")), key=key, by=1
        ),
        button(_("Add a question"), add_question, disabled="\n### " in card.text, key=key),
        button(_("Remove"), remove, key=key),
    )
    return tag(
        "div", tools, field, tag("p", _fault(state, card), cls="bad", role="status"), cls="card"
    )


def _fault(state: Visitor, card: Card) -> Markup:
    # In the lecture, a step with no link keeps the picture of another.
    heading = draft_heading(state.classwork) + "## Before\nlink: /perceptron\n"
    try:
        read_handout(heading + card.text, state.settings.lang, state.load_lesson)
    except GuideError as error:
        error.line = max(error.line - heading.count("\n"), 1)
        return tag("span", str(error))
    return NOTHING


def retitle(state: Visitor, value: str) -> None:
    state.keep_classwork(draft_title=" ".join(value.split())[:MAX_LABEL])


def set_kind(state: Visitor, value: bool) -> None:
    state.keep_classwork(draft_is_homework=value)


def rewrite(state: Visitor, key: Id, value: Annotated[str, Field(max_length=50_000)]) -> None:
    """A step that another tab has removed comes back, so that the words are not lost."""
    draft = state.classwork.draft
    keep_draft(state, draft | {key: Card(draft[key].order if key in draft else len(draft), value)})


def add_question(state: Visitor, key: Id) -> None:
    if (card := state.classwork.draft.get(key)) and "\n### " not in card.text:
        asked, right, other = _("Your question?"), _("The right choice"), _("Another choice")
        question = f"### Predict\n\n{asked}\n\n- [x] {right}\n- [ ] {other}"
        rewrite(state, key, f"{card.text.rstrip()}\n\n{question}")


def move(state: Visitor, key: Id, by: Literal[-1, 1]) -> None:
    keys, draft = [name for name, _card in draft_cards(state.classwork)], state.classwork.draft
    if key in keys and 0 <= (place := keys.index(key) + by) < len(keys):
        keys.remove(key)
        keys.insert(place, key)
        keep_draft(state, {name: Card(order, draft[name].text) for order, name in enumerate(keys)})


def remove(state: Visitor, key: Id) -> None:
    state.keep_classwork(
        draft={name: card for name, card in state.classwork.draft.items() if name != key}
    )


def empty_draft(state: Visitor) -> None:
    state.keep_classwork(draft={}, draft_title="", draft_is_homework=False)
    state.notice = _("They have been removed. Undo brings them back.")


def edit_copy(state: Visitor) -> None:
    """After the steps that are there already."""
    if handout := state.handout:
        draft = state.classwork.draft
        if not draft:
            state.keep_classwork(draft_title=handout.title, draft_is_homework=handout.is_homework)
        first = max((card.order + 1 for card in draft.values()), default=0)
        texts = enumerate(step_texts(handout))
        keep_draft(
            state, draft | {secrets.token_hex(4): Card(first + n, text) for n, text in texts}
        )
        state.set(scene="draft", handout="")


def save_draft(state: Visitor) -> None:
    name = file_name(state.classwork.draft_title[:50] or _("Your lecture"))
    state.download = Download(f"{name}.md", "text/markdown", draft_text(state.classwork).encode())
