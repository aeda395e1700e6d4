"""Restart and Run All, errors skipped; then reading the answers."""

import io
from contextlib import redirect_stderr, redirect_stdout, suppress
from types import CodeType, FunctionType

from grader.exercises import EXERCISES
from grader.judging.collect import CellRun, collect
from grader.running.inside.plan import everything, plan
from grader.running.inside.shell import Output, Shell
from grader.running.inside.steps import Steps, Stopped
from grader.running.job import Job
from lessonlib.i18n import set_language

Namespace = dict[str, object]


class Session:
    current: Session

    def __init__(self, job: Job, shell: Shell, steps: Steps) -> None:
        self._job, self._shell, self._steps = job, shell, steps
        self._cells: list[CellRun] = []
        self._when_checked: dict[int, Namespace] = {}
        shell.steps = steps
        Session.current = self

    def run(self) -> None:
        job = self._job
        set_language(job.lang)
        answers = {name for number in job.exercises for name in EXERCISES[number].names}
        planned = everything(job)
        with suppress(Stopped), self._steps.take("plan"):
            planned = plan(job, answers)
        kept = {cell.source for cell in job.cells}
        if any(place is None and source not in kept for place, source in planned):
            self._steps.report("restored")
        for turn, (place, source) in enumerate(planned):
            self._run_cell(f"lesson{turn}" if place is None else str(place), place, source)
        set_language(job.lang)
        for number in job.exercises:
            for name in EXERCISES[number].names:
                with suppress(Stopped), self._steps.take(name):
                    self._steps.report("readings", name, self._read(number, name))

    def _run_cell(self, name: str, place: int | None, source: str) -> None:
        output = Output(self._job.limits.output)
        try:
            with self._steps.take(name):  # even compiling a cell can go wrong
                error = self._shell.run(name, source, output)
        except Stopped as stopped:
            error = f"Stopped: {stopped}"
        if place is None or self._job.cells[place].kind == "lesson":
            return
        self._cells.append(CellRun(source, error))
        if output.text:
            self._steps.report("output", place, output.text)
        if error:
            self._steps.report("error", place, error)
        if self._job.cells[place].kind == "text":
            self._steps.report("revived", place)

    def note_check(self, number: object) -> None:
        if type(number) is int:
            self._when_checked[number] = dict(self._shell.user_ns)

    def _read(self, number: int, name: str) -> list[object]:
        """The answer as the notebook leaves it, and as `check` saw it if that may differ.

        A function that `check` accepted must not fail because a later cell reuses a helper's name.
        """
        task = EXERCISES[number].task(self._job.student)
        namespace: Namespace = self._shell.user_ns
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            readings: list[object] = [collect(task, name, namespace, self._job.seed, self._cells)]
            if earlier := _rebound_since(self._when_checked.get(number, {}), namespace, name):
                latest = {helper: namespace[helper] for helper in earlier if helper in namespace}
                namespace.update(earlier)
                readings.append(collect(task, name, namespace, self._job.seed, self._cells))
                namespace.update(latest)
        return readings


def _rebound_since(before: Namespace, now: Namespace, name: str) -> Namespace:
    """What the function `name` reached before, and no longer does."""
    if before.get(name) is not now.get(name):
        return {}
    reached: set[str] = set()
    waiting: list[object] = [before.get(name)]
    while waiting:
        match waiting.pop():
            case FunctionType() as function if function.__globals__ is now:
                waiting.append(function.__code__)
            case CodeType() as code:
                new = before.keys() & set(code.co_names) - reached
                reached |= new
                waiting += [*code.co_consts, *(before[helper] for helper in new)]
    return {helper: before[helper] for helper in reached if before[helper] is not now.get(helper)}


def stand_in_for_check(number: object = None, *args: object, **kwargs: object) -> None:
    Session.current.note_check(number)
