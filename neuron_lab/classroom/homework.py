"""A student's homework: their own numbers, their answers, and the file that they hand in."""

import json
import re
import time
import unicodedata
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from neuron_lab.classroom.classwork import Classwork, Label, Name
from neuron_lab.guide.handouts import digest
from neuron_lab.guide.steps import Handout
from neuron_lab.lesson.state import Download


class HandIn(BaseModel):
    """It holds no score. Anything else in the file is left out."""

    model_config = ConfigDict(defer_build=True, allow_inf_nan=False)

    format: Literal[1]
    handout: Name
    title: Label = ""
    id: Name = ""
    name: Name = ""
    saved: float = 0
    answers: Annotated[dict[int, Annotated[str, Field(max_length=4000)]], Field(max_length=100)]


def plain_id(typed: str) -> str:
    """The same for full-width digits, either letter case, and stray spaces."""
    letters = unicodedata.normalize("NFKC", typed).upper()
    return "".join(letter for letter in letters if letter.isprintable() and not letter.isspace())


def seed_of(handout: Handout, student: str, number: int) -> int:
    return int(digest(handout.fingerprint, student, number), 16) % 10**6


def answer_key(handout: Handout, student: str, number: int | str = "") -> str:
    return f"{handout.fingerprint}-{digest(student)}-{number}"


def answers_of(handout: Handout, classwork: Classwork) -> dict[int, str]:
    start, numbers = answer_key(handout, classwork.student), range(1, len(handout.steps) + 1)
    return {n: answer for n in numbers if (answer := classwork.answers.get(f"{start}{n}"))}


def hand_in_file(handout: Handout, classwork: Classwork) -> Download:
    content = HandIn(
        format=1,
        handout=handout.fingerprint,
        title=handout.title,
        id=classwork.student,
        name=classwork.name,
        saved=time.time(),
        answers=answers_of(handout, classwork),
    )
    text = json.dumps(content.model_dump(), ensure_ascii=False, indent=1)
    name = file_name(classwork.student, classwork.name, handout.title[:30])
    return Download(f"{name}.json", "application/json", text.encode())


def file_name(*parts: str) -> str:
    """One that every system accepts."""
    return "-".join(re.findall(r"\w+", " ".join(parts))) or "neuron-lab"
