"""A question as the bars of a histogram, and a room's results as tables."""

import re
from collections import Counter

from neuron_lab.classroom.classwork import MAX_LABEL, Poll, Register
from neuron_lab.classroom.spreadsheet import Rows
from neuron_lab.guide.handouts import digest
from neuron_lab.guide.marking import WRONG_SIGN
from neuron_lab.guide.position import mark, problem_of
from neuron_lab.guide.steps import CHOICE, MAX_CHOICES, Question, Step
from neuron_lab.lesson.language import N_, UserError, _
from neuron_lab.lesson.parts import Lesson

STAR = re.compile(r"[*＊] *(?![* ])(.+)")


def step_poll(lesson: Lesson, step: Step, question: Question, topic: str) -> Poll:
    if question.kind == "predict":
        rights = [choice.right for choice in question.choices]
        labels = [re.sub(r"[`*$]", "", choice.text) for choice in question.choices]
        return _poll(topic, step.title, labels, rights.index(True) if any(rights) else -1)
    if question.kind == "do":
        return _poll(topic, step.title, [_("Done")], 0)._replace(has_choices=False)
    others = [_("Wrong in another way"), *_slips(lesson, question)]
    return _poll(topic, step.title, [_("Correct"), *others], 0)._replace(has_choices=False)


def typed_poll(text: str, serial: int) -> Poll:
    """The question on the first line, and a choice on each of the others. A star marks the right one."""
    title, *lines = [line.strip() for line in text.splitlines() if line.strip()] or [""]
    if not title or len(lines) == 1 or len(lines) > MAX_CHOICES:
        message = N_("Write the question, and under it 2 to {limit} choices, one on each line.")
        raise UserError(message, limit=MAX_CHOICES)
    if max(map(len, [title, *lines])) > MAX_LABEL:
        raise UserError(N_("A line may have at most {limit} characters."), limit=MAX_LABEL)
    boxes, stars = ([form.fullmatch(line) for line in lines] for form in (CHOICE, STAR))
    labels = [box[2] if box else line for box, line in zip(boxes, lines, strict=True)]
    rights = [place for place, box in enumerate(boxes) if box and box[1]]
    if not any(boxes) and sum(line[0] in "*＊" for line in lines) == 1:
        for place, star in enumerate(stars):
            if star:
                labels[place], rights = star[1], [place]
    right = rights[0] if len(rights) == 1 else -1
    return _poll(digest(text, serial), title, labels or list("ABCD"), right)


def _poll(topic: str, title: str, labels: list[str], right: int) -> Poll:
    return Poll(topic, title[:MAX_LABEL], tuple(label[:MAX_LABEL] for label in labels), right)


def _slips(lesson: Lesson, question: Question) -> list[str]:
    """In the same order in both languages, so that a bar means the same to everyone."""
    if question.kind == "code":
        gaps = lesson.exercises[question.keys["exercise"]].gaps.values()
        replies = [reply for wrong in gaps for reply in wrong.values()]
    else:
        replies = [*problem_of(lesson, question, 0).slips, WRONG_SIGN]
    return [_(reply) for reply in dict.fromkeys(replies)][:8]


def bar_of(lesson: Lesson, question: Question, answer: str, seed: int) -> int | None:
    """None while the answer is not whole."""
    verdict = mark(lesson, question, answer, seed)
    if verdict is None or question.kind == "predict":
        return verdict and int(answer)
    slips = _slips(lesson, question) if verdict.slip else []
    return 0 if verdict.right else 2 + slips.index(verdict.slip) if verdict.slip in slips else 1


def results(register: Register) -> dict[str, Rows]:
    """A question that nobody answered is left out."""
    seats = sorted((seat_name(n, name), votes) for n, (name, votes) in register.seats.items())
    answers: list[list[str | float | None]] = [[name, 0] for name, _votes in seats]
    heads, rounds, scores = [_("Student"), _("Correct")], Counter[str](), Counter[int]()
    totals: list[list[str | float]] = [[_("Question"), _("Answer"), _("Correct"), _("Students")]]
    for place, poll in enumerate(register.polls):
        cast = [votes[place : place + 1] for _name, votes in seats]
        if not any(map(str.isdigit, cast)):
            continue
        rounds[poll.topic] += 1
        again = _(" (round {number})", number=rounds[poll.topic]) * (rounds[poll.topic] > 1)
        heads.append(poll.title + again)
        labels = {str(bar): label for bar, label in enumerate(poll.labels)}
        for seat, (row, vote) in enumerate(zip(answers, cast, strict=True)):
            scores[seat] += vote == str(poll.right)
            row[1:] = scores[seat], *row[2:], labels.get(vote)
        for bar, label in labels.items():
            totals.append([heads[-1], label, "✓" * (bar == str(poll.right)), cast.count(bar)])
    return {_("Answers"): [heads, *answers], _("Totals"): totals}


def seat_name(number: str, name: str) -> str:
    return name or _("Seat {number}", number=number[:4].upper())
