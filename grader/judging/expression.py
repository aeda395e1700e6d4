"""Formulas as people type them: parsed and evaluated without `eval`.

All arithmetic is in floats, so 9**9**9 is just infinity, and the judge can do it itself.
"""

import ast
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from typing import Any, Literal

import numpy as np

from grader.judging.names import latin
from grader.judging.notation import not_a_formula, not_one_expression, plain
from grader.judging.plain import shorten
from grader.judging.slips import Unreadable
from lessonlib.i18n import N_, _

FUNCTIONS: dict[str, Any] = {
    "exp": np.exp,
    "log": np.log,
    "log2": np.log2,
    "log10": np.log10,
    "log1p": np.log1p,
    "sqrt": np.sqrt,
    "abs": np.abs,
    "tanh": np.tanh,
    "sigmoid": lambda z: 1 / (1 + np.exp(-z)),
}
OPERATORS: dict[type[ast.AST], Any] = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.Pow: np.power,
    ast.USub: np.negative,
    ast.UAdd: np.positive,
}
SYNONYMS = {"ln": "log", "lg": "log10", "σ": "sigmoid", "sigma": "sigmoid", "α": "alpha"}
SYNONYMS |= dict.fromkeys(["λ", "lambda", "lamda"], "lam")
SIGNS = str.maketrans(
    dict(zip("−–—‐×·⋅∙•∗÷:⁄∕[]", "----******////()", strict=True))
    | {"^": "**", "%": "/100", "_": ""}
)
NUMBER = r"(?:[0-9]+(?:[.,][0-9]*)?|\.[0-9]+)(?:e[-+]?[0-9]+)?"
MAX_TOKENS = 150

type Loosely = Literal["divisors", "arguments"]
TWO_READINGS: dict[Loosely, str] = {
    "divisors": N_("a/bc can be read in two ways. Put brackets round the whole denominator."),
    "arguments": N_("ln a/b can be read in two ways. Put brackets round the whole argument."),
}


def parse(text: str, variables: Collection[str] = (), loosely: Loosely | None = None) -> ast.expr:
    """The tree of a formula in these variables, or Unreadable.

    Read `loosely`, a/bc is a/(bc), or ln a/b is ln(a/b), as some people mean them.
    """
    tokens = list(_tokens(text, variables))
    if len(tokens) > MAX_TOKENS:
        raise Unreadable(_("This answer is far too long."))
    if loosely:
        tokens = list(_with_brackets(tokens, loosely))
    try:
        tree = ast.parse(" ".join(_with_products(tokens)), mode="eval").body
        evaluate(tree, dict.fromkeys(variables, 1.0))  # refuses what is Python but no formula
    except SyntaxError, KeyError:
        raise not_a_formula() from None
    return tree


def parse_all(sides: list[str], variables: Collection[str] = ()) -> list[ast.expr]:
    """The sides of an equation. If one of several is unreadable, the equation is to blame."""
    try:
        return [parse(side, variables) for side in sides]
    except Unreadable:
        if len(sides) > 1:
            raise not_one_expression() from None
        raise


def _tokens(text: str, variables: Collection[str]) -> Iterator[str]:
    names = {name.lower(): name for name in ["e", *FUNCTIONS, *variables]}
    names |= {other: name for other, name in SYNONYMS.items() if name in names}
    longest_first = "|".join(sorted(names, key=len, reverse=True))
    text = latin(written := plain(text)).translate(SIGNS).lower()
    # A digit straight after a name makes another name: x2 is not x times 2.
    pattern = rf"({NUMBER})|({longest_first})(?![0-9])|(\*\*|[-+*/()])|(\w+|\S)"
    for found in re.finditer(pattern, text):
        number, name, sign, other = found.groups()
        if other:
            if other[0].isalpha():  # name the whole word: "logit", not the "it" after "log"
                other = re.split("[^a-z]", text[: found.start()])[-1] + other
                # A Russian word is quoted as it was typed, not with its look-alikes replaced.
                typed = (w for w in re.findall(r"\w+", written) if latin(w).lower() == other)
                other = next(typed, other)
            allowed = ", ".join(variables)
            message = (
                _("“{name}” has no meaning here. Write the formula in terms of {variables}.")
                if variables
                else _("“{name}” cannot be read as part of a number.")
            )
            raise Unreadable(message.format(name=shorten(other[:20]), variables=allowed))
        yield repr(min(float(number.replace(",", ".")), 1e308)) if number else names.get(name, sign)


def _with_products(tokens: list[str]) -> Iterator[str]:
    """Python's spelling: 2x becomes 2*x, p(1-p) becomes p*(1-p), and ln L becomes log(L)."""
    for before, token, after in zip(["(", *tokens], tokens, [*tokens[1:], ")"], strict=False):
        operand = token[0].isalnum() and token not in FUNCTIONS
        after_operand = before == ")" or (before[0].isalnum() and before not in FUNCTIONS)
        if before[0].isdigit() and token[0].isdigit():
            raise SyntaxError("two numbers in a row")
        if before in FUNCTIONS and operand and after == "**":
            raise SyntaxError("ln x^2 has two readings")
        if after_operand and (token[0].isalnum() or token == "("):
            yield "*"
        yield f"({token})" if before in FUNCTIONS and operand else token


def _with_brackets(tokens: list[str], loosely: Loosely) -> Iterator[str]:
    """Brackets round all that follows each slash, or each bare function, up to the next sign."""
    signs = ("+", "-", ")", "*", "/") if loosely == "divisors" else ("+", "-", ")")
    depth, open_at = 0, list[int]()
    for before, token, after in zip(["(", *tokens], tokens, [*tokens[1:], ")"], strict=False):
        while token in signs and before not in ("**", "/") and open_at[-1:] == [depth]:
            open_at.pop()
            yield ")"
        depth += (token == "(") - (token == ")")
        yield token
        if token == "/" if loosely == "divisors" else token in FUNCTIONS and after != "(":
            open_at.append(depth)
            yield "("
    yield from ")" * len(open_at)


def other_readings(text: str, variables: Collection[str] = ()) -> Iterator[tuple[ast.expr, str]]:
    """What else the text may mean, each with the message that asks for brackets."""
    for loosely, message in TWO_READINGS.items():
        with suppress(Unreadable):
            yield parse(text, variables, loosely), _(message)


def evaluate(tree: ast.expr, values: Mapping[Any, Any]) -> Any:
    """The formula's value. `values` holds the variables, and may override a constant's node."""

    def value(node: ast.expr) -> Any:
        match node:
            case ast.Constant(number):
                return values.get(node, number)
            case ast.Name(name):
                return np.e if name == "e" else values[name]
            case ast.UnaryOp(operator, operand):
                return OPERATORS[type(operator)](value(operand))
            case ast.BinOp(left, operator, right):
                return OPERATORS[type(operator)](value(left), value(right))
            case ast.Call(ast.Name(name), [argument], []):
                return FUNCTIONS[name](value(argument))
        raise SyntaxError("not a formula")

    with np.errstate(all="ignore"):
        return value(tree)
