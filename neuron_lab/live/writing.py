"""An exercise on the page: its editor, and what the browser reports of running the code."""

import inspect
import json
from collections.abc import Callable
from typing import Annotated, Literal

from markupsafe import Markup
from pydantic import Field

from neuron_lab.draw.markup import NOTHING, attributes, note, row, tag
from neuron_lab.guide.listing import highlighted
from neuron_lab.guide.position import SHOWN
from neuron_lab.lesson.controls import button, lesson_link
from neuron_lab.lesson.course import exercises_key
from neuron_lab.lesson.language import _
from neuron_lab.lesson.own_code import Exchange, exchange
from neuron_lab.lesson.parts import AnyState, Lesson
from neuron_lab.lesson.state import Download

Words = Annotated[str, Field(max_length=5000)]
Values = Annotated[list[Annotated[list[float], Field(max_length=50_000)]], Field(max_length=64)]
Trouble = Literal["", "running", "slow", "unable", "unreachable"]

# Whether the browser can fetch a Python of its own. Each host says.
has_runtime: Callable[[], bool] = bool


def workbench(state: AnyState) -> Markup:
    from neuron_lab.exercises import reader, tasks  # not part of start-up

    now, settings = exchange.get(state), state.settings
    assert now
    task, notebook = (
        tasks.TASKS.get(now.function),
        button(_("Notebook"), "take_notebook", cls="quiet"),
    )
    answer = highlighted(inspect.getsource(task.answer)) if task else ""
    shown = (
        tag("pre", answer, cls="python", tabindex=0) if settings.guide_help == SHOWN else NOTHING
    )
    if not has_runtime():
        words = _(
            "Do this in the notebook. To type it here, whoever runs the course must first run: neuron-lab site FOLDER"
        )
        return tag("div", note(words), row(notebook), shown, cls="workbench")
    calls = json.dumps(now.calls, separators=(",", ":")) if now.calls else None
    marks = attributes(data_mine=True)
    mine = button(
        _("Use mine"),
        "set",
        pressed=settings.mine,
        attrs=marks,
        name="mine",
        value=not settings.mine,
    )
    if task:
        label, starter = _("Your code"), tasks.starter(now.function)
        top = tag(
            "div", cls="editor", data_editor=now.function, data_starter=starter, data_label=label
        )
        check = tag("button", _("Check"), type="button", cls="primary", data_check=True)
    else:
        top, check = (
            row(*(_needed(state, name, tasks.TASKS[name].lesson) for name in reader.NEEDED)),
            NOTHING,
        )
    return tag(
        "div",
        top,
        row(check, mine, notebook),
        tag("div", _outcome(now), cls="feedback", role="status"),
        shown,
        cls="workbench",
        data_function=now.function,
        data_functions=json.dumps(list(tasks.TASKS)),
        data_calls=calls,
    )


def _needed(state: AnyState, name: str, lesson: str) -> Markup:
    done = state.progress.get(exercises_key(lesson), {}).get(name.lower())
    words = f"{'✓' if done else '○'} {name}"
    return lesson_link(lesson, words, cls="good" if done else "muted", query=f"exercise={name}")


def _outcome(now: Exchange) -> Markup:
    tone = {True: "good", False: "bad", None: "muted"}[now.passed]
    first, _break, rest = now.report.partition("\n")
    lines = tag("p", first, cls=tone) + tag("p", rest, cls="advice") if first else NOTHING
    return lines + (
        tag("pre", now.output, tabindex=0, aria_label=_("Output")) if now.output else ""
    )


def code_ran(
    state: AnyState,
    lesson: Lesson,
    function: Words,
    checked: bool = False,
    passed: bool = False,
    advice: Words = "",
    output: Words = "",
    values: Values = [],  # noqa: B006  (never changed)
    trouble: Trouble = "",
) -> None:
    """The browser has `checked` the code, or else has called it for the picture."""
    now = exchange.get(state)
    if now is None or now.function != function:  # the learner has gone on meanwhile
        return
    if trouble:
        now.passed, now.report, now.output = (
            (None if trouble == "running" else False),
            _trouble(trouble),
            "",
        )
    elif checked or not passed:
        now.passed, now.report, now.output = passed, advice, output
    elif not now.values:  # an earlier fault in the picture no longer holds
        now.passed, now.report, now.output = now.passed or None, now.report * bool(now.passed), ""
    if not checked:
        now.values, now.answers = values, now.answers + passed
    elif passed:
        key = exercises_key(lesson.id)
        state.progress = state.progress | {
            key: state.progress.get(key, {}) | {function.lower(): True}
        }


def _trouble(kind: Trouble) -> str:
    return {
        "running": _("Running…"),
        "slow": _(
            "It was stopped after several seconds. Look for a loop that never ends. Your code is kept."
        ),
        "unable": _(
            "This browser cannot run Python. Use a recent Chrome, Firefox or Safari, or the notebook."
        ),
        "unreachable": _("Python could not be loaded. Check the connection, and try again."),
    }[kind]


def take_notebook(state: AnyState, lesson: Lesson) -> None:
    from neuron_lab.guide.notebook import notebook  # seldom needed, so not part of start-up

    language = state.settings.lang
    content = json.dumps(notebook(language), ensure_ascii=False, indent=1).encode()
    state.download = Download(f"neuron-lab-{language}.ipynb", "application/x-ipynb+json", content)
