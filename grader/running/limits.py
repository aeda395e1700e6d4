"""What a submission may use, and the reasons for stopping one of its steps."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from lessonlib.i18n import N_

MB = 2**20

TOO_SLOW = N_("it ran past the time limit")
TOO_MUCH_MEMORY = N_("it used too much memory")
TOO_MUCH_DISK = N_("it wrote too much to disk")
LEFT_RUNNING = N_("it left threads or processes running")
CRASHED = N_("it ended or crashed Python")


@dataclass(frozen=True)
class Limits:
    step_seconds: float = 10  # for one top-level statement, or for reading one answer
    submission_seconds: float = 120
    memory: int = 1024 * MB
    disk: int = 64 * MB
    files: int = 1000
    tasks: int = 64  # processes and threads
    output: int = 5000  # characters kept of what a cell prints


class Budget:
    """The time that one submission has left."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self.seconds = limits.submission_seconds

    @property
    def step_seconds(self) -> float:
        """Shrinks with the budget, so that dozens of endless loops leave time for the rest."""
        return min(self._limits.step_seconds, max(self.seconds / 12, 0.5))


def is_overfull(scratch: Path, limits: Limits) -> bool:
    total = 0
    try:
        for count, size in enumerate(_sizes(scratch), start=1):
            total += size
            if count > limits.files or total > limits.disk:
                return True
    except FileNotFoundError:  # removed while it was being counted
        return False
    except OSError:  # a folder too deep or too private to be counted
        return True
    return False


def _sizes(folder: Path) -> Iterator[int]:
    folders = [str(folder)]
    while folders:
        with os.scandir(folders.pop()) as entries:
            for entry in entries:
                if entry.is_dir(follow_symlinks=False):
                    folders.append(entry.path)
                yield entry.stat(follow_symlinks=False).st_size
