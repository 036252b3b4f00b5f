"""The home page: the course as a path of pictures."""

from functools import cache
from pathlib import Path

from markupsafe import Markup

from neuron_lab.draw.markup import attributes, progress_bar, row, tag
from neuron_lab.guide.glossary import entry, glossary
from neuron_lab.lesson.cache import shared_cache
from neuron_lab.lesson.controls import button, lesson_link
from neuron_lab.lesson.course import COURSE, HOME, PARTS, LessonInfo, lesson_number, neighbour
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
    steps_done,
)
from pages.home.thumbnails import thumbnail

cached_thumbnail = cache(thumbnail)


def card(state: Visitor, info: LessonInfo) -> Markup:
    (done, steps), marks = steps_done(state, info.id), state.progress.get(info.id, {}).values()
    score = f"✓ {sum(marks)}/{len(marks)}" if any(marks) else ""
    number = tag("span", lesson_number(info.id), cls="stop done" if 0 < done == steps else "stop")
    name = row(number, tag("b", _(info.title)), tag("span", score, cls="good score"))
    words = _("{done} of {steps} steps done", done=done, steps=steps)
    bar = row(progress_bar(done / steps, words), f"{done}/{steps}", cls="steps") if done else ""
    return lesson_link(
        info.id,
        cached_thumbnail(info.id),
        name,
        tag("span", _(info.question), cls="note"),
        bar,
        cls="lesson",
    )


def way_in(state: Visitor) -> Markup:
    """To the step where the learner stopped, or after a last step to the next lesson."""
    lesson, step = state.course.lesson, state.course.step
    if lesson not in COURSE:
        words, lesson, step = _("Start with one neuron"), next(iter(COURSE)), 1
    else:
        if step >= steps_done(state, lesson)[1] > 0 and (after := neighbour(lesson, 1)):
            lesson, step = after, 1
        words = _("Continue: {lesson}, step {step}", lesson=_(COURSE[lesson].title), step=step)
    return lesson_link(lesson, words, cls="go primary", query=f"guide={step}")


@shared_cache()
def glossary_fold(unfolded: bool) -> Markup:
    state = attributes(aria_expanded=str(unfolded).lower())
    fold = button(
        _("Glossary"), "set", attrs=state, name="glossary", value="" if unfolded else "all"
    )
    entries = map(entry, glossary() if unfolded else ())
    return tag("div", fold, tag("div", *entries, cls="glossary"))


def path(state: Visitor) -> View:
    welcome = row(
        tag(
            "p",
            _(
                "From one neuron to a network that reads your handwriting, in {count} lessons. Everything moves at a touch.",
                count=len(COURSE),
            ),
        ),
        way_in(state),
        lesson_link("perceptron", _("Drag a line"), cls="go", query="scene=decide"),
        lesson_link("digits", _("Draw a digit"), cls="go", query="scene=draw"),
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
        below=[progress_tools(state), glossary_fold(state.settings.glossary == "all")],
    )


LESSON = Lesson(
    HOME,
    Settings,
    scenes=[Scene("path", "", "", path)],
    work=HomeWork,
    actions=[sign, hand_in, forget],
    style=(Path(__file__).parent / "home.css").read_text(encoding="utf-8"),
)
