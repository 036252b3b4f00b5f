"""Marking a typed number, and a function whose gaps have been filled."""

import inspect
import textwrap
import zlib
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from neuron_lab.guide.listing import written_value
from neuron_lab.lesson.language import N_, _
from neuron_lab.lesson.parts import Exercise, Problem

WRONG_SIGN = N_("The size is right. Check the sign.")


class Verdict(NamedTuple):
    right: bool
    reply: str
    slip: str = ""  # names a usual mistake, in the same words for every learner


def mark_number(problem: Problem, number: float) -> Verdict:
    def near(value: float) -> bool:
        return abs(number - value) <= problem.tolerance

    if near(problem.answer):
        return Verdict(True, "")
    for reply, value in problem.slips.items():
        if near(value):
            return Verdict(False, _(reply), _(reply))
    if near(-problem.answer):
        return Verdict(False, _(WRONG_SIGN), _(WRONG_SIGN))
    if abs(number - problem.answer) <= 5 * problem.tolerance:
        return Verdict(False, _("That is close. Keep more decimals as you go."))
    return Verdict(False, _("Take it one term at a time, and try again."))


def options(exercise: Exercise) -> list[list[str]]:
    """What may fill each gap, in an order that does not give the answer away."""
    gaps = exercise.gaps.items()
    return [
        sorted([right, *wrong], key=lambda text: zlib.crc32(text.encode())) for right, wrong in gaps
    ]


def pieces(exercise: Exercise) -> list[str]:
    """The function's source before, between and after its gaps."""
    rest, found = _source(exercise.function), []
    for right in exercise.gaps:
        before, gap, rest = rest.partition(right)
        assert gap, f"{right} is not in {exercise.function.__name__}, or is out of order"
        found.append(before)
    return [*found, rest]


def mark_code(exercise: Exercise, picks: Sequence[int]) -> Verdict:
    """Only the lesson's own options are ever run. The learner supplies nothing but their places."""
    from neuron_lab.exercises.checking import outcome, same  # not part of start-up

    chosen = [texts[pick] for texts, pick in zip(options(exercise), picks, strict=True)]
    source = "".join(
        piece + text for piece, text in zip(pieces(exercise), [*chosen, ""], strict=True)
    )
    name, names = exercise.function.__name__, dict(exercise.function.__globals__)
    exec(source, names)
    for case in exercise.cases:
        wanted, got = outcome(exercise.function, case), outcome(names[name], case)
        if not same(wanted, got):
            call = f"{name}({', '.join(map(written_value, case))})"
            failure = _(
                "{call} gives {got}, but should give {wanted}.",
                call=call,
                got=written_value(got),
                wanted=written_value(wanted),
            )
            slips = (
                wrong[text]
                for text, wrong in zip(chosen, exercise.gaps.values(), strict=True)
                if text in wrong
            )
            slip = _(next(slips))
            return Verdict(False, f"{failure} {slip}", slip)
    return Verdict(
        True,
        _(
            "It gives the right result for all {count} inputs that were tried.",
            count=len(exercise.cases),
        ),
    )


@cache
def _source(function: Any) -> str:
    return textwrap.dedent(inspect.getsource(function)).rstrip()
