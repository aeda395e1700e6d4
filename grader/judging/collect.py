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
from grader.judging.plain import MAX_TEXT, Json, shorten
from grader.judging.task import Task


class CellRun(NamedTuple):
    source: str
    error: str | None = None  # such as "NameError: name 'x' is not defined"


def collect(
    task: Task, name: str, namespace: Mapping[str, Any], seed: int, cells: Sequence[CellRun] = ()
) -> Json:
    """The reading of one answer: its "data", or a "slip" that says why there is none, or both."""
    failure = _failure(name, task.answers[name].in_quotes, cells)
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


def _failure(name: str, in_quotes: bool, cells: Sequence[CellRun]) -> dict[str, str] | None:
    """What stopped the last cell that sets the name, if anything did."""
    setting = rf"(?m)^(?: *def +{name}\b|[\w ,]*\b{name}\b[\w ,:]*=(?!=)(.*))"
    for cell in reversed(cells):
        if name in cell.source and (values := re.findall(setting, cell.source)):
            if cell.error is None:
                return None
            return {"slip": _cause(values[-1], in_quotes, cell), "detail": shorten(cell.error)}
    return None


def _cause(value: str, in_quotes: bool, cell: CellRun) -> str:
    error = str(cell.error).partition(":")[0]
    # 0,05 is a syntax error, since no integer starts with a zero.
    if error == "SyntaxError" and re.search(r"\d,0+[1-9]", cell.source):
        return "decimal_comma"
    bare = re.fullmatch(r"[^'\"#]*\w[^'\"#]*(#.*)?", value[:MAX_TEXT])
    if in_quotes and bare and error in ("NameError", "SyntaxError"):
        return "quotes_left_out"
    return "cell_failed"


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
