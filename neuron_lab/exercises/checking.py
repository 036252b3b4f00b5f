"""The one checker: for the editor, for notebooks, and for a learner's own Python."""

import inspect
import traceback
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import numpy as np

from neuron_lab.exercises.tasks import TASKS, Case, Function, Task
from neuron_lab.lesson.language import N_, _, choose_language, use_language

# What NumPy or Python says, and what it usually means for a beginner.
ERROR_ADVICE = {
    "truth value of an array": N_("An if cannot test a whole array. Use np.where or np.maximum."),
    "converted to Python scalars": N_(
        "The math module takes one number at a time. Use NumPy's function."
    ),
    "math range error": N_("math.exp overflows on large numbers. Use np.exp."),
    "could not be broadcast": N_(
        "The shapes do not fit. Use @ for a matrix product, and keepdims=True after a sum along an axis."
    ),
    "mismatch in its core dimension": N_(
        "The inner sizes of a product must be equal. Check the order, and whether one side needs .T."
    ),
    "not aligned": N_(
        "The inner sizes of a product must be equal. Check the order, and whether one side needs .T."
    ),
}


@dataclass(frozen=True, repr=False)
class Report:
    """Print it for its advice. `line` is where the function raised an error, or 0."""

    passed: bool
    advice: str
    line: int = 0

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return f"{'✓' if self.passed else '✗'} {self.advice}"


def check(name: str, function: Function, language: str = "en") -> Report:
    """Try the function on edge cases and on seeded random ones. `language` is "en" or "zh"."""
    with use_language(choose_language(language, None), ""):
        if name not in TASKS:
            message = _(
                "There is no exercise “{name}”. Choose from: {known}.",
                name=name,
                known=", ".join(TASKS),
            )
            raise ValueError(message)
        task = TASKS[name]
        cases = task.cases(np.random.default_rng(0))
        if not _takes(function, cases[0]):
            signature = f"{name}{inspect.signature(task.answer)}"
            return Report(
                False, _("This must be a function that can be called as {call}.", call=signature)
            )
        for case in cases:
            if (report := _fault(name, task, function, case, cases)) is not None:
                return report
        return Report(
            True,
            _(
                "{name} is right for all {count} inputs that were tried.",
                name=name,
                count=len(cases),
            ),
        )


def _takes(function: Function, case: Case) -> bool:
    try:
        inspect.signature(function).bind(*case)
    except ValueError:  # one of NumPy's own, which has no signature
        return True
    except TypeError:
        return False
    return True


def _fault(name: str, task: Task, function: Function, case: Case, cases: Any) -> Report | None:
    given = deepcopy(case)
    wanted, got = outcome(task.answer, case), _outcome_in_place(function, given)
    call = f"{name}({', '.join(map(written, case))})"
    if isinstance(got, Exception):
        return error_report(
            got,
            getattr(getattr(function, "__code__", None), "co_filename", ""),
            _("{call} stopped with an error.", call=call),
        )
    if got is None:
        return Report(
            False,
            _(
                "{call} gives back nothing. End it with return; print only shows a value.",
                call=call,
            ),
        )
    if not same(wanted, got, task.tolerance):
        words = _(
            "{call} gives {got}, but should give {wanted}.",
            call=call,
            got=written(got),
            wanted=written(wanted),
        )
        return Report(
            False, f"{words}\n{_advice(task, function, case, cases, wanted, got)}".strip()
        )
    if not all(callable(old) or same(old, new, 1e-9) for old, new in zip(case, given, strict=True)):
        message = N_(
            "{call} gives the right result, but changes an array that it was given. Write a = a - c and not a -= c, or work on a copy."
        )
        return Report(False, _(message, call=call))
    return None


def _advice(task: Task, function: Function, case: Case, cases: Any, wanted: Any, got: Any) -> str:
    """Of the slips that give this wrong result, the one that is most like theirs on all cases."""

    def agreement(slip: Function) -> int:
        return sum(same(outcome(slip, c), outcome(function, c), task.tolerance) for c in cases)

    fitting = {
        text: slip
        for text, slip in task.slips.items()
        if same(outcome(slip, case), got, task.tolerance)
    }
    if fitting:
        return _(max(fitting, key=lambda text: agreement(fitting[text])))
    numbers = _numbers(got)
    if numbers is not None and not np.isfinite(numbers).all():
        return _(task.not_finite or N_("Look for a division by 0, a log of 0, or an overflow."))
    if isinstance(wanted, tuple | list):
        parts = got if isinstance(got, tuple | list) and len(got) == len(wanted) else None
        if parts is None:
            return _("It must give back {count} values.", count=len(wanted))
        place = next(
            i
            for i, pair in enumerate(zip(wanted, parts, strict=True))
            if not same(*pair, task.tolerance)
        )
        return _("Value {place} is the first that differs.", place=place + 1)
    if numbers is not None and numbers.shape != np.shape(wanted):
        return _(
            "Its shape is {got}, but should be {wanted}. Check the axis.",
            got=numbers.shape,
            wanted=np.shape(wanted),
        )
    return ""


def error_report(error: BaseException, file: str, opening: str) -> Report:
    """It names the last line of that file that the error passed through."""
    lines = [
        frame.lineno
        for frame in traceback.extract_tb(error.__traceback__)
        if frame.filename == file
    ]
    line, said = (lines[-1] or 0) if lines else 0, f"{type(error).__name__}: {str(error)[:300]}"
    advice = next((_(text) for clue, text in ERROR_ADVICE.items() if clue in said), "")
    place = _("Line {line}: {error}", line=line, error=said) if line else said
    return Report(False, "\n".join(filter(None, (opening, place, advice))), line)


def outcome(function: Callable[..., Any], case: Case) -> Any:
    """What it returns for a copy of the arguments, or the error that it raises."""
    return _outcome_in_place(function, deepcopy(case))


def _outcome_in_place(function: Function, case: Case) -> Any:
    try:
        with np.errstate(all="ignore"):
            return function(*case)
    except Exception as error:
        return error


def same(wanted: Any, got: Any, tolerance: float = 1e-6) -> bool:
    """Lists, tuples and arrays count alike, and so do True and 1."""
    if isinstance(wanted, tuple | list):
        alike = (isinstance(got, tuple | list) or np.ndim(got) > 0) and len(got) == len(wanted)
        return alike and all(same(*pair, tolerance) for pair in zip(wanted, got, strict=True))
    right, numbers = _numbers(wanted), _numbers(got)
    if right is None or numbers is None or numbers.shape != right.shape:
        return False
    return bool(np.allclose(numbers, right, rtol=10 * tolerance, atol=tolerance))


def _numbers(value: Any) -> Any:
    try:
        array = np.asarray(value)
    except ValueError:  # ragged
        return None
    return array.astype(float) if array.dtype.kind in "biuf" else None


def written(value: Any) -> str:
    if callable(value):
        return getattr(value, "__name__", "f")
    if isinstance(value, tuple | list):
        inside = ", ".join(map(written, value[:6])) + ", …" * (len(value) > 6)
        return f"({inside})" if isinstance(value, tuple) else f"[{inside}]"
    if isinstance(value, np.ndarray):
        return (
            written(value.tolist())
            if value.size <= 12
            else _("an array of shape {shape}", shape=value.shape)
        )
    return f"{value:.5g}" if isinstance(value, float | np.number) else repr(value)[:60]
