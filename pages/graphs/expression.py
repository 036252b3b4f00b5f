"""Reading a typed expression. It is parsed into terms, and is never run as Python."""

import ast
import math
import re
from functools import lru_cache
from typing import NamedTuple

from neuron_lab.lesson.language import N_, UserError
from neuron_lab.lesson.typed_numbers import FULL_WIDTH, POWERS

MOST_INPUTS, MOST_OPERATIONS = 6, 12
FUNCTIONS = {name: name for name in ("relu", "sigmoid", "tanh", "exp", "log")}
FUNCTIONS |= {"ln": "log", "σ": "sigmoid"}
CONSTANTS = {"e": math.e, "pi": math.pi, "π": math.pi}
SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "**"}

PLAIN = str.maketrans("×✕·⋅∙•・∗÷−–—。【】[]{}₀₁₂₃₄₅₆₇₈₉", "********/---.()()()0123456789")
NUMBER = re.compile(r"([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?")
NAME = re.compile(r"[A-Za-zα-ωΑ-Ρ][0-9]{0,2}")
RAISED = re.compile(r"⁻?[⁰¹²³⁴-⁹]+")
TOKEN = re.compile(rf"{NUMBER.pattern}|{RAISED.pattern}|[^\W\d_⁰¹²³⁴-⁹]+[0-9]*|\*\*|\S")
HEADING = re.compile(rf"\s*{NAME.pattern}(\([^()]*\))?\s*=")  # y = or f(x) =
BETWEEN = ("+", "-", "*", "/", "^", "**")


class Term(NamedTuple):
    """An operation on earlier terms, or a leaf: a "number", or one use of an "input"."""

    operation: str
    operands: tuple[int, ...] = ()
    number: float = 0
    input: int = -1


class Expression(NamedTuple):
    """A tree, with each term after its operands. Inputs stand in the order of their first use."""

    terms: tuple[Term, ...]
    inputs: tuple[str, ...]

    def uses(self, input: int) -> list[int]:
        return [place for place, term in enumerate(self.terms) if term.input == input]

    @property
    def forks(self) -> list[int]:
        return [input for input in range(len(self.inputs)) if len(self.uses(input)) > 1]

    def varies(self, place: int) -> bool:
        """Whether any input leads to the term. Only then has it a slope worth showing."""
        term = self.terms[place]
        return term.input >= 0 or any(map(self.varies, term.operands))


@lru_cache(maxsize=256)
def read_expression(typed: str) -> Expression:
    """Raises UserError, with the cause."""
    text = typed.translate(FULL_WIDTH).translate(PLAIN)
    start = heading.end() if (heading := HEADING.match(text)) else 0
    tokens = [found[0] for found in TOKEN.finditer(text, start)]
    _check_tokens(tokens)
    terms, inputs = list[Term](), list[str]()

    def add(node: ast.expr) -> int:
        match node:
            case ast.UnaryOp(ast.UAdd(), operand):
                return add(operand)
            case ast.Constant(float(number)):
                term = Term("number", number=number)
            case ast.UnaryOp(ast.USub(), ast.Constant(float(number))):
                term = Term("number", number=-number)
            case ast.Name(name):
                inputs.extend({name} - {*inputs})
                term = Term("input", input=inputs.index(name))
            case ast.UnaryOp(ast.USub(), operand):
                term = Term("neg", (add(operand),))
            case ast.BinOp(left, sign, right):
                term = Term(SIGNS[type(sign)], (add(left), add(right)))
            case ast.Call(ast.Name(name), [argument]):
                term = Term(name, (add(argument),))
            case _:
                raise ValueError(f"the tokens cannot make {type(node).__name__}")
        terms.append(term)
        return len(terms) - 1

    add(ast.parse(_as_python(tokens), mode="eval").body)
    _check_size(sum(bool(term.operands) for term in terms), len(inputs))
    return Expression(tuple(terms), tuple(inputs))


