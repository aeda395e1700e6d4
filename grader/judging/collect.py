"""The student's side: an answer in a namespace becomes a small piece of plain data."""

import logging
import re
import traceback
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, NamedTuple

import numpy as np

from grader.judging.calling import Sink, is_stub
from grader.judging.errors import describe, describe_syntax
from grader.judging.names import latin
from grader.judging.plain import MAX_TEXT, Json, shorten
from grader.judging.task import Task
lazy from grader.tracing import Statement, as_python, statements_in


class CellRun(NamedTuple):
    source: str
    error: str | None = None  # such as "NameError: name 'x' is not defined"
    line: int = 1  # where the error stopped it

    @classmethod
    def of(cls, source: str, error: BaseException | None) -> CellRun:
        if error is None:
            return cls(source)
        if isinstance(error, SyntaxError) and (plainly := describe_syntax(as_python(source))):
            return cls(source, plainly)
        frames = traceback.walk_tb(error.__traceback__)
        lines = (line for frame, line in frames if frame.f_code.co_name == "<module>")
        return cls(source, describe(error), next(lines, 1))

    @property
    def finished(self) -> list[Statement]:
        """The statements that ran before the error."""
        return [one for one in statements_in(self.source) if (one.node.end_lineno or 0) < self.line]

    def stopped_before_setting(self, name: str) -> bool:
        unfinished = statements_in(self.source)[len(self.finished) :]
        return not unfinished or any(name in one.binds for one in unfinished)


def collect(
    task: Task, name: str, namespace: Mapping[str, Any], seed: int, cells: Sequence[CellRun] = ()
) -> Json:
    """The reading of one answer: its "data", or a "slip" that says why there is none.

    It has both where the cell that sets the answer failed, and has left an older value behind.
    """
    failed, value_as_typed = _failed_cell(name, cells)
    failure = None
    if failed:
        cause = _cause(value_as_typed, task.answers[name].in_quotes, failed)
        failure = {"slip": cause, "detail": shorten(failed.error)}
    try:
        with _quietly():
            if is_stub(value := namespace.get(name)):
                return _misnamed(name, namespace) or failure
            reading = {"data": task.answers[name].read(value, seed)}
    except (Exception, SystemExit) as error:
        return {"error": describe(error)}
    if failed and failure and failed.stopped_before_setting(name):
        return reading | failure
    return reading


def _failed_cell(name: str, cells: Sequence[CellRun]) -> tuple[CellRun | None, str]:
    """The last cell that sets the name, if it failed, and what it sets the name to."""
    setting = rf"(?m)^(?: *def +{name}\b|[\w ,]*\b{name}\b[\w ,:]*=(?!=)(.*))"
    for cell in reversed(cells):
        if name in cell.source and (values := re.findall(setting, cell.source)):
            return cell if cell.error else None, values[-1]
    return None, ""


def _cause(value: str, in_quotes: bool, cell: CellRun) -> str:
    error = re.split(r"\W", str(cell.error))[0]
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
