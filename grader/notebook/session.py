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


@dataclass(frozen=True)
class Run:
    source: str
    error: str | None
    cell_id: str | None  # None where the editor sends none
    time: float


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
        shell.events.register("post_run_cell", _record)  # a second time changes nothing


def under_nbgrader() -> bool:
    return "NBGRADER_EXECUTION" in os.environ


def namespace() -> dict[str, Any]:
    """The student's variables."""
    shell = get_ipython()
    return dict(shell.user_ns) if shell else {}


def _record(result: Any) -> None:
    if result is None:  # the cell was interrupted before it began
        return
    error = result.error_before_exec or result.error_in_exec
    text = None if error is None else f"{type(error).__name__}: {error}"
    current.runs.append(Run(result.info.raw_cell, text, result.info.cell_id, time.time()))
