"""Lectures and homework: guide files whose steps cross lessons. docs/handouts.md gives the format."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache
from itertools import pairwise, takewhile
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from neuron_lab.guide.loading import check_step, guide_of, written_number
from neuron_lab.guide.position import holds_in_link
from neuron_lab.guide.steps import (
    HEADING,
    KEY,
    Choice,
    GuideError,
    Handout,
    Step,
    read_guide,
    unknown,
    written,
)
from neuron_lab.lesson.course import COURSE
from neuron_lab.lesson.language import N_, UserError
from neuron_lab.lesson.parts import Lesson, LessonLoader
from neuron_lab.paths import ASSETS

MAX_HANDOUT_BYTES = 50_000
LINK = re.compile(r"(?:\S*/)?(\w+)/?(?:\?(.*))?")  # /xor?scene=hidden, or the whole address
UNIT = re.compile(r" *(min\w*|分钟)\.?$")
PICTURE_KEYS = {"link", "show", "wide"}
UNKNOWN = "?"  # stands for an answer in the students' copy


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]


@cache
def shipped_handouts(language: str) -> dict[str, str]:
    paths = sorted((ASSETS / language / "handouts").glob("*.md"))
    return {path.stem: path.read_text(encoding="utf-8") for path in paths}


class Heading(NamedTuple):
    """What stands above the first step."""

    title: str
    is_homework: bool
    id: str = ""  # makes its wordings and translations one sheet

    def __str__(self) -> str:
        lines = f"# {self.title}", "kind: homework" * self.is_homework, self.id and f"id: {self.id}"
        return "\n".join(filter(None, lines)) + "\n"


def heading_of(text: str) -> Heading:
    top = list(takewhile(lambda line: not HEADING.fullmatch(line), text.splitlines()))
    keys = {found[1].lower(): found[2].strip() for found in filter(None, map(KEY.fullmatch, top))}
    title = next((line[1:].strip()[:100] for line in top if line.startswith("#")), "")
    return Heading(title, keys.get("kind", "").lower() in ("homework", "作业"), keys.get("id", ""))


def check_size(text: str | bytes) -> None:
    if len(text.encode() if isinstance(text, str) else text) > MAX_HANDOUT_BYTES:
        message = N_("A lecture or a homework sheet may have at most {limit} kB.")
        raise UserError(message, limit=MAX_HANDOUT_BYTES // 1000)


def decoded(content: bytes, language: str) -> str:
    from neuron_lab.tables.delimited import guess_encoding  # not part of start-up

    check_size(content[::2])  # UTF-16 takes twice the room
    text = content.decode(guess_encoding(content, language) or "utf-8", errors="replace")
    return "\n".join(text.removeprefix("\ufeff").splitlines()) + "\n"


@lru_cache(maxsize=256)
def read_handout(text: str, language: str, load_lesson: LessonLoader) -> Handout:
    """Raises UserError. What it borrows from the course's guides is in `language`."""
    check_size(text)
    heading, own = heading_of(text), read_guide(text, is_handout=True)
    steps = [_placed(step, language, load_lesson) for step in _linked(own)]
    for step in steps:
        lesson, question = load_lesson(step.lesson), step.question
        has_solution = bool(question and question.keys.get("then") != UNKNOWN)
        if question and not has_solution:
            del question.keys["then"]
        check_step(lesson, step, _harmless_actions(lesson))
        minutes_of(step)
        if heading.is_homework and has_solution:
            _check_markable(lesson, step)
    wording = heading.id or (heading.title, *map(_wording, own))
    fingerprint = digest(wording, *map(_asked, steps))
    return Handout(heading.title or steps[0].title, heading.is_homework, steps, text, fingerprint)


def step_texts(handout: Handout) -> list[str]:
    lines, starts = handout.text.splitlines(), [step.line - 1 for step in handout.steps]
    return ["\n".join(lines[start:end]).strip() for start, end in pairwise([*starts, len(lines)])]


def minutes_of(step: Step) -> float:
    plain = replace(step, keys={"minutes": UNIT.sub("", step.keys.get("minutes", "0"))})
    return written_number(plain, "minutes")


