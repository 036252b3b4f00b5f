"""`neuron-lab grade`: mark a folder or a zip of homework files, and write a gradebook."""

import argparse
import sys
from collections import Counter
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

from neuron_lab.classroom.hand_ins import read_class_list, read_hand_ins
from neuron_lab.classroom.homework import HandIn, plain_id, seed_of
from neuron_lab.classroom.spreadsheet import Rows, spreadsheet
from neuron_lab.guide.handouts import decoded, heading_of, read_handout, shipped_handouts
from neuron_lab.guide.marking import Verdict
from neuron_lab.guide.position import holds_in_link, mark
from neuron_lab.guide.steps import GuideError, Handout, Step
from neuron_lab.lesson.language import LANGUAGES, N_, UserError, _, current_language, use_language
from neuron_lab.lesson.parts import LessonLoader

Files = dict[str, HandIn]
Problems = list[tuple[str, str]]  # a file or an ID, and what is the matter


class Gradebook(NamedTuple):
    handout: Handout
    files: dict[str, tuple[str, HandIn]]  # by ID: the file that counts, and its name
    marks: dict[str, list[Verdict | None]]  # by ID: None for a question with no answer
    problems: Problems


def grade(
    place: Path, load_lesson: LessonLoader, own: Path | None = None, class_list: Path | None = None
) -> Gradebook:
    """Raises UserError only if nothing can be marked."""
    found = list(read_hand_ins(place))
    problems = [(name, fault) for name, fault in found if isinstance(fault, str)]
    readable = {name: file for name, file in found if isinstance(file, HandIn)}
    if not readable:
        raise UserError(N_("There is no hand-in file in {place}."), place=place)
    handout = _own_handout(own, load_lesson) if own else _shipped_handout(readable, load_lesson)
    files = _counting(handout, readable, problems)
    if class_list and files:
        listed = read_class_list(class_list, files)
        problems += [(i, _("No file was handed in.")) for i in listed if i not in files]
        problems += [(i, _("This ID is not on the class list.")) for i in files if i not in listed]
    marks = {
        student: [_mark(handout, n, student, file, load_lesson) for n, _step in _questions(handout)]
        for student, (_name, file) in files.items()
    }
    return Gradebook(handout, files, marks, problems)


def _questions(handout: Handout) -> list[tuple[int, Step]]:
    return [(number, step) for number, step in enumerate(handout.steps, start=1) if step.question]


def _own_handout(path: Path, load_lesson: LessonLoader) -> Handout:
    language = current_language()
    handout = read_handout(decoded(path.read_bytes(), language), language, load_lesson)
    for question in filter(None, (step.question for step in handout.steps)):
        unmarked = question.kind == "predict" and not any(c.right for c in question.choices)
        if unmarked or question.keys.get("answer") == "?":
            message = N_("this question has no answer. Give your own copy, and not the students'.")
            raise GuideError(question.line, message)
    return handout


def _shipped_handout(files: Files, load_lesson: LessonLoader) -> Handout:
    language = current_language()
    wanted = Counter(file.handout for file in files.values()).most_common(1)[0][0]
    for text in filter(
        lambda text: heading_of(text).is_homework, shipped_handouts(language).values()
    ):
        if (handout := read_handout(text, language, load_lesson)).fingerprint == wanted:
            return handout
    raise UserError(N_("These files answer a sheet of your own. Name it with --sheet FILE."))


def _counting(handout: Handout, files: Files, problems: Problems) -> dict[str, tuple[str, HandIn]]:
    """Of one student's files, the one that was saved last."""
    counting: dict[str, tuple[str, HandIn]] = {}
    for name, file in sorted(files.items(), key=lambda item: -item[1].saved):
        student = plain_id(file.id)
        if file.handout != handout.fingerprint:
            problems.append((name, _("It answers another sheet: {title}", title=file.title)))
        elif not student:
            problems.append((name, _("It has no student ID.")))
        elif student in counting:
            other, later = counting[student]
            message = N_(
                "A duplicate of {file}, with other answers. That one is later, and counts."
            )
            if (later.answers, later.name) == (file.answers, file.name):
                message = N_("A duplicate of {file}, with the same answers.")
            problems.append((name, _(message, file=other)))
        else:
            counting[student] = name, file
    return dict(sorted(counting.items()))


