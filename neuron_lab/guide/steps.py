"""A guide file, read into steps. docs/guides.md gives the format."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from neuron_lab.lesson.language import N_, UserError, _

MAX_STEPS, MAX_HANDOUT_STEPS, MAX_CHOICES = 16, 80, 8
MAX_BLOCK_CHARACTERS = 2000
STEP_KEYS = {"link", "show", "wide", "light", "start", "question", "minutes", "notes"}
QUESTION_KEYS = {
    "predict": {"then", "play", "reveal"},
    "do": {"goal", "hint", "done", "then", "play", "reveal"},
    "calculate": {"problem", "answer", "within", "reveal"},
    "code": {"exercise", "reveal"},
    "write": {"function"},
}
# Of each group, one is needed.
NEEDED_KEYS: dict[str, list[tuple[str, ...]]] = {
    "do": [("goal",), ("hint",), ("done",), ("then", "play")],
    "calculate": [("answer", "problem")],
    "code": [("exercise",)],
    "write": [("function",)],
}
# These count wherever they stand in a step, and in any letter case: as words they would be shown.
ANYWHERE = {"link", "minutes", "notes", "answer", "within"}
CHINESE_KINDS = {"猜一猜": "predict", "动手做": "do", "算一算": "calculate", "写代码": "code"}
HEADING = re.compile(r" {0,3}(###?) *([^# ].*)")
KEY = re.compile(r" *([A-Za-z]+) *[:：] *(.*)")
CHOICE = re.compile(r" *(?:[-*+] *|\d[.)] *)\[ *([xX]?) *\] *(.+)")


class GuideError(UserError):
    def __init__(self, line: int, message: str, /, **values: object) -> None:
        super().__init__(message, **values)
        self.line = line

    def __str__(self) -> str:
        return _("Line {line} of the guide: {fault}", line=self.line, fault=super().__str__())


class Choice(NamedTuple):
    text: str
    right: bool
    reply: str


@dataclass(eq=False)
class Block:
    """A heading, the `key: value` lines under it, and Markdown."""

    title: str
    line: int
    keys: dict[str, str] = field(default_factory=dict)
    lines: dict[str, int] = field(default_factory=dict)  # on which each key stands
    text: str = ""

    def names(self, key: str) -> frozenset[str]:
        return frozenset(self.keys.get(key, "").replace(",", " ").split())


@dataclass(eq=False)
class Question(Block):
    choices: list[Choice] = field(default_factory=list)

    @property
    def kind(self) -> str:
        return CHINESE_KINDS.get(self.title, self.title.lower())


@dataclass(eq=False)
class Step(Block):
    question: Question | None = None
    lesson: str = ""  # in a handout, whose steps cross lessons


@dataclass(eq=False)
class Handout:
    """A teacher's guide file: a lecture, or a homework sheet."""

    title: str
    is_homework: bool
    steps: list[Step]
    text: str
    fingerprint: str  # of what it asks, whatever its notes and its key


def read_guide(markdown: str, is_handout: bool = False) -> list[Step]:
    """Raises GuideError. Whatever stands before the first step is left out.

    A handout may be longer, and its choices need neither replies nor a right one.
    """
    steps: list[Step] = []
    block: Block | None = None
    key, fenced = "", False  # the key on the line before
    for number, line in enumerate(markdown.splitlines(), start=1):
        line, fenced = line.rstrip(), fenced != line.startswith("```")
        if len(line) + (len(block.text) if block else 0) > MAX_BLOCK_CHARACTERS:
            message = N_("the limit is {limit} characters for a step or a question.")
            raise GuideError(number, message, limit=MAX_BLOCK_CHARACTERS)
        if not fenced and (found := HEADING.fullmatch(line)):
            block, key = _begin(steps, found[1], found[2], number, is_handout), ""
        elif block is None:
            continue
        elif not fenced and (found := KEY.fullmatch(line)) and _is_key(block, found[1]):
            key = found[1].lower()
            _add_key(steps[-1] if key in ANYWHERE & STEP_KEYS else block, key, found[2], number)
        elif key == "notes" and line:
            steps[-1].keys[key] += f" {line.strip()}"
        else:
            key = ""
            _add_text(block, line)
    if not steps:
        raise GuideError(1, N_("there is no step. Begin each with “## ” and its title."))
    for step in steps:
        _check(step, is_handout)
    return steps


