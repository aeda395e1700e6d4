"""The `start(...)` call of a notebook's setup cell, however it has been laid out since."""

import ast
import re
from contextlib import suppress
from dataclasses import dataclass

_OPENING = re.compile(r"^start\(", re.MULTILINE)
_PARAMETERS = ("lang", "student", "exercises")
_LONGEST = 2000  # characters
_BRACKETS_TRIED = 10  # an id may hold some too


@dataclass(frozen=True)
class Start:
    text: str
    arguments: dict[str, object]  # those that are written out as literals


def start_in(source: str) -> Start | None:
    if "start(" not in source or not (opening := _OPENING.search(source)):
        return None
    rest = source[opening.start() :][:_LONGEST]
    for bracket in list(re.finditer(r"\)", rest))[:_BRACKETS_TRIED]:
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            text = rest[: bracket.end()]
            if isinstance(call := ast.parse(text, mode="eval").body, ast.Call):
                return Start(text, _literals(call))
    return None


def _literals(call: ast.Call) -> dict[str, object]:
    given = dict(zip(_PARAMETERS, call.args, strict=False))
    given |= {keyword.arg: keyword.value for keyword in call.keywords if keyword.arg}
    literals = {}
    for name, node in given.items():
        with suppress(ValueError, TypeError):
            literals[name] = ast.literal_eval(node)
    return literals
