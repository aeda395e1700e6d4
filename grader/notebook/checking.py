"""check(n): collect and judge the answers in this kernel, and draw the verdicts."""

import contextlib
import io
import secrets
import time

from grader.edition import Edition
from grader.exercises import EXERCISES
from grader.judging import GRADING_SEED
from grader.judging.collect import CellRun, collect
from grader.judging.judge import judge
from grader.judging.verdict import Verdict
from grader.notebook import session
from grader.notebook.attempts import (
    Attempt,
    edition,
    exercise_number,
    find_attempt,
    without_traceback,
)
from grader.notebook.card import show_card
from grader.notebook.foresight import warnings_on
from grader.results import ExerciseResult


@without_traceback
def check(number: object, practice: bool) -> None:
    attempt = find_attempt(number, practice)
    began = time.monotonic()
    verdicts = _verdicts(attempt, seed=secrets.randbits(32))
    counts = not practice and edition().sets(attempt.number)
    right = [name for name, verdict in verdicts.items() if verdict.status == "right"]
    warnings = warnings_on(attempt.number, right, time.monotonic() - began) if counts else []
    show_card(attempt, verdicts, _points(attempt, verdicts) if counts else None, warnings)


def points_for_nbgrader(number: object) -> float:
    """nbgrader gives full marks for anything but a plain float, and none after any stderr."""
    chosen = session.current.edition or Edition()
    attempt = Attempt(exercise_number(number), chosen.student)
    if not chosen.sets(attempt.number):
        return 0.0
    with contextlib.redirect_stderr(io.StringIO()):
        verdicts = _verdicts(attempt, GRADING_SEED)
    points = _points(attempt, verdicts)
    show_card(attempt, verdicts, points)
    return points


def _verdicts(attempt: Attempt, seed: int) -> dict[str, Verdict]:
    task = attempt.task
    namespace = {attempt.renamed(str(name)): value for name, value in session.namespace().items()}
    runs = (run.failure or CellRun(run.source) for run in session.current.runs)
    cells = [run._replace(source=attempt.renamed(run.source)) for run in runs]
    verdicts = {}
    for name in task.answers:
        reading = collect(task, name, namespace, seed, cells)
        if reading and "slip" in reading:
            reading.pop("data", None)  # left over from before its cell was changed
        verdicts[name] = judge(task, name, reading, seed)
    return verdicts


def _points(attempt: Attempt, verdicts: dict[str, Verdict]) -> float:
    return float(EXERCISES[attempt.number].points * ExerciseResult(verdicts).share)
