"""A textbook function with the page's present numbers beside its lines."""

import ast
import inspect
import textwrap
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from markupsafe import Markup

from neuron_lab.draw.markup import short, tag
from neuron_lab.lesson.parts import Call

MOST_NUMBERS = 6  # a larger array is shown by its shape
LONGEST_ARGUMENT = 42  # characters; a longer one would bury the code, and is left out


def listing(call: Call) -> Markup:
    """A line in a loop shows its last value."""
    lines, traced = _traced(call.function)
    names = list(inspect.signature(call.function).parameters)
    given = map(_argument, names, call.arguments, strict=False)
    values = {1: ", ".join(text for text in given if len(text) <= LONGEST_ARGUMENT)}

    def note(line: int, value: Any) -> Any:
        values[line] = written_value(value)
        return value

    with np.errstate(all="ignore"):
        traced(note)(*call.arguments)
    rows = (
        tag("div", tag("code", line), tag("samp", values.get(number, ""), cls="result"))
        for number, line in enumerate(lines, start=1)
    )
    return tag(
        "div",
        *rows,
        cls="listing python",
        tabindex=0,
        role="group",
        aria_label=call.function.__name__,
    )


def _argument(name: str, value: Any) -> str:
    if isinstance(value, np.ndarray) and value.size > MOST_NUMBERS:
        return f"{name}.shape = {value.shape}"
    return f"{name} = {written_value(value)}"


def written_value(value: Any) -> str:
    if isinstance(value, Exception):
        return type(value).__name__
    if callable(value):
        return getattr(value, "__name__", "")
    if isinstance(value, bool | np.bool_ | str) or value is None:
        return str(value)
    if isinstance(value, np.ndarray) and value.size > MOST_NUMBERS:
        return f"shape {value.shape}"
    if np.isscalar(value) or getattr(value, "ndim", 1) == 0:
        return short(float(value), 3)
    if len(value) > MOST_NUMBERS:
        return f"[{written_value(value[0])}, …]"
    inside = ", ".join(map(written_value, value))
    return f"({inside})" if isinstance(value, tuple) else f"[{inside}]"


def highlighted(code: str) -> Markup:
    """Put it in an element of the class `python`."""
    from pygments import formatters, highlight, lexers  # not part of start-up

    lexer = lexers.PythonLexer(stripnl=False, ensurenl=False)
    return Markup(highlight(code, lexer, formatters.HtmlFormatter(nowrap=True)).removesuffix("\n"))


@cache
def _traced(function: Callable[..., Any]) -> tuple[list[Markup], Callable[..., Any]]:
    """The lines to show, and a maker of the same function that notes each value that it computes."""
    source = textwrap.dedent(inspect.getsource(function)).rstrip()
    definition = ast.parse(source).body[0]
    for node in list(ast.walk(definition)):
        if isinstance(node, ast.Assign | ast.Return) and node.value:
            node.value = _noted(node.lineno, node.value)
        elif isinstance(node, ast.If):
            node.test = _noted(node.lineno, node.test)
    names = dict(function.__globals__)
    exec(
        f"def maker(_note):\n{textwrap.indent(ast.unparse(definition), '    ')}\n    return {function.__name__}",
        names,
    )
    return [highlighted(line) for line in source.splitlines()], names["maker"]


def _noted(line: int, value: ast.expr) -> ast.expr:
    return ast.Call(ast.Name("_note", ast.Load()), [ast.Constant(line), value], [])
