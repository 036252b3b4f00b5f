"""The top of a page: its question, its scenes or steps, and the tools."""

from contextlib import suppress

from markupsafe import Markup

from neuron_lab.draw.markup import attributes, row, tag
from neuron_lab.guide.loading import exercises_of, guide_of
from neuron_lab.guide.steps import GuideError, Handout
from neuron_lab.lesson.cache import shared_cache
from neuron_lab.lesson.controls import button, lesson_link, undo_buttons
from neuron_lab.lesson.course import CLASSROOM, COURSE, lesson_number, lesson_title, steps_key
from neuron_lab.lesson.gestures import gesture
from neuron_lab.lesson.language import LANGUAGES, _, current_language
from neuron_lab.lesson.parts import AnyState, Lesson, View
from neuron_lab.live.guide_panel import exercise_links, step_dots
from neuron_lab.live.sharing import join_address


def heading(lesson: Lesson, state: AnyState, view: View) -> list[Markup]:
    settings, address = state.settings, join_address(state)
    if lesson.id not in COURSE:
        return [_title(lesson.id, _share(address))]
    marks = state.progress.get(steps_key(lesson.id), {}) if settings.guide else {}
    has_undo = any("data-history" in item for item in (*view.toolbar, *view.picture))
    return [
        _title(lesson.id),
        _exercise_tabs(lesson, state)
        if settings.exercise
        else _handout_navigation(state.handout, settings.handout, settings.guide)
        if state.handout and settings.guide
        else _navigation(
            lesson,
            settings.scene,
            settings.guide,
            frozenset(filter(marks.get, marks)),
            state.handout,
        ),
        _tools(
            f"{lesson.id}-{settings.scene}", settings.present, settings.cover, address, has_undo
        ),
        _prompt(lesson.scene_by_id[settings.scene].prompt),
    ]


@shared_cache()
def _title(lesson: str, share: str = "") -> Markup:
    languages = (
        button(
            name,
            "set",
            cls="quiet",
            pressed=code == current_language(),
            attrs=attributes(lang=code),
            name="lang",
            value=code,
        )
        for code, name in LANGUAGES.items()
    )
    words = tag("h1", lesson_title(lesson))
    if lesson in COURSE:
        words = tag(
            "h1", tag("span", lesson_number(lesson), cls="number"), _(COURSE[lesson].question)
        )
    return row(words, row(share, *languages, cls="languages"), cls="title")


@shared_cache(512)
def _navigation(
    lesson: Lesson, shown: str, step: int, done: frozenset[str], handout: Handout | None
) -> Markup:
    if step:
        dots, explore = (
            step_dots(lesson, step, done, current_language()),
            button(_("Explore"), "explore", cls="mode", always=True),
        )
        return tag("nav", dots, explore, cls="scenes", aria_label=_("Steps"))
    tabs = [
        button(
            _(scene.title),
            "set",
            cls="scene",
            pressed=scene.id == shown,
            name="scene",
            value=scene.id,
        )
        for scene in lesson.scenes
    ]
    with suppress(GuideError):  # which is reported on arrival
        if handout:
            tabs.append(
                button(_("Back to “{title}”", title=handout.title[:24]), "resume_guide", cls="mode")
            )
        elif guide_of(lesson, current_language()):
            tabs.append(button(_("Guide"), "resume_guide", cls="mode"))
        for name in list(exercises_of(lesson, current_language()))[:1]:
            tabs.append(button(_("Write it"), "go_to_exercise", cls="mode", function=name))
    return tag("nav", *tabs, cls="scenes", aria_label=_("Scenes"))


@shared_cache(512)
def _handout_navigation(handout: Handout, name: str, number: int) -> Markup:
    count = len(handout.steps)
    options = (
        tag("option", f"{n} / {count} · {step.title[:60]}", value=n, selected=n == number)
        for n, step in enumerate(handout.steps, start=1)
    )
    steps = tag("select", *options, attrs=gesture("input", "pick_step"), aria_label=_("Steps"))
    words = _("Hand in") if handout.is_homework else _("Outline")
    cover = lesson_link(CLASSROOM, words, cls="mode", query=f"scene=shelf&handout={name}")
    explore = "" if handout.is_homework else button(_("Explore"), "explore", cls="mode")
    return tag("nav", steps, explore, cover, cls="scenes", aria_label=_("Steps"))


def _exercise_tabs(lesson: Lesson, state: AnyState) -> Markup:
    guide = button(_("Guide"), "resume_guide", cls="mode")
    return tag("nav", exercise_links(lesson, state), guide, cls="scenes", aria_label=_("Exercises"))


@shared_cache(512)
def _tools(name: str, present: bool, cover: bool, address: str, has_undo: bool) -> Markup:
    fullscreen = attributes(data_fullscreen=str(not present).lower())
    return row(
        "" if has_undo else undo_buttons("quiet"),
        button(_("Reset"), "reset", cls="quiet"),
        button(
            _("Reveal") if cover else _("Cover"),
            "set",
            cls="primary" if cover else "quiet",
            name="cover",
            value=not cover,
        ),
        _save_picture(name),
        _share(address),
        button(
            _("Leave") if present else _("Present"),
            "set",
            cls="quiet",
            attrs=fullscreen,
            name="present",
            value=not present,
        ),
        cls="tools",
    )


def _save_picture(name: str) -> Markup:
    def saver(label: str, kind: str, formula: bool = False) -> Markup:
        report = attributes(data_snapshot=f"{name}.{kind}", data_formula=formula)
        return tag("button", label, cls="quiet", type="button", attrs=report)

    others = tag(
        "div",
        saver(_("PNG with its formula"), "png", formula=True),
        saver("SVG", "svg"),
        saver(_("SVG with its formula"), "svg", formula=True),
    )
    fold = tag("details", tag("summary", "▼", aria_label=_("Other formats")), others, cls="formats")
    return saver(_("Save picture"), "png") + fold


def _share(address: str) -> Markup:
    label = _("Join: {address}", address=address) if address else _("Share")
    return button(label, "set", cls="quiet sharing", name="sharing", value=True)


@shared_cache()
def _prompt(words: str) -> Markup:
    return tag("p", _(words), cls="prompt")
