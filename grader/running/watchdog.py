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
    process, clock, deadline = None, _Clock(), time.monotonic() + START_SECONDS
    step, used = "", 0.0
    allowed = budget.step_seconds
    while not has_ended(POLL_SECONDS):
        if transcript.pid is None:  # still loading libraries
            if time.monotonic() > deadline:
                return TOO_SLOW
            continue
        try:
            process = process or psutil.Process(transcript.pid)
            others = list(_rest_of_group(process.pid))
            seconds, memory = clock.tick(process, others), _memory(process, others)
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

    def __init__(self) -> None:
        self._last: tuple[float, float] | None = None

    def tick(self, process: psutil.Process, others: list[psutil.Process]) -> float:
        """The seconds used since the last tick, by any thread of any of the processes."""
        wall, cpu, waits_for_machine = time.monotonic(), _cpu(process), _wants_a_core(process)
        for other in others:
            with suppress(psutil.Error):
                cpu += _cpu(other)
                waits_for_machine |= _wants_a_core(other)
        (last_wall, last_cpu), self._last = self._last or (wall, cpu), (wall, cpu)
        # A long gap means that the whole machine stood still.
        elapsed = min(wall - last_wall, 4 * POLL_SECONDS)
        return max(cpu - last_cpu, elapsed * _SHARE_OF_WAITING if waits_for_machine else elapsed)


def _cpu(process: psutil.Process) -> float:
    times = process.cpu_times()
    return float(times.user + times.system + times.children_user + times.children_system)


def _wants_a_core(process: psutil.Process) -> bool:
    """Linux gives each thread a status of its own, and the main one may be waiting for another."""
    tasks = [one.id for one in process.threads()] if sys.platform == "linux" else [process.pid]
    for task in tasks:
        with suppress(psutil.NoSuchProcess):
            if psutil.Process(task).status() in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP):
                return True
    return False


def _memory(process: psutil.Process, others: list[psutil.Process]) -> int:
    """What the process holds, with all that it has started."""
    total: int = process.memory_info().rss
    for other in others:
        with suppress(psutil.Error):
            total += other.memory_full_info().pss
    return total


def _rest_of_group(leader: int) -> Iterator[psutil.Process]:
    if sys.platform == "linux":
        for pid in psutil.pids():
            with suppress(OSError, psutil.Error):
                if pid != leader and os.getpgid(pid) == leader:
                    yield psutil.Process(pid)