def _mark(
    handout: Handout, number: int, student: str, file: HandIn, load_lesson: LessonLoader
) -> Verdict | None:
    step, answer = handout.steps[number - 1], file.answers.get(number, "")
    lesson, question = load_lesson(step.lesson), step.question
    if not (answer and question):
        return None
    with use_language(current_language(), lesson.id):
        if question.kind == "do":
            return Verdict(holds_in_link(lesson, step, answer), "")
        seed = seed_of(handout, student, number) if question.kind == "calculate" else 0
        return mark(lesson, question, answer, seed) or Verdict(False, "")


def tables(book: Gradebook) -> dict[str, Rows]:
    titles = [f"{number}. {step.title}" for number, step in _questions(book.handout)]
    total = _("Total, out of {count}", count=len(titles))
    marks: list[Sequence[str | float | None]] = [
        [_("Student ID"), _("Student"), total, *titles, _("File")]
    ]
    for student, (name, file) in book.files.items():
        points = [verdict and int(verdict.right) for verdict in book.marks[student]]
        marks.append([student, file.name, sum(filter(None, points)), *points, name])
    slips: list[Sequence[str | float]] = [
        [_("Question"), _("Outcome"), _("Students"), _("Share, %")]
    ]
    for title, verdicts in zip(titles, zip(*book.marks.values(), strict=True), strict=False):
        for outcome, number in Counter(map(_outcome, verdicts)).most_common():
            slips.append([title, outcome, number, round(100 * number / len(verdicts))])
    problems = [(_("File or ID"), _("Problem")), *book.problems]
    return {_("Marks"): marks, _("Slips"): slips, _("Problems"): problems}


def _outcome(verdict: Verdict | None) -> str:
    if verdict is None:
        return _("No answer")
    if verdict.right:
        return _("Correct")
    return _("Wrong: {slip}", slip=verdict.slip) if verdict.slip else _("Wrong in another way")


def _unused(path: Path) -> Path:
    """An earlier gradebook may hold the teacher's own changes."""
    names = (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in count(1))
    return next(name for name in names if not name.exists())


def main(arguments: Sequence[str], load_lesson: LessonLoader) -> None:
    parser = argparse.ArgumentParser(prog="neuron-lab grade", description=__doc__)
    parser.add_argument("handed_in", type=Path, metavar="FOLDER_OR_ZIP")
    parser.add_argument("--sheet", type=Path, help="your own sheet, with its answers")
    parser.add_argument("--class-list", type=Path, help="a table with a column of student IDs")
    parser.add_argument("--out", type=Path, default=Path("gradebook.xlsx"), help="never replaced")
    parser.add_argument("--lang", choices=LANGUAGES, default="en", help="of the gradebook")
    options = parser.parse_args(arguments)
    with use_language(options.lang, ""):
        try:
            options.handed_in.stat()
            book = grade(options.handed_in, load_lesson, options.sheet, options.class_list)
            path = _unused(options.out.with_suffix(".xlsx"))
            path.write_bytes(spreadsheet(tables(book)))
        except (UserError, OSError) as error:
            sys.exit(_("Nothing was marked. {error}", error=error))
        lines = [f"{name}: {problem}" for name, problem in book.problems]
        counts = {"students": len(book.files), "problems": len(book.problems), "path": path}
        lines += [_("Students marked: {students}. Problems: {problems}. See {path}.", **counts)]
    for line in lines:  # a name may hold a terminal's control codes, or what it cannot show
        text, encoding = "".join(filter(str.isprintable, line)), sys.stdout.encoding or "utf-8"
        print(text.encode(encoding, "replace").decode(encoding))
