"""Running one notebook and judging what it leaves."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace

from grader.exercises import EXERCISES
from grader.intake.recognising import Work, names_in
from grader.intake.templates import lesson_code
from grader.judging.judge import judge
from grader.judging.plain import shorten
from grader.judging.task import Task
from grader.judging.verdict import Verdict
from grader.results import ExerciseResult
from grader.running.job import Job
from grader.running.limits import Budget
from grader.running.runner import Run, Runner
from lessonlib.i18n import _, language

MAX_SHOWN = 20_000  # characters of an exercise's code, and of its output


def runs_of(
    work: Work, files: Mapping[str, bytes], runner: Runner, budget: Budget, seed: int
) -> Iterator[Run]:
    """A second run goes on past errors that the student's own kernel may not have raised."""
    job = _job_for(work, seed)
    yield (run := runner.run(job, files, budget))
    if run.transcript.in_doubt and budget.seconds > 0:
        yield runner.run(replace(job, goes_on=True, stopped=run.stopped), files, budget)


def _job_for(work: Work, seed: int) -> Job:
    code = [source for lesson in work.lessons for source in lesson_code(lesson, work.lang)]
    code = list(dict.fromkeys(code))
    return Job(work.cells, code, work.exercises, work.lang, work.student, seed, work.folder)


def judge_run(work: Work, run: Run, seed: int) -> dict[int, ExerciseResult]:
    places = _places_by_exercise(work, run)
    results = {}
    for number in work.exercises:
        task = EXERCISES[number].task(work.student)
        with language(work.lang):
            verdicts = {name: _verdict(task, name, run, seed) for name in task.answers}
        shown = (run.transcript.outputs, run.transcript.obstacles, run.transcript.errors)
        outputs = (
            texts[place].rstrip() for place in places[number] for texts in shown if place in texts
        )
        results[number] = ExerciseResult(
            verdicts,
            work.lang,
            work.student,
            work.path,
            code="\n\n".join(work.cells[place].source for place in places[number])[:MAX_SHOWN],
            output="\n".join(outputs)[:MAX_SHOWN],
        )
    return results


def _verdict(task: Task, name: str, run: Run, seed: int) -> Verdict:
    """The best of the answer's readings."""
    readings = run.transcript.readings.get(name, [])
    verdict = max((judge(task, name, one, seed) for one in readings), key=_merit, default=None)
    if verdict and verdict.status == "right":
        return verdict
    if name in run.reasons and not verdict:
        message = _("This answer was stopped, because {reason}.")
        return Verdict("wrong", message.format(reason=_(run.reasons[name])))
    if not verdict:
        return Verdict("unreadable", _("The notebook could not be run as far as this answer."))
    obstacle = run.transcript.hindered.get(name)
    if obstacle and verdict.mistake not in task.answers[name].diagnoses:
        message = _("This answer depends on something that grading lacks or does not allow.")
        message = f"{message} {shorten(obstacle)}"
        if verdict.status == "wrong":
            return replace(verdict, message=f"{verdict.message} {message}")
        return Verdict("unreadable", message)
    return verdict


def _merit(verdict: Verdict) -> tuple[int, bool]:
    """Short of a right one, the most telling: a failed cell explains an older value."""
    rank = ["unanswered", "wrong", "unreadable", "right"].index(verdict.status)
    return rank, verdict.mistake != "raises_an_error"


def _places_by_exercise(work: Work, run: Run) -> dict[int, list[int]]:
    """The cells that name each exercise, after the student's other cells just above them."""
    places: dict[int, list[int]] = defaultdict(list)
    helpers = []
    for place, cell in enumerate(work.cells):
        if cell.is_written and (cell.kind == "own" or place in run.transcript.revived):
            helpers.append(place)
            if numbers := {number for number, _is_answer in names_in(cell.source)}:
                for number in numbers:
                    places[number] += helpers
                helpers = []
    return places
