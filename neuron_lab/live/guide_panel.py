"""A step on the page: its words, its question, and the way through the guide."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache

from markupsafe import Markup, escape

from neuron_lab.classroom.members import own_register
from neuron_lab.draw.markup import NOTHING, attributes, join, row, short, tag, with_indices
from neuron_lab.guide.glossary import with_terms
from neuron_lab.guide.listing import highlighted, listing, written_value
from neuron_lab.guide.loading import BLANK, exercises_of, guide_of
from neuron_lab.guide.marking import Verdict, options, pieces
from neuron_lab.guide.position import (
    HINTED,
    SHOWN,
    is_settled,
    is_withheld,
    mark,
    picks,
    problem_of,
    steps_in_use,
    verdict,
)
from neuron_lab.guide.steps import Question, Step
from neuron_lab.lesson.cache import Cache, shared_cache
from neuron_lab.lesson.controls import button, lesson_link, text_field
from neuron_lab.lesson.course import CLASSROOM, exercises_key, neighbour
from neuron_lab.lesson.gestures import gesture
from neuron_lab.lesson.language import N_, _
from neuron_lab.lesson.own_code import exchange
from neuron_lab.lesson.parts import AnyState, Lesson, View
from neuron_lab.live.boards import step_tally
from neuron_lab.live.prose import inline_prose, prose
from neuron_lab.live.writing import workbench

KINDS = {
    "predict": N_("Predict"),
    "do": N_("Your turn"),
    "calculate": N_("Calculate"),
    "code": N_("Code it"),
    "write": N_("Write it"),
}
OPERAND = r"[^\s`$\u3000-\u9fff\uff00-\uffef]+"
FORMULA = re.compile(f"`.*?`|{OPERAND}(?: [=+−×·/<>≈≤≥] {OPERAND})+")
LONGEST_UNBROKEN = 34  # characters, which fit a phone's line
CONTROL = re.compile(r'data-(?:setting|testid)="(\w+)"')

_last_panel = Cache[Markup]()


def narrowed(view: View, state: AnyState) -> View:
    """Only what the step shows. Items keep their places, so that focus stays where it is."""

    def named(items: Sequence[Markup]) -> list[Markup]:
        return [_if_shown(item, state.shown, state.lit) for item in items]

    return replace(
        view,
        toolbar=view.toolbar if state.shows("toolbar") else named(view.toolbar),
        controls=named([*view.controls, *view.more]),
        more=(),
        working=view.working if state.shows("working") else (),
        below=view.below if state.shows("below") else (),
    )


@lru_cache(maxsize=2048)
def _if_shown(control: Markup, shown: frozenset[str], lit: frozenset[str]) -> Markup:
    name = found[1] if (found := CONTROL.search(control)) else ""
    return tag("div", control, cls="spot" * (name in lit)) if name in shown else NOTHING


def guide_panel(lesson: Lesson, state: AnyState, view: View, step: Step) -> Markup:
    """It is kept through a drag, unless it shows the picture's numbers or a room's answers."""
    settings, question = state.settings, step.question
    has_numbers = "{{" in step.text + (question.text if question else "") or state.shows("code")
    if has_numbers or settings.exercise or own_register(state):
        return _panel(lesson, state, view, step)
    answer = settings.guide_answer, settings.guide_help, settings.guide_seed
    key = step, settings.handout, answer, state.visit.heard, state.progress
    return _last_panel.get(state, key, lambda: _panel(lesson, state, view, step))


def _panel(lesson: Lesson, state: AnyState, view: View, step: Step) -> Markup:
    settings, question = state.settings, step.question
    number, count = settings.guide, len(steps_in_use(lesson, state))
    values = dict(vars(settings))
    if question and question.kind == "calculate":
        values.update(problem_of(lesson, question, settings.guide_seed).values)
    settled = question is None or is_settled(lesson, state, question)
    homework = bool(state.handout and state.handout.is_homework)
    words = tag("h2", step.title), _filled(step.text, values)
    code = listing(view.code) if view.code and state.shows("code") else ""
    if number == count and not state.handout and (exercises := exercise_links(lesson, state)):
        code = row(_("Now write it yourself:"), exercises)
    return tag(
        "div",
        tag("div", *words, cls="prose words", aria_live="polite", data_testid="guide-text"),
        tag("div", code, cls="beside"),
        _question(lesson, state, question, values, settled) if question else tag("div"),
        _way_on(
            lesson,
            number,
            count,
            settled or bool(settings.guide_answer and is_withheld(state)),
            settings.handout,
            homework,
        ),
        cls="guide",
        data_testid="guide",
        data_step=number,
        data_steps=count,
    )


@shared_cache(1024)
def _rendered(markdown: str) -> Markup:
    return with_indices(with_terms(prose(FORMULA.sub(_unbroken, markdown))))


def _unbroken(formula: re.Match[str]) -> str:
    """A short formula stays on one line, and a long one breaks only before an equals sign."""
    if formula[0].startswith("`"):
        return formula[0]
    joined = formula[0].replace(" ", "\xa0")
    return joined if len(joined) <= LONGEST_UNBROKEN else joined.replace("\xa0=", " =")


def _filled(markdown: str, values: Mapping[str, object]) -> Markup:
    def fill(blank: re.Match[str]) -> str:
        value = values[blank[1]]
        return escape(short(value) if isinstance(value, float) else written_value(value))

    return Markup(BLANK.sub(fill, str(_rendered(markdown))))


def _question(
    lesson: Lesson, state: AnyState, question: Question, values: Mapping[str, object], settled: bool
) -> Markup:
    settings, marked, kind = state.settings, verdict(lesson, state, question), question.kind
    feedback, answer = _feedback(marked, kind, given=settings.guide_help == SHOWN), NOTHING
    withheld, tally = is_withheld(state), step_tally(state)
    offer = NOTHING if settled or withheld else button(_("Show me"), "show_me", cls="quiet")
    if (
        withheld
        and kind != "do"
        and mark(lesson, question, settings.guide_answer, settings.guide_seed)
    ):
        feedback = tag("p", _("Your answer is in. You can still change it."), cls="muted")
    if withheld and state.visit.heard.led and not state.visit.heard.voting and kind != "do":
        feedback = tag("p", _("The voting has closed."), cls="muted")
    if kind == "predict":
        if marked and not any(choice.right for choice in question.choices):  # a matter of opinion
            feedback, marked = _feedback(marked._replace(right=True), kind, given=True), None
        answer, offer = _choices(question, settings.guide_answer, not withheld), NOTHING
        answer = NOTHING if tally and not state.visit.heard.voting else answer  # the bars name them
    elif kind == "code":
        answer = _gaps(lesson, question, settings.guide_answer)
    elif kind == "write":
        now, answer = exchange.get(state), workbench(state)
        marked = Verdict(now.passed, "") if now and now.passed is not None else None
        offer = NOTHING if settings.exercise == "own_reader" else offer
    elif kind == "calculate":
        answer = text_field(settings.guide_answer, _("Your answer"), gesture("input", "calculate"))
        words = _("Send") if withheld else _("Check")
        answer += tag("button", words, type="button")  # leaving the field reports it
        if settled:
            working = tag("p", problem_of(lesson, question, settings.guide_seed).working)
            feedback = (feedback if marked and marked.right else NOTHING) + with_indices(working)
            offer = button(_("New numbers"), "go_to_step", cls="quiet", step=settings.guide)
            offer = offer if "problem" in question.keys and not state.visit.heard.led else NOTHING
    elif settings.guide_help >= HINTED:
        feedback = feedback or _rendered(question.keys["hint"])
    elif not settled:
        offer = button(_("Hint"), "hint", cls="quiet")
    return tag(
        "div",
        row(tag("p", _(KINDS[kind]), cls="kind"), offer, cls="title"),
        tag("div", _filled(question.text, values), cls="prose"),
        row(answer, cls="answer"),
        tally,
        tag("div", feedback, cls="feedback", role="status"),
        cls="question",
        data_testid="question",
        data_kind="code" if kind == "write" else kind,
        data_right=marked and str(marked.right).lower(),
    )


@shared_cache(512)
def _feedback(marked: Verdict | None, kind: str, given: bool) -> Markup:
    """An answer that was `given` by Show me gets its reply, but no praise."""
    if marked is None:
        return NOTHING
    sign = tag("b", _("Not quite."), cls="bad")
    if marked.right:
        sign = NOTHING if given else tag("b", _("Right."), cls="good")
    if kind in ("calculate", "code"):
        return tag("p", sign, " ", marked.reply)
    return tag("p", sign, " ", with_indices(with_terms(inline_prose(marked.reply))))


@shared_cache(512)
def _choices(question: Question, answer: str, is_marked: bool) -> Markup:
    def choice(place: int, text: str, right: bool) -> Markup:
        cls = "choice right" if right and answer and is_marked else "choice"
        return button(
            with_indices(inline_prose(text)),
            "predict",
            cls=cls,
            pressed=answer == str(place),
            choice=place,
        )

    return join(
        choice(place, text, right) for place, (text, right, _reply) in enumerate(question.choices)
    )


@shared_cache(512)
def _gaps(lesson: Lesson, question: Question, answer: str) -> Markup:
    exercise = lesson.exercises[question.keys["exercise"]]
    first, *others = map(_coloured, pieces(exercise))
    parts, chosen = [first], picks(lesson, question, answer)
    for gap, texts in enumerate(options(exercise)):
        items = [tag("option", "?", value="", selected=chosen[gap] is None)]
        items += [
            tag("option", text, value=place, selected=place == chosen[gap])
            for place, text in enumerate(texts)
        ]
        report, label = gesture("input", "fill_gap", gap=gap), _("Gap {number}", number=gap + 1)
        parts += [tag("select", *items, attrs=report, aria_label=label), others[gap]]
    return tag("pre", *parts, cls="python gaps")


@cache
def _coloured(piece: str) -> Markup:
    return highlighted(piece) + "\n" * piece.endswith("\n")


@shared_cache(512)
def _way_on(
    lesson: Lesson, number: int, count: int, settled: bool, handout: str, is_homework: bool
) -> Markup:
    """Next always works. It stands out once the step has nothing more to ask."""
    testid, after = attributes(data_testid="guide-next"), neighbour(lesson.id, 1)
    back = button(
        _("Back"), "go_to_step", disabled=number == 1, step=number - 1 if number else count
    )
    if 0 < number < count:
        onward = button(
            _("Next"), "go_to_step", cls="primary" * settled, attrs=testid, step=number + 1
        )
        return row(back, onward, cls="way-on")
    if handout:
        words, query = (
            _("Hand in") if is_homework else _("Outline"),
            f"scene=shelf&handout={handout}",
        )
        return row(back, lesson_link(CLASSROOM, words, query=query), cls="way-on")
    onward = button(_("Explore freely"), "explore", cls="primary" * bool(number), attrs=testid)
    next_lesson = lesson_link(after, _("Next lesson →"), query="guide=1") if after else ""
    return row(back, onward, next_lesson, cls="way-on")


def exercise_links(lesson: Lesson, state: AnyState) -> Markup:
    """Under a guide's summary, and above an exercise."""
    marks = state.progress.get(exercises_key(lesson.id), {})
    return join(
        button(
            f"{step.title}{' ✓' * marks.get(name.lower(), False)}",
            "go_to_exercise",
            cls="scene",
            pressed=name == state.settings.exercise,
            function=name,
        )
        for name, step in exercises_of(lesson, state.settings.lang).items()
    )


@shared_cache(512)
def step_dots(lesson: Lesson, number: int, done: frozenset[str], language: str) -> Markup:
    dots = []
    for place, step in enumerate(guide_of(lesson, language), start=1):
        state = _(", done") if str(place) in done else ""
        name = _("Step {number}: {title}", number=place, title=step.title) + state
        label = attributes(
            aria_label=name, title=name, aria_current="step" if place == number else None
        )
        dots.append(
            button(place, "go_to_step", cls="dot done" if state else "dot", attrs=label, step=place)
        )
    return tag("div", *dots, cls="dots")
