"""What the learner has solved: shown, handed in as a file, or forgotten."""

import csv
import io
from typing import Annotated

from markupsafe import Markup
from pydantic import Field

from neuron_lab.draw.markup import note, row, tag
from neuron_lab.lesson.controls import button, text_field, undo_buttons
from neuron_lab.lesson.course import COURSE, lesson_number, steps_key
from neuron_lab.lesson.gestures import gesture
from neuron_lab.lesson.language import _, use_language
from neuron_lab.lesson.settings import Settings
from neuron_lab.lesson.state import Download, State
from neuron_lab.lesson.work import Work
from pages import load_lesson


class HomeWork(Work):
    name: Annotated[str, Field(max_length=200)] = ""


Visitor = State[Settings, HomeWork]


def sign(state: Visitor, value: str) -> None:
    state.keep(name=" ".join(value.split())[:200])


def hand_in(state: Visitor) -> None:
    # A spreadsheet would run a name that starts like a formula.
    name = "'" * state.work.name.startswith(("=", "+", "-", "@")) + state.work.name
    sheet = io.StringIO()
    rows = csv.writer(sheet, quoting=csv.QUOTE_NONNUMERIC)
    heads = _("Name"), _("Lesson"), _("Title"), _("Challenges solved"), _("Which"), _("Steps done")
    rows.writerow(heads)
    for lesson, info in COURSE.items():
        solved = _solved_challenges(state, lesson)
        about = name, lesson_number(lesson), _(info.title)
        rows.writerow([*about, len(solved), " ".join(solved), steps_done(state, lesson)[0]])
    # With a byte-order mark, or Excel would garble the Chinese.
    state.download = Download(
        "neuron-lab-progress.csv", "text/csv", sheet.getvalue().encode("utf-8-sig")
    )


def _solved_challenges(state: Visitor, lesson: str) -> list[str]:
    """Each with its number and its words, as the lesson's page shows them."""
    marks = state.progress.get(lesson, {})
    challenges = enumerate(load_lesson(lesson).challenges if marks else (), start=1)
    with use_language(state.settings.lang, lesson):
        return [f"#{number} {_(each.text)}" for number, each in challenges if marks.get(each.id)]


def forget(state: Visitor) -> None:
    state.progress = {}
    state.notice = _("Your progress has been reset. Undo brings it back.")


def steps_done(state: Visitor, lesson: str) -> tuple[int, int]:
    """How many of how many. Both are 0 until a step is done."""
    marks = state.progress.get(steps_key(lesson), {})
    return sum(marks.values()), len(marks)


def solved_count(state: Visitor) -> int:
    return sum(sum(state.progress.get(lesson, {}).values()) for lesson in COURSE)


def progress_tools(state: Visitor) -> Markup:
    name = text_field(state.work.name, _("Name"), gesture("input", sign), "wide")
    tools = [
        tag("label", tag("span", _("Name")), name, cls="line typed"),
        button(_("Download to hand in"), hand_in),
        button(_("Reset progress"), forget, disabled=not state.progress),
        undo_buttons(),
    ]
    kept = note(_("It is kept in this browser only. There are no accounts."))
    return tag("div", tag("h2", _("Your progress")), kept, row(*tools), cls="progress")
