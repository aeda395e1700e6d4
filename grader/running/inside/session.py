"""Restart and Run All, going on after errors."""

from contextlib import suppress
from numbers import Integral

import matplotlib.pyplot as plt

from grader.exercises import EXERCISES
from grader.judging.calling import is_stub
from grader.judging.collect import CellRun
from grader.running.inside.answers import Answers
from grader.running.inside.obstacles import Obstacles
from grader.running.inside.plan import everything, plan
from grader.running.inside.shell import Output, Shell
from grader.running.inside.steps import Steps, Stopped
from grader.running.job import Job
from lessonlib.i18n import set_language


class Session:
    current: Session

    def __init__(self, job: Job, shell: Shell, steps: Steps) -> None:
        self._job, self._shell, self._steps = job, shell, steps
        self._answers = Answers(job, shell.user_ns, steps)
        self._checked: set[int] = set()  # by the statement that is running
        shell.steps, shell.obstacles, shell.goes_on = steps, Obstacles(), job.goes_on
        shell.after_statement = self._after_statement
        Session.current = self

    def run(self) -> None:
        job = self._job
        set_language(job.lang)
        answers = {name for number in job.exercises for name in EXERCISES[number].names}
        planned = everything(job)
        with suppress(Stopped), self._steps.take("plan"):
            planned = plan(job, answers)
        kept = {cell.source for cell in job.cells}
        if any(place is None and source not in kept for place, source, _ in planned):
            self._steps.report("restored")
        for turn, (place, source, only_for) in enumerate(planned):
            if only_for and not any(is_stub(self._shell.user_ns.get(name)) for name in only_for):
                continue
            self._run_cell(f"lesson{turn}" if place is None else str(place), place, source)
        set_language(job.lang)
        self._answers.read_at_the_end()

    def _run_cell(self, name: str, place: int | None, source: str) -> None:
        kind = "lesson" if place is None else self._job.cells[place].kind
        if kind == "check":  # all that our own cell does, without the cost of running it
            self._shell.user_ns["check"] = stand_in_for_check
            self._answers.read_at_check(int(source.rpartition("(")[2].removesuffix(")")))
            return
        output = Output(self._job.limits.output)
        try:
            with self._steps.take(name):  # even compiling a cell can go wrong
                run = self._shell.run(name, source, output)
                for figure in plt.get_fignums():  # as the inline backend does
                    plt.close(figure)
        except Stopped as stopped:
            run, self._shell.met = CellRun(source, str(stopped)), None
        if place is None or kind == "lesson":
            return
        self._answers.cells.append(run)
        self._answers.changes += run.error is not None  # which may explain a missing answer
        texts = {"output": output.text, "error": run.error, "obstacle": self._shell.met}
        for what, text in texts.items():
            if text:
                self._steps.report(what, place, text)
        if kind == "text":
            self._steps.report("revived", place)
        self._answers.read_after_a_cell()

    def _after_statement(self) -> None:
        self._answers.changes += 1
        while self._checked:
            self._answers.read_at_check(self._checked.pop())

    def note_call(self, number: object, practice: bool) -> None:
        if isinstance(number, Integral):
            (self._answers.practised if practice else self._checked).add(int(number))


def stand_in_for_check(number: object = None, *, practice: bool = False) -> None:
    Session.current.note_call(number, practice)


def stand_in_for_practice(number: object = None) -> None:
    Session.current.note_call(number, practice=True)
