"""What stands around every picture: question, scenes, tools, challenges and notices."""

from functools import lru_cache

from markupsafe import Markup

from neuron_lab.classroom.addresses import classroom_address
from neuron_lab.draw.markup import attributes, row, tag, with_indices
from neuron_lab.lesson.controls import button
from neuron_lab.lesson.course import COURSE, lesson_number
from neuron_lab.lesson.gestures import gesture
from neuron_lab.lesson.language import LANGUAGES, _
from neuron_lab.lesson.parts import AnyState, Challenge, Lesson, Scene, View
from neuron_lab.live.sharing import share_panel


def frame_parts(lesson: Lesson, state: AnyState, view: View, page: str) -> dict[str, list[str]]:
    settings = state.settings
    solved = frozenset(id for id, done in state.progress.get(lesson.id, {}).items() if done)
    scenes, challenges = tuple(lesson.scenes), tuple(lesson.challenges)
    parts = {
        "head": _head(
            lesson.id, scenes, settings.scene, settings.present, settings.cover, settings.lang
        ),
        "style": [Markup("<style>{}</style>").format(Markup(lesson.style))] if lesson.style else [],
        "picture": view.picture,
        "summary": [with_indices(tag("p", view.summary))],
        "working": view.working,
        "toolbar": view.toolbar,
        "controls": view.controls,
        "more": view.more,
        "more-title": [_more_title(settings.lang)],
        "below": view.below,
        "challenges": _challenges(challenges, solved, bool(lesson.script), settings.lang),
        "share": [share_panel(lesson, state, page)] if settings.sharing else [],
        "notice": [_notice(state.notice)] if state.notice else [],
    }
    return {name: list(items) for name, items in parts.items()}


def frame_classes(lesson: Lesson, state: AnyState, view: View) -> str:
    flags = {
        "presenting": state.settings.present,
        "covered": state.settings.cover,
        "narrow": state.narrow,
        "has-more": any(view.more),
        "has-controls": any(map(any, (view.toolbar, view.controls, view.more))),
    }
    return " ".join(["live", f"lesson-{lesson.id}", *(name for name, on in flags.items() if on)])


# The cached builders take the language only as a key, because their words depend on it.
@lru_cache(maxsize=512)
def _head(
    lesson: str, scenes: tuple[Scene, ...], shown: str, present: bool, cover: bool, language: str
) -> list[Markup]:
    languages = [
        button(
            name,
            "set",
            cls="quiet",
            pressed=code == language,
            name="lang",
            value=code,
            attrs=attributes(lang=code),
        )
        for code, name in LANGUAGES.items()
    ]
    join_label = _("Join: {address}", address=classroom_address()) if classroom_address() else ""
    share = button(join_label or _("Share"), "set", cls="quiet sharing", name="sharing", value=True)
    if lesson not in COURSE:
        return [row(tag("h1", "Neuron Lab"), row(share, *languages, cls="languages"), cls="title")]
    heading = tag(
        "h1", tag("span", lesson_number(lesson), cls="number"), _(COURSE[lesson].question)
    )
    tabs = (
        button(_(scene.title), "set", pressed=scene.id == shown, name="scene", value=scene.id)
        for scene in scenes
    )
    tools = row(
        button(_("Reset"), "reset", cls="quiet"),
        button(
            _("Reveal") if cover else _("Cover"),
            "set",
            cls="primary" if cover else "quiet",
            name="cover",
            value=not cover,
        ),
        tag(
            "button",
            _("Save picture"),
            cls="quiet",
            type="button",
            data_snapshot=f"{lesson}-{shown}",
        ),
        share,
        button(
            _("Leave") if present else _("Present"),
            "set",
            cls="quiet",
            name="present",
            value=not present,
            attrs=attributes(data_fullscreen=str(not present).lower()),
        ),
        cls="tools",
    )
    prompt = next(scene.prompt for scene in scenes if scene.id == shown)
    return [
        row(heading, row(*languages, cls="languages"), cls="title"),
        tag("nav", *tabs, cls="scenes", aria_label=_("Scenes")),
        tools,
        tag("p", _(prompt), cls="prompt"),
    ]


@lru_cache
def _more_title(language: str) -> Markup:
    return tag("span", _("More settings"))


@lru_cache(maxsize=512)
def _challenges(
    challenges: tuple[Challenge, ...], solved: frozenset[str], has_script: bool, language: str
) -> list[Markup]:
    items = []
    for challenge in challenges:
        done = challenge.id in solved
        state = _("Solved") if done else _("Not solved yet")
        mark = tag("span", "✓" if done else "", cls="mark", role="img", aria_label=state)
        go = gesture("click", "set", name="scene", value=challenge.scene)
        text = tag("button", _(challenge.text), cls="task", type="button", attrs=go, data_top=True)
        hint = tag("details", tag("summary", _("Hint")), tag("p", _(challenge.hint)))
        items.append(
            tag("li", mark, tag("div", text, hint), data_challenge=challenge.id, data_solved=done)
        )
    take = button(_("Take the code"), "take_code") if has_script else ""
    return [row(tag("h2", _("Try this")), take, cls="title"), tag("ul", *items)] if items else []


def _notice(text: str) -> Markup:
    close = button("×", "dismiss", cls="quiet", attrs=attributes(aria_label=_("Close")))
    return tag("div", tag("span", text), close, data_testid="notice")
