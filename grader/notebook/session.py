"""What this kernel knows: the edition, the cells run so far, the hints and practice draws."""

import os
import time
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython

from grader.edition import Edition
from lessonlib.i18n import set_language
lazy from grader.judging.collect import CellRun
lazy from grader.tracing import Statement, statements_in


@dataclass
class Run:
    source: str
    cell_id: str | None  # None where the editor sends none
    time: float
    seconds: float = 0
    failure: CellRun | None = None

    @property
    def error(self) -> str | None:
        return self.failure.error if self.failure else None

    @property
    def finished(self) -> list[Statement]:
        return self.failure.finished if self.failure else statements_in(self.source)


@dataclass
class Session:
    edition: Edition | None = None  # None until the setup cell has run
    folder: Path = field(default_factory=Path.cwd)  # a kernel starts beside its notebook
    runs: list[Run] = field(default_factory=list)
    depth: int = 0  # of the cells that are running: a magic may run one inside another
    draws: dict[int, str] = field(default_factory=dict)  # the latest practice(n), by exercise
    hints_given: Counter[tuple[int, str | None]] = field(default_factory=Counter)


current = Session()


def begin(edition: Edition) -> None:
    set_language(edition.lang)
    current.edition = edition
    if shell := get_ipython():
        if not current.runs and shell.history_manager:  # any cells above the setup cell
            earlier = shell.history_manager.input_hist_raw[:-1]
            current.runs = [Run(source, None, time.time()) for source in earlier]
        shell.events.register("pre_run_cell", _note_start)  # a second time changes nothing
        shell.events.register("post_run_cell", _note_end)


def under_nbgrader() -> bool:
    return "NBGRADER_EXECUTION" in os.environ


def namespace() -> dict[str, Any]:
    """The student's variables."""
    shell = get_ipython()
    return dict(shell.user_ns) if shell else {}


def _note_start(info: Any) -> None:
    """Noted before it runs, since one cell may hold both an answer and its check."""
    if not current.depth:
        current.runs.append(Run(info.raw_cell, info.cell_id, time.time()))
    current.depth += 1


def _note_end(result: Any) -> None:
    if result and not current.depth:  # the setup cell began before we listened
        _note_start(result.info)
    current.depth = max(current.depth - 1, 0)
    if result:
        run = current.runs[-1]
        run.seconds = time.time() - run.time
        if error := result.error_before_exec or result.error_in_exec:
            failure = CellRun.of(run.source, error)
            # The body of %%capture is a cell of its own, and begins one line down.
            run.failure = failure._replace(line=failure.line + current.depth)
