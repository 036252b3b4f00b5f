"""The home page: the course as a path of pictures."""

from functools import cache
from pathlib import Path

from markupsafe import Markup

from neuron_lab.draw.markup import row, tag
from neuron_lab.lesson.controls import lesson_link
from neuron_lab.lesson.course import HOME, PARTS, LessonInfo, lesson_number
from neuron_lab.lesson.language import _
from neuron_lab.lesson.parts import Lesson, Scene, View
from neuron_lab.lesson.settings import Settings
from pages.home.progress import (
    HomeWork,
    Visitor,
    forget,
    hand_in,
    progress_tools,
    sign,
    solved_count,
)
from pages.home.thumbnails import thumbnail

cached_thumbnail = cache(thumbnail)


def card(state: Visitor, info: LessonInfo) -> Markup:
    marks = state.progress.get(info.id, {}).values()
    score = f"✓ {sum(marks)}/{len(marks)}" if any(marks) else ""
    number = tag(
        "span", lesson_number(info.id), cls="stop done" if marks and all(marks) else "stop"
    )
    name = row(number, tag("b", _(info.title)), tag("span", score, cls="good score"))
    return lesson_link(
        info.id,
        cached_thumbnail(info.id),
        name,
        tag("span", _(info.question), cls="note"),
        cls="lesson",
    )


def path(state: Visitor) -> View:
    welcome = row(
        tag(
            "p",
            _(
                "From one neuron to a network that reads your handwriting, in 14 lessons. Everything moves when you touch it."
            ),
        ),
        lesson_link("perceptron", _("Start with one neuron"), cls="go primary"),
        lesson_link("digits", _("Draw a digit"), cls="go"),
        cls="welcome",
    )
    parts = [
        tag(
            "section",
            tag("h2", _(part)),
            tag("div", *(card(state, info) for info in lessons)),
            style=f"--stops:{len(lessons)}",
        )
        for part, lessons in PARTS.items()
    ]
    return View(
        picture=[welcome, *parts],
        summary=_("Challenges solved: {count}", count=solved_count(state)),
        below=[progress_tools(state)],
    )


LESSON = Lesson(
    HOME,
    Settings,
    scenes=[Scene("path", "", "", path)],
    work=HomeWork,
    actions=[sign, hand_in, forget],
    style=(Path(__file__).parent / "home.css").read_text(encoding="utf-8"),
)
