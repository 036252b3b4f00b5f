"""A question as the bars of a histogram, and a room's results as tables."""

import re

from neuron_lab.classroom.classwork import MAX_LABEL, NO_VOTE, Poll, Register
from neuron_lab.classroom.spreadsheet import Rows
from neuron_lab.guide.handouts import digest
from neuron_lab.guide.marking import WRONG_SIGN
from neuron_lab.guide.position import mark, problem_of
from neuron_lab.guide.steps import MAX_CHOICES, Question, Step
from neuron_lab.lesson.language import N_, UserError, _
from neuron_lab.lesson.parts import Lesson

MARK = re.compile(r"^(?:- *)?(?:([*＊]|\[[xX]\])|\[ ?\])? *")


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
    starred = [bool((found := MARK.match(line)) and found[1]) for line in lines]
    labels = [
        MARK.sub("", line) if star else line for line, star in zip(lines, starred, strict=True)
    ]
    right = starred.index(True) if sum(starred) == 1 else -1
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
    polls, seats = register.polls, sorted(register.seats.items(), key=lambda item: item[1][0])
    titles = []
    for place, poll in enumerate(polls):
        asked = sum(earlier.topic == poll.topic for earlier in polls[: place + 1])
        titles.append(poll.title + _(" (round {number})", number=asked) * (asked > 1))
    answers: list[list[str | float | None]] = [[_("Student"), _("Correct"), *titles]]
    for number, (name, votes) in seats:
        bars = [-2 if vote == NO_VOTE else int(vote) for vote in votes]
        given = list(zip(polls, bars, strict=False))
        labels = [dict(enumerate(poll.labels)).get(bar) for poll, bar in given]
        answers.append([seat_name(number, name), sum(p.right == b for p, b in given), *labels])
    totals: list[list[str | float]] = [[_("Question"), _("Answer"), _("Correct"), _("Students")]]
    for place, (title, poll) in enumerate(zip(titles, polls, strict=True)):
        cast = [votes[place : place + 1] for _number, (_name, votes) in seats]
        for bar, label in enumerate(poll.labels):
            totals.append([title, label, "✓" * (bar == poll.right), cast.count(str(bar))])
    return {_("Answers"): answers, _("Totals"): totals}


def seat_name(number: str, name: str) -> str:
    return name or _("Seat {number}", number=number[:4].upper())