def written(step: Step) -> str:
    """The Markdown that reads as this step."""
    lines = []
    for marks, block in ("##", step), ("###", step.question):
        if block:
            keys = (f"{key}: {value}" for key, value in block.keys.items())
            lines += [f"{marks} {block.title}", *keys, "", block.text.strip(), ""]
    for text, right, reply in step.question.choices if step.question else ():
        lines += [f"- [{'x' if right else ' '}] {text}", f"  {reply}"]
    return "\n".join(lines).rstrip() + "\n"


def _begin(steps: list[Step], marks: str, title: str, line: int, is_handout: bool) -> Block:
    if marks == "##":
        if len(steps) == (most := MAX_HANDOUT_STEPS if is_handout else MAX_STEPS):
            raise GuideError(line, N_("the limit is {limit} steps."), limit=most)
        steps.append(Step(title, line))
        return steps[-1]
    question = Question(title, line)
    if question.kind not in QUESTION_KEYS or (is_handout and question.kind == "write"):
        raise GuideError(line, N_("a question is Predict, Do, Calculate or Code."))
    if not steps or steps[-1].question:
        raise GuideError(line, N_("each question needs a step of its own."))
    steps[-1].question = question
    return question


def _known_keys(block: Block) -> set[str]:
    return QUESTION_KEYS[block.kind] if isinstance(block, Question) else STEP_KEYS


def _is_key(block: Block, name: str) -> bool:
    """Above the words, an unknown name in lower case is a key with a slip of the pen."""
    is_above = not (block.text.strip() or (isinstance(block, Question) and block.choices))
    is_slip = name.islower() and not name.startswith("http")
    return name.lower() in ANYWHERE or (
        is_above and (is_slip or name.lower() in _known_keys(block) - {"question"})
    )


def _add_key(block: Block, key: str, value: str, line: int) -> None:
    if key not in _known_keys(block):
        raise unknown(line, key, _known_keys(block))
    if key in block.keys:
        raise GuideError(line, N_("“{name}” is given twice."), name=key)
    block.keys[key], block.lines[key] = value, line


def _add_text(block: Block, line: str) -> None:
    choices = block.choices if isinstance(block, Question) and block.kind == "predict" else None
    if choices is not None and (found := CHOICE.fullmatch(line)):
        choices.append(Choice(found[2], bool(found[1]), ""))
    elif choices and len(choices[-1].reply) < MAX_BLOCK_CHARACTERS:
        choices[-1] = choices[-1]._replace(reply=f"{choices[-1].reply} {line.strip()}".strip())
    else:
        block.text += line + "\n"


def _check(step: Step, is_handout: bool) -> None:
    missing, question = N_("a line “{name}:” is missing below it."), step.question
    if "link" not in step.keys and not is_handout:
        raise GuideError(step.line, missing, name="link")
    if question is None:
        return
    for group in NEEDED_KEYS.get(question.kind, ()):
        if not any(map(question.keys.get, group)):
            raise GuideError(question.line, missing, name=group[0])
    if question.kind == "predict":
        choices, rights = question.choices, sum(choice.right for choice in question.choices)
        if not 2 <= len(choices) <= MAX_CHOICES or rights > 1:
            message = N_("give 2 to {limit} choices, as “- [ ] …”, and mark at most one with [x].")
            raise GuideError(question.line, message, limit=MAX_CHOICES)
        if not (is_handout or (rights and all(choice.reply for choice in choices))):
            message = N_("mark one choice with [x], and put a reply under each.")
            raise GuideError(question.line, message)


def unknown(line: int, name: str, known: set[str]) -> GuideError:
    names = ", ".join(sorted(known))
    return GuideError(
        line, N_("“{name}” is unknown. Choose from: {known}."), name=name[:40], known=names
    )
