"""IPython, as a notebook's kernel has it, but with nothing to draw on and nobody to ask."""

import ast
import io
import itertools
import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

from IPython.core.interactiveshell import ExecutionResult, InteractiveShell
from IPython.utils.text import SList
from traitlets.config import Config

from grader.judging.collect import CellRun
from grader.running.inside.obstacles import Obstacles, is_an_obstacle
from grader.running.inside.stand_ins import Shows, StandIn
from grader.running.inside.steps import Steps, Stopped
from grader.tracing import Statement, one_by_one, untimed

# They set up a front end or install packages: no answer depends on them.
_IDLE_MAGICS = (
    *("aimport", "autoreload", "autosave", "clear", "conda", "config", "connect_info", "gui"),
    *("less", "load_ext", "mamba", "man", "matplotlib", "micromamba", "more", "pip", "qtconsole"),
    *("reload_ext", "uv"),
)


def do_nothing(*args: object, **kwargs: object) -> None:
    pass


class Output(io.TextIOBase):
    """Keeps the start of what is written to it."""

    encoding = "utf-8"

    def __init__(self, limit: int) -> None:
        self.text = ""
        self._limit = limit

    def write(self, text: str) -> int:
        if len(self.text) < self._limit:
            self.text += text[: self._limit - len(self.text)]
            self.text += "…\n" if len(self.text) == self._limit else ""
        return len(text)


class Shell(InteractiveShell):
    """Takes each top-level statement as a step of its own.

    An obstacle ends only its statement. Another error ends its cell, as in a kernel.
    """

    steps: Steps
    goes_on: bool  # after an error that may be due to this machine
    obstacles: Obstacles
    after_statement: Callable[[], None]
    met: str | None  # the first obstacle in the latest cell
    _first_error: BaseException | None  # in that cell, of those that no obstacle explains
    _step_names: Iterator[str]

    @classmethod
    def start(cls) -> Shell:
        config = Config()
        config.HistoryManager.enabled = False
        config.DisplayFormatter.active_types = ["text/plain"]
        shell = cls.instance(config=config)
        magics = shell.magics_manager.magics
        for kind in ("line", "cell"):
            magics[kind] |= dict.fromkeys(_IDLE_MAGICS, do_nothing) | {"timeit": _timeit}
        shell.displayhook.write_output_prompt = do_nothing  # type: ignore[method-assign]
        # Cells are numbered differently here, so Out[5] had better fail than mean another cell.
        shell.displayhook.do_full_cache = False
        shell.db = {}  # where %cd keeps its history
        return shell

    def run(self, name: str, source: str, output: Output) -> CellRun:
        self._step_names, self._first_error, self.met = _steps_within(name), None, None
        with redirect_stdout(output), redirect_stderr(output):
            result = self.run_cell(untimed(source))
        return CellRun.of(source, self._first_error or result.error_before_exec)

    async def run_ast_nodes(
        self,
        nodelist: list[ast.stmt],
        cell_name: str,
        interactivity: str = "last_expr",
        compiler: Any = compile,
        result: Any = None,
    ) -> bool:
        for statement in one_by_one(nodelist):
            is_last = statement.node is nodelist[-1]
            error = await self._run(
                statement, cell_name, interactivity if is_last else "none", compiler
            )
            self._first_error = self._first_error or error
            self.after_statement()
            in_doubt = error and not self.obstacles.fails_anywhere(statement.node, error)
            if in_doubt and not is_last:
                self.steps.report("doubt")
            if error and not (in_doubt and self.goes_on):
                result.error_in_exec = error
                return True
        return False

    async def _run(self, statement: Statement, *how: Any) -> BaseException | None:
        """Returns the statement's error, unless an obstacle explains it."""
        outcome = ExecutionResult(None)
        before = dict(self.user_ns) if statement.is_import else {}
        siblings, step = self._step_names, next(self._step_names)
        self._step_names = _steps_within(step)  # for a magic that runs cells of its own
        with self.obstacles.watching() as met:
            try:
                with self.steps.take(step):
                    if hasattr(statement.node, "body"):
                        Shows().visit(statement.node)
                    await super().run_ast_nodes([statement.node], *how, outcome)  # type: ignore[call-arg]
            except Stopped as stopped:
                self.obstacles.meet(stopped)
        self._step_names = siblings
        error = outcome.error_before_exec or outcome.error_in_exec
        cause = self.obstacles.record(statement, met, failed=error is not None)
        if cause:  # `import jax.numpy as np` leaves NumPy where it was
            lost = [name for name in before if isinstance(self.user_ns.get(name), StandIn)]
            self.user_ns.update({name: before[name] for name in lost})
        self.met = self.met or cause
        return None if cause else error

    def showtraceback(self, *args: object, **kwargs: object) -> None:
        """Only an error's last line is kept, as formatting a traceback is slow."""
        if (error := sys.exception()) and is_an_obstacle(error):
            self.obstacles.meet(error)

    showsyntaxerror = showindentationerror = enable_gui = ask_exit = do_nothing

    def enable_matplotlib(self, gui: str | None = None) -> tuple[None, str]:
        return None, "agg"

    def system(self, cmd: str) -> None:
        print(self._output_of(cmd), end="")

    def getoutput(self, cmd: str, split: bool = True, depth: int = 0) -> SList:
        return SList(self._output_of(cmd).splitlines())

    def _output_of(self, command: str) -> str:
        if re.search(r"\binstall\b", command):  # it would wait for a network that is not there
            return ""
        line, pipe = self.var_expand(command, depth=2), subprocess.PIPE
        done = subprocess.run(line, shell=True, stdout=pipe, stderr=subprocess.STDOUT)
        if done.returncode:
            self.obstacles.meet(f"!{command}")
        return done.stdout.decode(errors="replace")


def _steps_within(step: str) -> Iterator[str]:
    return (f"{step}.{number}" for number in itertools.count())


def _timeit(line: str, cell: str = "") -> StandIn | None:
    return StandIn("%timeit") if re.search(r"(^| )-\w*o", line) else None
