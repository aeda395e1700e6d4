"""The student's side: an answer in a namespace becomes a small piece of plain data."""

import logging
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, NamedTuple

import numpy as np

from grader.judging.calling import Sink, describe, is_stub
from grader.judging.names import latin
from grader.judging.plain import Json, shorten
from grader.judging.task import Task


class CellRun(NamedTuple):
    source: str
    error: str | None = None  # such as "NameError: name 'x' is not defined"


def collect(
    task: Task, name: str, namespace: Mapping[str, Any], seed: int, cells: Sequence[CellRun] = ()
) -> Json:
    """The reading of one answer: its "data", or a "slip" that says why there is none, or both."""
    failure = _failure(name, cells)
    try:
        with _quietly():
            if is_stub(value := namespace.get(name)):
                return _misnamed(name, namespace) or failure
            reading = {"data": task.answers[name].read(value, seed)}
    except (Exception, SystemExit) as error:
        return {"error": describe(error)}
    # A cell that Python could not parse has left an older value behind.
    if failure and re.search("(Syntax|Indentation|Tab)Error", failure["detail"]):
        return reading | failure
    return reading


def _failure(name: str, cells: Sequence[CellRun]) -> dict[str, str] | None:
    """What stopped the last cell that sets the name, if anything did."""
    for cell in reversed(cells):
        if name in cell.source and re.search(rf"def\s+{name}\b|\b{name}\b[^\n(]*=", cell.source):
            if cell.error is None:
                return None
            # 0,05 is a syntax error, since no integer starts with a zero.
            comma = "SyntaxError" in cell.error and re.search(r"\d,0+[1-9]", cell.source)
            slip = "decimal_comma" if comma else "cell_failed"
            return {"slip": slip, "detail": shorten(cell.error)}
    return None


def _misnamed(name: str, namespace: Mapping[str, Any]) -> dict[str, str] | None:
    wanted = {name.lower(), name.lower().replace("ex0", "ex", 1)}
    for other, value in list(namespace.items()):
        if isinstance(other, str) and latin(other).lower() in wanted and not is_stub(value):
            return {"slip": "misspelt_name" if other.isascii() else "cyrillic_name"}
    return None


@contextmanager
def _quietly() -> Iterator[None]:
    """nbgrader scores any stderr as zero, and a warning is no reason to lose marks."""
    disabled = logging.root.manager.disable
    logging.disable()
    try:
        with (
            redirect_stdout(Sink()),
            redirect_stderr(Sink()),
            warnings.catch_warnings(action="ignore"),
            np.errstate(all="ignore"),
        ):
            yield
    finally:
        logging.disable(disabled)
