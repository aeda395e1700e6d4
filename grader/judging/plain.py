"""Plain data: how values leave the student's process, and how the judge takes them in."""

import math
from collections.abc import Iterator, Sequence, Set, ValuesView
from itertools import islice
from typing import Any

from grader.judging.slips import Unreadable
from lessonlib.i18n import _

Json = Any
Leaf = float | str

MAX_ITEMS = 100
MAX_TEXT = 300
MAX_SHOWN = 120


def flatten(value: Any) -> list[Leaf] | None:
    """The numbers and texts in a value of any usual type or shape; None if it holds others.

    It is cut just past the limits, so that the judge can tell that it was too long.
    """
    try:
        return list(islice(_leaves(value, depth=8), MAX_ITEMS + 1))
    except TypeError, ValueError:
        return None


def _leaves(value: Any, depth: int) -> Iterator[Leaf]:
    if depth == 0:
        raise ValueError("nested too deeply")
    if isinstance(value, str):
        yield str(value[: MAX_TEXT + 1])
    elif _is_sympy(value) and getattr(value, "is_Equality", False):
        yield f"{value.lhs} = {value.rhs}"[: MAX_TEXT + 1]
    elif _is_sympy(value) and getattr(value, "is_FiniteSet", False):
        yield from _leaves(set(value.args), depth - 1)
    elif isinstance(value, dict) and len(value) == 1 and _is_sympy(*value):  # as from sympy.solve
        yield from _leaves([*value.values()], depth - 1)
    elif hasattr(value, "tolist"):
        yield from _leaves(value.tolist(), depth - 1)
    elif hasattr(value, "to_numpy"):
        yield from _leaves(value.to_numpy(), depth - 1)
    elif isinstance(value, Set):  # whose own order differs from run to run
        yield from _leaves(sorted(value, key=str), depth - 1)
    elif isinstance(value, Sequence | ValuesView):
        for item in islice(value, MAX_ITEMS + 1):
            yield from _leaves(item, depth - 1)
    elif _is_sympy(value) and getattr(value, "free_symbols", None):
        yield str(value)[: MAX_TEXT + 1]
    else:
        number = _float(value)
        yield number if math.isfinite(number) else str(number)  # JSON has no nan


def _is_sympy(value: Any) -> bool:
    return type(value).__module__.startswith("sympy.")


def _float(value: Any) -> float:
    try:
        return float(value)
    except OverflowError:
        return math.inf


def leaves(data: Json) -> list[Leaf] | None:
    """What `flatten` made, checked: `data` may be anything."""
    if not isinstance(data, list):
        return None
    if len(data) > MAX_ITEMS:
        raise Unreadable(_("This answer is far too long."))
    if not all(isinstance(item, int | float | str) for item in data):
        return None
    return [bounded(item) if isinstance(item, str) else _float(item) for item in data]


def bounded(text: str) -> str:
    if len(text) > MAX_TEXT:
        raise Unreadable(_("This answer is far too long."))
    return text


def shorten(data: Json) -> str:
    """One short line that is safe to print."""
    if not isinstance(data, str):
        return ""
    line = "".join(letter if letter.isprintable() else " " for letter in data[: MAX_SHOWN + 1])
    return line if len(line) <= MAX_SHOWN else line[: MAX_SHOWN - 1] + "…"


def show(data: Json) -> str:
    """Flattened data as the student would recognise it."""
    items = leaves(data) if isinstance(data, list) and len(data) <= MAX_ITEMS else None
    if items is None:
        return shorten(data)
    line = ", ".join(item if isinstance(item, str) else f"{item:.6g}" for item in items)
    return shorten(line if len(items) == 1 else f"[{line}]")
