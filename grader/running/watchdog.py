"""Watching a running process from outside, where its code cannot interfere."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

import psutil

from grader.running.limits import (
    CRASHED,
    TOO_MUCH_DISK,
    TOO_MUCH_MEMORY,
    TOO_SLOW,
    Budget,
    Limits,
    is_overfull,
)
from grader.running.transcript import Transcript

POLL_SECONDS = 0.05
START_SECONDS = 600
# Windows and macOS may call a sleeping process "running", so there more of that time counts.
_SHARE_OF_WAITING = 1 / 20 if sys.platform == "linux" else 1 / 3
LIBRARIES_MEMORY = 512 * 2**20


def watch(
    has_ended: Callable[[float], bool],
    transcript: Transcript,
    scratch: Path,
    limits: Limits,
    budget: Budget,
) -> str | None:
    """Wait for the reports to end. Returns why the current step must be stopped, if it must."""
    budget.seconds -= POLL_SECONDS  # so that even instant crashes are tried only so often
    clock, deadline = None, time.monotonic() + START_SECONDS
    step, used = "", 0.0
    allowed = budget.step_seconds
    while not has_ended(POLL_SECONDS):
        if transcript.pid is None:  # still loading libraries
            if time.monotonic() > deadline:
                return TOO_SLOW
            continue
        try:
            clock = clock or _Clock(psutil.Process(transcript.pid))
            seconds = clock.tick()
            memory = _memory(clock.process)
        except psutil.NoSuchProcess:
            return None if has_ended(1) else CRASHED
        budget.seconds -= seconds
        step, used = transcript.step, (used + seconds if transcript.step == step else 0)
        if used > allowed or budget.seconds < 0:
            return TOO_SLOW
        if memory > 2 * limits.memory + LIBRARIES_MEMORY:
            return TOO_MUCH_MEMORY
        if is_overfull(scratch, limits):
            return TOO_MUCH_DISK
    return None


class _Clock:
    """Counts computing and sleeping, but not waiting for a core on a busy machine."""

    def __init__(self, process: psutil.Process) -> None:
        self.process = process
        self._wall, self._cpu = self._now()

    def _now(self) -> tuple[float, float]:
        times = self.process.cpu_times()
        return time.monotonic(), times.user + times.system

    def tick(self) -> float:
        """The seconds used since the last tick."""
        wall, cpu = self._now()
        # A long gap means that the whole machine stood still.
        elapsed = min(wall - self._wall, 4 * POLL_SECONDS)
        computed = cpu - self._cpu
        self._wall, self._cpu = wall, cpu
        waits_for_machine = self.process.status() in (
            psutil.STATUS_RUNNING,
            psutil.STATUS_DISK_SLEEP,
        )
        return max(computed, elapsed * _SHARE_OF_WAITING if waits_for_machine else elapsed)


def _memory(process: psutil.Process) -> int:
    """What the process holds, with all that it has started."""
    total: int = process.memory_info().rss
    for pid in _rest_of_group(process.pid):
        with suppress(psutil.Error):
            total += psutil.Process(pid).memory_full_info().pss
    return total


def _rest_of_group(leader: int) -> Iterator[int]:
    if sys.platform == "linux":
        for pid in psutil.pids():
            with suppress(OSError):
                if pid != leader and os.getpgid(pid) == leader:
                    yield pid
