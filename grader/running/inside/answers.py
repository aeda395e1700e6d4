"""Reading the answers as a notebook runs.

An answer's last definition counts. It is read at its checks and at the end, so that a later cell
which reuses a helper's name does it no harm. With no check, it is read after its own cell.
"""

from collections import ChainMap
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from grader.exercises import EXERCISES
from grader.judging.calling import is_stub
from grader.judging.collect import CellRun, collect
from grader.running.inside.obstacles import Obstacles, is_an_obstacle
from grader.running.inside.steps import Steps, Stopped
from grader.running.job import Job
from grader.running.transcript import MAX_READINGS


@dataclass
class _Answer:
    name: str
    number: int
    value: object = None
    definitions: int = 0
    readings: list[object] = field(default_factory=list)
    before_practice: list[object] = field(default_factory=list)
    is_checked: bool = False
    read_at: int = -1
    was_stopped: bool = False
    obstacle: str | None = None


class Answers:
    def __init__(self, job: Job, namespace: dict[str, Any], steps: Steps) -> None:
        self.cells: list[CellRun] = []
        self.changes = 0  # counts the statements that may have changed what an answer gives
        self.practised: set[int] = set()
        self._job, self._namespace, self._steps = job, namespace, steps
        self._all = [_Answer(name, n) for n in job.exercises for name in EXERCISES[n].names]

    def read_after_a_cell(self) -> None:
        for answer in self._all:
            if self._is_redefined(answer):
                self._read(answer, "cell")

    def read_at_check(self, number: int) -> None:
        for answer in self._all:
            if answer.number == number and (self._is_redefined(answer) or answer.definitions):
                if not answer.is_checked and answer.read_at != self.changes:
                    answer.readings = []
                answer.is_checked = True
                self._read(answer, "check")

    def read_at_the_end(self) -> None:
        has_failed = any(cell.error for cell in self.cells)  # which may explain a wrong value
        for answer in self._all:
            cannot_change = isinstance(answer.value, float | int | str) and not has_failed
            if not (answer.was_stopped or cannot_change):
                self._read(answer, "end")

    def _is_redefined(self, answer: _Answer) -> bool:
        """If so, what was read of the earlier definition is dropped."""
        value = self._namespace.get(answer.name)
        if value is answer.value or is_stub(value):
            return False
        if self._is_practice(answer.number):
            answer.before_practice = answer.before_practice or answer.readings[:1]
        answer.value, answer.readings, answer.read_at, answer.obstacle = value, [], -1, None
        answer.is_checked = answer.was_stopped = False
        answer.definitions += 1
        if answer.definitions > 1:
            self._report(answer)
        return True

    def _is_practice(self, number: int) -> bool:
        tried = (f"try{name.removeprefix('ex')}" for name in EXERCISES[number].names)
        return number in self.practised or not self._namespace.keys().isdisjoint(tried)

    def _read(self, answer: _Answer, moment: str) -> None:
        if answer.read_at == self.changes:
            return
        answer.read_at = self.changes
        task, value = EXERCISES[answer.number].task(self._job.student), answer.value
        own = {answer.name: _watched(value)} if callable(value) else {}
        namespace = ChainMap(own, self._namespace)
        try:
            with (
                Obstacles.current.watching() as met,
                self._steps.take(f"{answer.name}.{answer.definitions}.{moment}"),
            ):
                reading = collect(task, answer.name, namespace, self._job.seed, self.cells)
        except Stopped:
            answer.was_stopped = True
            return
        if reading not in answer.readings:
            answer.readings = [*answer.readings[: MAX_READINGS - 2], reading]
        if not (reading and "slip" in reading):  # or the student's own error explains it
            obstacle = next(iter(met), None) or Obstacles.current.behind({answer.name})
            answer.obstacle = answer.obstacle or obstacle
        self._report(answer)

    def _report(self, answer: _Answer) -> None:
        readings = answer.before_practice + answer.readings
        self._steps.report("answer", answer.name, readings, answer.obstacle or "")


def _watched(function: Callable[..., Any]) -> Callable[..., Any]:
    def call(*arguments: Any) -> Any:
        try:
            return function(*arguments)
        except Exception as error:
            if is_an_obstacle(error):
                Obstacles.current.meet(error)
            raise

    return call
