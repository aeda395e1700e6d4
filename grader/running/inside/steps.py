"""Reporting each step before it is taken, so that the grader knows whom to blame."""

import _thread
import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
lazy import resource

import psutil

from grader.running.job import Job
from grader.running.limits import LEFT_RUNNING, TOO_MUCH_DISK, TOO_MUCH_MEMORY, is_overfull
from lessonlib.i18n import _

_encode = json.JSONEncoder(ensure_ascii=False).encode


class Stopped(Exception):
    """Raised in place of a step that had to be stopped in an earlier attempt."""


def report(pipe: int, *event: object) -> None:
    line = memoryview(_encode(event).encode(errors="replace") + b"\n")
    while line:
        line = line[os.write(pipe, line) :]


class Steps:
    def __init__(self, job: Job, pipe: int) -> None:
        self.skipped = job.skipped
        self._job = job
        self._pipe = pipe
        self._scratch = Path(job.scratch)
        self._pid = os.getpid()
        self._memory = _peak_memory() + job.limits.memory
        self._running = _running()

    def report(self, *event: object) -> None:
        report(self._pipe, *event)

    @contextmanager
    def take(self, step: str) -> Iterator[None]:
        if step in self._job.stopped or step in self.skipped:
            raise Stopped(_(self._job.stopped.get(step, LEFT_RUNNING)))
        self.report("step", step)
        try:
            yield
        finally:
            self._look_back()

    def _look_back(self) -> None:
        """Settle a step's account now, or the next one would pay for it."""
        if os.getpid() != self._pid:
            os._exit(0)  # a copy that the step forked
        if _peak_memory() > self._memory:
            self._give_up(TOO_MUCH_MEMORY)
        if is_overfull(self._scratch, self._job.limits):
            self._give_up(TOO_MUCH_DISK)
        before, self._running = self._running, _running()
        if self._running > before:
            self.report("lingers")

    def _give_up(self, reason: str) -> None:
        self.report("end", reason)
        os._exit(0)


def _peak_memory() -> int:
    if sys.platform == "linux":
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
    return int(psutil.Process().memory_info().rss)


def _running() -> int:
    """The threads that are running, and one more if there is any child process."""
    if sys.platform == "linux":
        try:
            os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
        except ChildProcessError:
            pass
        else:
            return _thread._count() + 1
    return _thread._count()