@lru_cache(maxsize=64)
def for_students(text: str, with_key: bool = False) -> str:
    """With no notes, and unless `with_key` no right choices, replies, answers or solutions."""
    steps = read_guide(text, is_handout=True)
    for step in steps:
        step.keys.pop("notes", None)
        if (question := step.question) and not with_key:
            question.choices = [Choice(choice.text, False, "") for choice in question.choices]
            question.keys |= dict.fromkeys(question.keys.keys() & {"answer", "then"}, UNKNOWN)
    return "\n".join([str(heading_of(text)), *map(written, steps)])


def _linked(steps: list[Step]) -> Iterator[Step]:
    """A step with only words keeps the picture of the step before, or else of the first with one."""
    last = next((step for step in steps if "link" in step.keys), None)
    if last is None:
        raise GuideError(steps[0].line, N_("a line “{name}:” is missing below it."), name="link")
    for step in steps:
        if "link" in step.keys:
            yield (last := step)
        else:
            picture = {key: text for key, text in last.keys.items() if key in PICTURE_KEYS}
            keys = picture | {"question": "none"} | step.keys
            lines = dict.fromkeys(keys, step.line) | step.lines
            yield replace(step, keys=keys, lines=lines, text=step.text.strip() or "&nbsp;")


def _placed(step: Step, language: str, load_lesson: LessonLoader) -> Step:
    """With its lesson, and with whatever it borrows from a step of that lesson's guide."""
    found, line = LINK.fullmatch(step.keys["link"].strip("<>`")), step.lines["link"]
    if not found or found[1].lower() not in COURSE:
        message = N_("begin the link with a lesson, as in /perceptron?scene=decide.")
        raise GuideError(line, message)
    name, values = found[1].lower(), dict(parse_qsl(found[2] or "", keep_blank_values=True))
    if "handout" in values:
        message = N_("this is the address of a lecture's step. Use Add to lecture there.")
        raise GuideError(line, message)
    number = values.pop("guide", "0")
    step = replace(step, lesson=name, keys=step.keys | {"link": urlencode(values, safe=",")})
    if step.keys.get("question", "none") != "none":
        raise unknown(step.lines["question"], step.keys["question"], {"none"})
    if number == "0":
        return step
    guide = {str(n): each for n, each in enumerate(guide_of(load_lesson(name), language), start=1)}
    if number not in guide:
        raise GuideError(line, N_("that guide has steps 1 to {last}."), last=len(guide))
    source = guide[number]
    link = f"{source.keys['link']}&{step.keys['link']}"
    question = source.question if "question" not in step.keys else None
    return replace(
        step,
        keys={"show": "", **source.keys, **step.keys, "link": link},
        lines=dict.fromkeys(source.keys, line) | step.lines,
        text=step.text if step.text.strip() else source.text,
        question=step.question
        or (question and replace(question, line=line, lines=dict.fromkeys(question.keys, line))),
    )


@cache
def _harmless_actions(lesson: Lesson) -> set[str]:
    """Those that the lesson's own guide runs. Another could replace a learner's work."""
    blocks = (b for step in guide_of(lesson, "en") for b in (step, step.question) if b)
    calls = (block.keys.get(key, "") for block in blocks for key in ("start", "play"))
    return {"play", *(call.partition("?")[0] for call in calls if call)}


def _check_markable(lesson: Lesson, step: Step) -> None:
    """A hand-in file holds only settings, so a goal must depend on nothing else."""
    question = step.question
    if question and question.kind == "do":
        start = step.keys["link"]
        end = f"{start}&{question.keys.get('then', '')}"
        if holds_in_link(lesson, step, start) or not holds_in_link(lesson, step, end):
            message = N_(
                "in homework, the goal must hold with the settings of “then:”, and not before."
            )
            raise GuideError(question.line, message)


def _wording(step: Step) -> tuple[object, ...]:
    blocks = [(block.title, block.text.split()) for block in (step, step.question) if block]
    choices = step.question.choices if step.question else ()
    return step.keys.get("link"), blocks, [choice.text for choice in choices]


def _asked(step: Step) -> tuple[object, ...]:
    if (question := step.question) is None:
        return ()
    names = (question.keys.get(key) for key in ("goal", "problem", "exercise"))
    return step.lesson, question.kind, len(question.choices), *names