def _check_size(operations: int, inputs: int) -> None:
    if not inputs:
        raise UserError(N_("There is no input to find a slope for. Use a letter, such as x."))
    if not operations:
        raise UserError(N_("There is nothing to calculate. Add an operation, as in 2x + 1."))
    if inputs > MOST_INPUTS:
        message = N_("That has {count} inputs, and the picture has room for {most}.")
        raise UserError(message, count=inputs, most=MOST_INPUTS)
    if operations > MOST_OPERATIONS:
        message = N_("That has {count} operations, and the picture has room for {most}.")
        raise UserError(message, count=operations, most=MOST_OPERATIONS)


def _check_tokens(tokens: list[str]) -> None:
    if not tokens:
        raise UserError(N_("Type an expression, such as 2x + 1."))
    depth = 0
    for token, following in zip(tokens, [*tokens[1:], ""], strict=True):
        depth += (token == "(") - (token == ")")
        if depth < 0:
            raise UserError(N_("There is a “)” with no “(” before it."))
        if NUMBER.fullmatch(token):
            if not 1e-99 <= float(token) <= 1e99 and re.match("[0.]*[1-9]", token):
                message = N_("The number {text} is too large or too small to work with.")
                raise UserError(message, text=token[:20])
        elif token[0].isalpha():
            _check_word(token, is_called=following == "(")
        elif token == ",":
            raise UserError(N_("A comma has no meaning here. Write decimals with a point: 0.5."))
        elif token not in (*BETWEEN, "(", ")") and not RAISED.fullmatch(token):
            message = N_("“{text}” cannot be used. The signs are + − × / ^ and brackets.")
            raise UserError(message, text=token[:20] if token.isprintable() else ascii(token)[1:-1])
    if depth:
        raise UserError(N_("A “(” is never closed."))


def _check_word(word: str, is_called: bool) -> None:
    if word.lower() in FUNCTIONS:
        if not is_called:
            raise UserError(N_("{text} needs brackets, as in {text}(x)."), text=word)
    elif is_called and word not in CONSTANTS:
        message = N_(
            "“{text}” is not one of the functions relu, sigmoid, tanh, exp and log. To multiply, put * before the bracket."
        )
        raise UserError(message, text=word[:20])
    elif word not in CONSTANTS and not NAME.fullmatch(word):
        message = N_(
            "“{text}” is not a name. Name each input with one letter, such as x or w1, and write a product as w*x."
        )
        raise UserError(message, text=word[:20])


def _as_python(tokens: list[str]) -> str:
    """Source for the parser, with each product that was only implied written out."""
    source, last = list[str](), ""
    signs = [""]  # the latest sign between two values, within each open bracket
    for token in tokens:
        after_value = bool(last) and last not in (*BETWEEN, "(") and last.lower() not in FUNCTIONS
        is_raised = bool(RAISED.fullmatch(token))
        if token in BETWEEN or token == ")" or is_raised:
            if not after_value and token not in ("+", "-"):
                raise UserError(N_("A number or an input is missing before “{text}”."), text=token)
            if after_value and token in BETWEEN:
                signs[-1] = token
        elif after_value:
            if NUMBER.fullmatch(token):
                raise UserError(N_("A sign is missing before {text}."), text=token[:20])
            if signs[-1] in ("/", "^", "**"):
                message = N_(
                    "It is unclear whether “{text}” belongs to the “{sign}” before it. Add brackets, as in 1/(2x) or (1/2)x."
                )
                raise UserError(message, text=token, sign=signs[-1])
            source.append("*")
        signs = [*signs, ""] if token == "(" else signs[:-1] if token == ")" else signs
        source.append(f"** {float(token.translate(POWERS))}" if is_raised else _spelt(token))
        last = token
    if last in BETWEEN:
        raise UserError(N_("A number or an input is missing after “{text}”."), text=last)
    return " ".join(source)


def _spelt(token: str) -> str:
    if token in CONSTANTS:
        return repr(CONSTANTS[token])
    if NUMBER.fullmatch(token):
        return repr(float(token))
    return "**" if token == "^" else FUNCTIONS.get(token.lower(), token)
