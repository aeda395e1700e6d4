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


@dataclass
class Run:
    source: str
    cell_id: str | None  # None where the editor sends none
    time: float
    error: str | None = None


@dataclass
class Session:
    edition: Edition | None = None  # None until the setup cell has run
    folder: Path = field(default_factory=Path.cwd)  # a kernel starts beside its notebook
    runs: list[Run] = field(default_factory=list)
    draws: dict[int, str] = field(default_factory=dict)  # the latest practice(n), by exercise
    hints_given: Counter[tuple[int, str | None]] = field(default_factory=Counter)


current = Session()


def begin(edition: Edition) -> None:
    set_language(edition.lang)
    current.edition = edition
    if shell := get_ipython():
        shell.events.register("pre_run_cell", _note_start)  # a second time changes nothing
        shell.events.register("post_run_cell", _note_error)


def under_nbgrader() -> bool:
    return "NBGRADER_EXECUTION" in os.environ


def namespace() -> dict[str, Any]:
    """The student's variables."""
    shell = get_ipython()
    return dict(shell.user_ns) if shell else {}


def _note_start(info: Any) -> None:
    """Noted before it runs, since one cell may hold both an answer and its check."""
    current.runs.append(Run(info.raw_cell, info.cell_id, time.time()))


def _note_error(result: Any) -> None:
    error = result and (result.error_before_exec or result.error_in_exec)
    if error and current.runs:
        from grader.judging.calling import describe

        current.runs[-1].error = describe(error)
