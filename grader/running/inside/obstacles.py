"""What works at home and not in grading: a missing package, the keyboard, the network, a limit.

An obstacle ends one statement at most, and is blamed for the answers that depend on it.
"""

import ast
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager

from IPython.core.error import UsageError

from grader.judging.errors import describe
from grader.running.inside.steps import Stopped
from grader.tracing import HISTORY, Program, Statement


class Unavailable(Exception):
    """A real value was needed of something that grading has only a stand-in for."""


_OF_THE_ENVIRONMENT = (
    *(Unavailable, Stopped, ImportError, OSError, EOFError, MemoryError),
    *(UsageError, subprocess.SubprocessError),
)
_IN_ANY_KERNEL = (ArithmeticError, RecursionError, SyntaxError, SystemExit)


def is_an_obstacle(error: BaseException | None) -> bool:
    """Also where a library has wrapped it in an error of its own."""
    for _link in range(10):
        if error is None or isinstance(error, _OF_THE_ENVIRONMENT):
            break
        error = error.__cause__ or error.__context__
    return isinstance(error, _OF_THE_ENVIRONMENT)


class Obstacles:
    """The statements that a notebook has run, and what stood in their way."""

    current: Obstacles

    def __init__(self) -> None:
        self._run = Program()
        self._causes: dict[int, str] = {}  # by the statement's place
        self._met: list[str] = []
        self._never_set: set[str] = set()  # by a statement that failed
        Obstacles.current = self

    def meet(self, cause: str | BaseException) -> None:
        if not self._met:
            self._met.append(cause if isinstance(cause, str) else _cause(cause))

    @contextmanager
    def watching(self) -> Iterator[list[str]]:
        """Gives a list that holds the first obstacle met in the block, if there is one."""
        outer, self._met = self._met, []
        try:
            yield self._met
        finally:
            self._met = outer

    def record(self, statement: Statement, met: list[str], *, failed: bool) -> str | None:
        """Returns the obstacle that the statement met, or that its error follows from."""
        cause = next(iter(met), None)
        if failed:
            history = sorted(filter(HISTORY.fullmatch, statement.reads))  # grading keeps no Out
            cause = cause or self.behind(statement.reads) or next(iter(history), None)
            self._never_set |= statement.binds
        if cause:
            self._causes[len(self._run.statements)] = cause
        self._run.statements.append(statement)
        return cause

    def behind(self, names: set[str]) -> str | None:
        """The first obstacle in the way of the statements that these names come from."""
        places = self._run.trace(names)[0] if self._causes else []
        if causes := [self._causes[place] for place in places if place in self._causes]:
            return causes[0]
        # A shell command that failed may have left a file empty or unfinished.
        for command in (cause for cause in self._causes.values() if cause.startswith("!")):
            texts = (self._run.statements[place].text for place in places)
            if any(f"'{word}'" in text for text in texts for word in command.split()):
                return command
        return None

    def fails_anywhere(self, node: ast.stmt, error: BaseException) -> bool:
        if isinstance(error, NameError):
            return error.name not in self._never_set
        return isinstance(node, ast.Raise) or isinstance(error, _IN_ANY_KERNEL)


def _cause(error: BaseException) -> str:
    return str(error) if isinstance(error, Unavailable | Stopped) else describe(error)
