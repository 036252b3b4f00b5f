"""Running what a learner has typed. Only a worker in their own browser may import this."""

import io
import json
import traceback
from collections.abc import Callable, Mapping
from contextlib import redirect_stderr, redirect_stdout
from functools import lru_cache
from typing import Any

import numpy as np

from neuron_lab.exercises.checking import Report, check, error_report
from neuron_lab.exercises.reader import NEEDED, OWN_READER, OwnReader
from neuron_lab.exercises.tasks import TASKS, given_names
from neuron_lab.lesson.language import N_, UserError, _, use_language
from neuron_lab.reader import shipped_network
from neuron_lab.textbook import basics

MAX_OUTPUT = 4000


class Flood(BaseException):
    """Not an Exception, so that the learner's own `except` cannot swallow it."""


class Output(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: max(MAX_OUTPUT - self.tell(), 0)])
        self.asked = getattr(self, "asked", 0) + len(text)
        if self.asked > 50 * MAX_OUTPUT:
            raise Flood
        return len(text)


def check_code(name: str, codes: str, language: str) -> str:
    """`codes` is JSON: the learner's source for each function. So is the result."""

    def checked() -> dict[str, Any]:
        return vars(check(name, _defined(name, json.loads(codes), given_names(name)), language))

    return _guarded(checked, name, language)


def call_code(calls: str, codes: str, language: str) -> str:
    """Each call is [name, arguments, size]. Gives the numbers that each returned, as one flat list."""

    def called() -> dict[str, Any]:
        with np.errstate(all="ignore"):
            values = [
                _flat(_function(name, codes)(*_argument(given)), size)
                for name, given, size, *_again in json.loads(calls)
            ]
        return {"passed": True, "values": values}

    return _guarded(called, "", language)


def _guarded(work: Callable[[], dict[str, Any]], name: str, language: str) -> str:
    output = Output()
    with use_language(language, ""):
        try:
            with redirect_stdout(output), redirect_stderr(output):
                result = work()
        except Flood:
            result = vars(Report(False, _("It was stopped, because it printed too much.")))
        except UserError as error:
            result = vars(Report(False, str(error)))
        except BaseException as error:  # exit() too
            result = vars(_failure(error, name))
    return json.dumps(result | {"output": output.getvalue()})


def _failure(error: BaseException, name: str) -> Report:
    if isinstance(error, SyntaxError):
        said = f"{type(error).__name__}: {error.msg}"
        wide = _("Python needs English punctuation: ( ) , : and not （ ） ， ：.") * (
            "U+FF" in said
        )
        words = _("Line {line}: {error}", line=error.lineno, error=said)
        return Report(False, f"{words}\n{wide}".strip(), error.lineno or 0)
    files = [frame.filename for frame in traceback.extract_tb(error.__traceback__)]
    last = next((file for file in reversed(files) if file.startswith("<your ")), "")
    where = (
        _("In {name}:", name=last.strip("<>").removeprefix("your ")) if last and not name else ""
    )
    return error_report(error, last, where)


def _defined(name: str, codes: Mapping[str, str], names: dict[str, Any]) -> Any:
    exec(compile(codes.get(name, ""), f"<your {name}>", "exec"), names)
    if name not in names:
        raise UserError(
            N_("There is no function called {name}. Begin with: def {name}("), name=name
        )
    return names[name]


@lru_cache(maxsize=4)
def _function(name: str, codes: str) -> Any:
    written = json.loads(codes)
    if name != OWN_READER:
        return _defined(name, written, given_names(name))
    if missing := [needed for needed in NEEDED if needed not in written]:
        raise UserError(N_("You have still to write: {names}."), names=", ".join(missing))
    names = {"np": np}
    # Each sees the learner's earlier functions, and none of ours.
    for each in TASKS:
        try:
            names[each] = _defined(each, written, dict(names))
        except Exception:
            if each in NEEDED:
                raise
    return OwnReader(names)


def _argument(value: Any) -> Any:
    """JSON has no arrays or functions, so those come as {"array": …} and {"function": name}."""
    if isinstance(value, dict) and "reader" in value:
        return list(getattr(shipped_network(), value["reader"]))
    if isinstance(value, dict):
        return np.array(value["array"]) if "array" in value else getattr(basics, value["function"])
    return [_argument(item) for item in value] if isinstance(value, list) else value


def _flat(result: Any, size: int) -> list[float]:
    if result is None:
        raise UserError(N_("Your function gives back nothing. End it with return."))
    parts = result if isinstance(result, tuple | list) else [result]
    numbers = np.concatenate([np.asarray(part, float).ravel() for part in parts])
    if not np.isfinite(numbers).all():
        raise UserError(N_("Your function gives NaN or infinity for the numbers in the picture."))
    if numbers.size != size:
        message = N_("Your function gives {got} numbers here, and the picture needs {wanted}.")
        raise UserError(message, got=numbers.size, wanted=size)
    return numbers.tolist()
