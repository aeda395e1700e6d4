"""Calling a student's function, and noticing what else it does."""

import copy
import dis
import io
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, redirect_stdout
from types import FrameType, FunctionType
from typing import Any

import numpy as np

from grader.judging.errors import describe
from grader.judging.plain import Json, flatten

LIBRARIES = ("lessonlib", "scipy")


def _stub() -> None:
    """Does nothing, in the instructions that this version of Python has for it."""
    ...


_IDLE = {"NOP", "LOAD_CONST", *(step.opname for step in dis.get_instructions(_stub))}


class Sink(io.TextIOBase):
    """Takes any amount of printing and keeps only the fact that there was some."""

    encoding = "utf-8"
    used = False

    def write(self, text: str) -> int:
        self.used = True
        return len(text)


def is_stub(value: Any) -> bool:
    """Whether this is still `...`, or a function that does nothing."""
    if isinstance(value, FunctionType):
        code = value.__code__
        return (
            not code.co_names
            and all(step.opname in _IDLE for step in dis.get_instructions(code))
            and all(item in (None, ..., value.__doc__) for item in code.co_consts)
        )
    if type(value) in (list, tuple) and value:
        return all(item is ... for item in value)
    return value is None or value is ...


def call(
    function: Callable[..., Any], arguments: Collection[Any], observe: Callable[[Any], Any]
) -> Json:
    """The record of one call, made on copies of the arguments."""
    copies = [copy.copy(argument) for argument in arguments]
    try:
        with redirect_stdout(Sink()) as printing:
            result = function(*copies)
        if result is None:
            return {"returned_none": True, "printed": printing.used}
        unchanged = all(map(np.array_equal, copies, arguments, strict=True))
        return {"result": flatten(observe(result)), "changed_input": not unchanged}
    except (Exception, SystemExit) as error:
        return {"error": describe(error)}


@contextmanager
def watch_for(names: Collection[str]) -> Iterator[set[str]]:
    """Gather which of these library functions get called, under whatever name they were reached.

    A library's calls to itself do not count: its other helpers are free to use.
    """
    called: set[str] = set()

    def notice(frame: FrameType, event: str, argument: object) -> None:
        if event == "call" and frame.f_code.co_name in names:
            library = _package(frame)
            if library in LIBRARIES and _package(frame.f_back) != library:
                called.add(frame.f_code.co_name)

    if not names:  # watching slows every call down
        yield called
        return
    before = sys.getprofile()
    sys.setprofile(notice)
    try:
        yield called
    finally:
        sys.setprofile(before if callable(before) else None)  # cProfile's cannot be put back


def _package(frame: FrameType | None) -> str:
    return str(frame.f_globals.get("__name__")).partition(".")[0] if frame else ""
