"""Lectures and homework: guide files whose steps cross lessons. docs/handouts.md gives the format."""

import hashlib
import re
from dataclasses import replace
from functools import cache, lru_cache
from itertools import pairwise
from urllib.parse import parse_qsl, urlencode

from neuron_lab.guide.loading import (
    check_step,
    guide_of,
    written_number,
)
from neuron_lab.guide.position import holds_in_link
from neuron_lab.guide.steps import GuideError, Handout, Step, read_guide, unknown
from neuron_lab.lesson.course import COURSE
from neuron_lab.lesson.language import N_, UserError
from neuron_lab.lesson.parts import Lesson, LessonLoader
from neuron_lab.paths import ASSETS

MAX_HANDOUT_BYTES = 50_000
LINK = re.compile(r"(?:\S*/)?(\w+)/?(?:\?(.*))?")  # /xor?scene=hidden, or the whole address
NOTES = re.compile(r"^notes:.*", re.MULTILINE)


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]


@cache
def shipped_handouts(language: str) -> dict[str, str]:
    paths = sorted((ASSETS / language / "handouts").glob("*.md"))
    return {path.stem: path.read_text(encoding="utf-8") for path in paths}


def heading_of(text: str) -> tuple[str, bool]:
    """The title, and whether it is homework. They stand above the first step."""
    top = re.split("^## ", text, maxsplit=1, flags=re.MULTILINE)[0]
    title = re.search("^# +(.+)", top, re.MULTILINE)
    is_homework = re.search(r"^kind *[:：] *(homework|作业)", top, re.MULTILINE | re.IGNORECASE)
    return title[1].strip()[:100] if title else "", bool(is_homework)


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
    title, is_homework = heading_of(text)
    steps = [_placed(step, language, load_lesson) for step in read_guide(text, is_handout=True)]
    for step in steps:
        lesson = load_lesson(step.lesson)
        check_step(lesson, step, _harmless_actions(lesson))
        if "minutes" in step.keys:
            written_number(step, "minutes")
        if is_homework:
            _check_markable(lesson, step)
    fingerprint = digest(*map(_asked, steps))
    return Handout(title or steps[0].title, is_homework, steps, text, fingerprint)


def step_texts(handout: Handout) -> list[str]:
    lines, starts = handout.text.splitlines(), [step.line - 1 for step in handout.steps]
    return ["\n".join(lines[start:end]).strip() for start, end in pairwise([*starts, len(lines)])]


def minutes_of(step: Step) -> float:
    return written_number(step, "minutes") if "minutes" in step.keys else 0


def without_notes(text: str) -> str:
    return NOTES.sub("notes:", text)


def without_key(text: str) -> str:
    """The students' copy: no notes, no right choices, replies or answers, and no Show me."""
    text = re.sub(
        r"^- \[[ xX]\]( .*\n)(?:(?!- \[|##+ ).*\n)*", r"- [ ]\1", text, flags=re.MULTILINE
    )
    text = re.sub("^answer:.*", "answer: ?", without_notes(text), flags=re.MULTILINE)
    return re.sub("^notes:\n", "", text, flags=re.MULTILINE)


def _placed(step: Step, language: str, load_lesson: LessonLoader) -> Step:
    """With its lesson, and with whatever it borrows from a step of that lesson's guide."""
    found, line = LINK.fullmatch(step.keys["link"]), step.lines["link"]
    if not found or found[1].lower() not in COURSE:
        message = N_("begin the link with a lesson, as in /perceptron?scene=decide.")
        raise GuideError(line, message)
    name, values = found[1].lower(), dict(parse_qsl(found[2] or "", keep_blank_values=True))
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


def _asked(step: Step) -> tuple[object, ...]:
    if (question := step.question) is None:
        return ()
    names = (question.keys.get(key) for key in ("goal", "problem", "exercise"))
    return step.lesson, question.kind, len(question.choices), *names
