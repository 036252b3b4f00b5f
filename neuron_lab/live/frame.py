"""What stands around every picture: question, scenes, tools, challenges and notices."""

from collections.abc import Sequence

from markupsafe import Markup

from neuron_lab.classroom.members import own_register
from neuron_lab.draw.markup import NOTHING, attributes, note, row, tag, with_indices
from neuron_lab.guide.glossary import term_card
from neuron_lab.guide.listing import listing
from neuron_lab.guide.position import current_step, given_numbers, hides_result
from neuron_lab.lesson.cache import shared_cache
from neuron_lab.lesson.controls import button, control
from neuron_lab.lesson.gestures import gesture
from neuron_lab.lesson.language import _
from neuron_lab.lesson.locks import marked
from neuron_lab.lesson.parts import AnyState, Challenge, Lesson, Upload, View
from neuron_lab.live.boards import board
from neuron_lab.live.guide_panel import guide_panel
from neuron_lab.live.heading import heading
from neuron_lab.live.prose import reading
from neuron_lab.live.room_bar import room_bar
from neuron_lab.live.sharing import share_panel


def frame_parts(lesson: Lesson, state: AnyState, view: View, page: str) -> dict[str, list[str]]:
    settings = state.settings
    solved = frozenset(id for id, done in state.progress.get(lesson.id, {}).items() if done)
    given = frozenset() if settings.cover else state.visit.given
    challenges, step = tuple(lesson.challenges), current_step(lesson, state)
    code = view.code if not step else None
    overlay = board(lesson, state, page) if settings.room else NOTHING
    if settings.sharing and not overlay:
        overlay = share_panel(lesson, state, page)
    parts: dict[str, Sequence[str]] = {
        "head": [*heading(lesson, state, view), room_bar(lesson, state, page)],
        "guide": [guide_panel(lesson, state, view, step)] if step else [],
        "style": [Markup("<style>{}</style>").format(Markup(lesson.style))] if lesson.style else [],
        "picture": view.picture,
        "summary": [with_indices(tag("p", view.summary))],
        "working": view.working,
        "toolbar": view.toolbar,
        "controls": [*view.controls, control(state, "listing")] if code else view.controls,
        "more": view.more,
        "more-title": [_more_title()],
        "below": [listing(code), *view.below] if code and settings.listing else view.below,
        "challenges": _challenges(challenges, solved, given, bool(lesson.script)),
        "files": [_file_field(upload) for upload in lesson.uploads],
        "share": [overlay] if overlay else [],
        "notice": [_notice(state.notice)] if state.notice else [],
        "term": [term_card(settings.glossary)] if settings.glossary else [],
    }
    if held := given_numbers(lesson, state):
        settings = settings.model_copy(update={"lock": ",".join(sorted(held | settings.locked))})
    if settings.lock or settings.hide:
        parts = {
            name: [marked(lesson, settings, i) for i in items] for name, items in parts.items()
        }
    parts["reading"] = reading(lesson.id, tuple(lesson.source), settings.source) if not step else []
    return {name: list(items) for name, items in parts.items()}


def frame_classes(lesson: Lesson, state: AnyState, view: View) -> str:
    flags = {
        "presenting": state.settings.present,
        "covered": state.settings.cover or hides_result(lesson, state),
        "guided": current_step(lesson, state) is not None,
        "in-room": bool(state.settings.room),
        "leading": bool(own_register(state)),
        "led": state.visit.heard.led,
        "no-summary": not state.shows("summary"),
        "narrow": state.narrow,
        "has-more": any(view.more),
        "has-controls": any(map(any, (view.toolbar, view.controls, view.more))),
    }
    return " ".join(["live", f"lesson-{lesson.id}", *(name for name, on in flags.items() if on)])


@shared_cache()
def _file_field(upload: Upload) -> Markup:
    limit = attributes(data_file=upload.key, data_megabytes=upload.megabytes)
    testid = upload.key.replace("_", "-")
    return Markup(
        f'<input type="file"{limit}{attributes(aria_label=_(upload.label), data_testid=testid)}>'
    )


@shared_cache()
def _more_title() -> Markup:
    return tag("span", _("More settings"))


@shared_cache(512)
def _challenges(
    challenges: tuple[Challenge, ...],
    solved: frozenset[str],
    given: frozenset[str],
    has_script: bool,
) -> list[Markup]:
    items = []
    for number, challenge in enumerate(challenges, start=1):
        done = challenge.id in solved
        state = _("Solved") if done else _("Not solved yet")
        mark = tag("span", number, cls="mark", role="img", aria_label=state)
        go = gesture("click", "set", name="scene", value=challenge.scene)
        text = tag("button", _(challenge.text), cls="task", type="button", attrs=go, data_top=True)
        hint = tag("details", tag("summary", _("Hint")), tag("p", _(challenge.hint)))
        unearned = note(
            _("A link or an example did this one. Change it, and then solve it yourself.")
        )
        words = tag("div", text, hint, unearned if challenge.id in given and not done else "")
        items.append(tag("li", mark, words, data_challenge=challenge.id, data_solved=done))
    take = button(_("Take the code"), "take_code") if has_script else ""
    return [row(tag("h2", _("Try this")), take, cls="title"), tag("ul", *items)] if items else []


def _notice(text: str) -> Markup:
    close = button("×", "dismiss", cls="quiet", attrs=attributes(aria_label=_("Close")))
    return tag("div", tag("span", text), close, data_testid="notice")
