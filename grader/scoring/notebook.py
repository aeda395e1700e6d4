"""Running one notebook and judging what it leaves."""

import re
from collections import defaultdict

from grader.exercises import EXERCISES
from grader.intake.recognising import Work, is_written, names_in
from grader.intake.templates import lesson_code
from grader.judging.judge import judge
from grader.judging.task import Task
from grader.judging.verdict import Verdict
from grader.results import ExerciseResult, Note
from grader.running.job import Job
from grader.running.runner import Run
from lessonlib.i18n import N_, _, language

MAX_SHOWN = 20_000  # characters of an exercise's code, and of its output
MAX_ERRORS = 5  # named in the notes, for each notebook

_MAY_WORK_AT_HOME = re.compile(
    r"^(Import|Permission|OS|BlockingIO|EOF|Usage|\w+NotFound)Error|not found"
)

_CELL_STOPPED = N_("{file}: the cell that starts with “{line}” was stopped, because {reason}.")
_CELL_FAILED = N_("{file}: the cell that starts with “{line}” ended with an error: {error}")
_ANSWER_STOPPED = N_("{file}: {name} was stopped, because {reason}.")
_UNFINISHED = N_("{file} could not be run to its end: time ran out, or Python kept crashing.")
_REVIVED = N_("{file}: the text cell that starts with “{line}” was run as code.")
_RESTORED = N_("{file}: lesson cells were missing or changed, so the original ones were run first.")


def job_for(work: Work, seed: int) -> Job:
    code = [source for lesson in work.lessons for source in lesson_code(lesson, work.lang)]
    return Job(work.cells, list(dict.fromkeys(code)), work.exercises, work.lang, work.student, seed)


def judge_run(work: Work, run: Run, seed: int) -> dict[int, ExerciseResult]:
    places = _places_by_exercise(work, run)
    results = {}
    for number in work.exercises:
        task = EXERCISES[number].task(work.student)
        with language(work.lang):
            verdicts = {name: _verdict(task, name, run, seed) for name in task.answers}
        shown = (run.transcript.outputs, run.transcript.errors)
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
    if name in run.stopped:
        message = _("This answer was stopped, because {reason}.")
        return Verdict("wrong", message.format(reason=_(run.stopped[name])))
    if not run.transcript.readings.get(name):
        return Verdict("unreadable", _("The notebook could not be run as far as this answer."))
    verdicts = [judge(task, name, reading, seed) for reading in run.transcript.readings[name]]
    return max(verdicts, key=lambda verdict: verdict.status == "right")


def _places_by_exercise(work: Work, run: Run) -> dict[int, list[int]]:
    """The cells that name each exercise, after the student's other cells just above them."""
    places: dict[int, list[int]] = defaultdict(list)
    helpers = []
    for place, cell in enumerate(work.cells):
        if is_written(cell) and (cell.kind == "own" or place in run.transcript.revived):
            helpers.append(place)
            if numbers := {number for number, _is_answer in names_in(cell.source)}:
                for number in numbers:
                    places[number] += helpers
                helpers = []
    return places


def notes_on(work: Work, run: Run, *, lost_points: bool) -> list[Note]:
    file = {"file": work.path}
    lines = {str(place): _first_line(cell.source) for place, cell in enumerate(work.cells)}
    names = {name for number in work.exercises for name in EXERCISES[number].names}
    notes = [
        Note(_REVIVED, file | {"line": lines[place]})
        for place in dict.fromkeys(map(str, run.transcript.revived))
        if place in lines
    ]
    if run.transcript.restored:
        notes.append(Note(_RESTORED, file))
    for step, reason in run.stopped.items():
        why = file | {"reason": reason}
        if step in names:
            notes.append(Note(_ANSWER_STOPPED, why | {"name": step}, needs_a_look=True))
        elif line := lines.get(step.partition(".")[0]):
            notes.append(Note(_CELL_STOPPED, why | {"line": line}, needs_a_look=True))
    stopped_cells = {step.partition(".")[0] for step in run.stopped}
    failed = [
        Note(
            _CELL_FAILED,
            file | {"line": lines[str(place)], "error": error[:200]},
            needs_a_look=lost_points and bool(_MAY_WORK_AT_HOME.search(error)),
        )
        for place, error in run.transcript.errors.items()
        if str(place) in lines.keys() - stopped_cells
    ]
    notes += sorted(failed, key=lambda note: not note.needs_a_look)[:MAX_ERRORS]
    if run.transcript.failure:
        notes.append(Note(_UNFINISHED, file, needs_a_look=True))
    return notes


def _first_line(source: str) -> str:
    return source.partition("\n")[0][:60]
