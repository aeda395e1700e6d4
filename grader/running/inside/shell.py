"""IPython, as a notebook's kernel has it, but with nothing to draw on and nobody to ask."""

import io
import itertools
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from types import CodeType
from typing import Any

from IPython.core.interactiveshell import ExecutionResult, InteractiveShell
from IPython.utils.text import SList
from traitlets.config import Config

from grader.judging.calling import describe
from grader.running.inside.steps import Steps, Stopped

# They set up a front end, install packages or measure speed: no answer depends on them.
_IDLE_MAGICS = (
    *("aimport", "autoreload", "autosave", "clear", "conda", "config", "connect_info", "gui"),
    *("less", "load_ext", "mamba", "man", "matplotlib", "micromamba", "more", "pip", "qtconsole"),
    *("reload_ext", "store", "timeit", "uv"),
)


def do_nothing(*args: object, **kwargs: object) -> None:
    pass


class Output(io.TextIOBase):
    """Keeps the start of what is written to it."""

    def __init__(self, limit: int) -> None:
        self.text = ""
        self._limit = limit

    def write(self, text: str) -> int:
        if len(self.text) < self._limit:
            self.text += text[: self._limit - len(self.text)]
            self.text += "…\n" if len(self.text) == self._limit else ""
        return len(text)


class Shell(InteractiveShell):
    """Takes each top-level statement as a step of its own."""

    steps: Steps
    _next_step: Callable[[], str]
    _missing: ModuleNotFoundError | None

    @classmethod
    def start(cls) -> Shell:
        config = Config()
        config.HistoryManager.enabled = False
        config.DisplayFormatter.active_types = ["text/plain"]
        shell = cls.instance(config=config)
        for name in _IDLE_MAGICS:
            for kind in ("line", "cell"):
                shell.magics_manager.magics[kind][name] = do_nothing
        shell.displayhook.write_output_prompt = do_nothing  # type: ignore[method-assign]
        shell.db = {}  # where %cd keeps its history
        return shell

    def run(self, name: str, source: str, output: Output) -> str | None:
        """Run a cell. Returns its error, if it raised one."""
        numbers, self._missing = itertools.count(), None
        self._next_step = lambda: f"{name}.{next(numbers)}"
        with redirect_stdout(output), redirect_stderr(output):
            result = self.run_cell(source)
        error = result.error_before_exec or result.error_in_exec or self._missing
        return None if error is None else describe(error)

    async def run_code(
        self, code_obj: CodeType, result: ExecutionResult | None = None, *, async_: bool = False
    ) -> Any:
        step = self._next_step()
        if step in self.steps.skipped:
            return False
        try:
            with self.steps.take(step):
                failed = await super().run_code(code_obj, result, async_=async_)
        except Stopped as stopped:
            if result:
                result.error_in_exec = stopped
            return True
        if result and isinstance(result.error_in_exec, ModuleNotFoundError):
            # The student may well have it. What does not use it goes on.
            self._missing, result.error_in_exec = result.error_in_exec, None
            return False
        return failed

    # The error's last line is all that is kept, and formatting a traceback is slow.
    showtraceback = showsyntaxerror = showindentationerror = do_nothing
    enable_gui = ask_exit = do_nothing

    def enable_matplotlib(self, gui: str | None = None) -> tuple[None, str]:
        return None, "agg"

    # `!pip install` would wait for a network that is not there.
    system = do_nothing

    def getoutput(self, *args: object, **kwargs: object) -> SList:
        return SList()
