"""Scoring all of a student's notebooks, and choosing among copies."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from pathlib import PurePosixPath

from grader.exercises import EXERCISES
from grader.intake.companions import companions
from grader.intake.recognising import Work
from grader.intake.submission import Submission
from grader.judging.judge import judge
from grader.results import ExerciseResult, Note, Result
from grader.running.limits import Budget
from grader.running.runner import Runner
from grader.scoring.notebook import judge_run, runs_of
from grader.scoring.notes import doubts_about, notes_on
from lessonlib.i18n import LANGUAGES, N_, language

_MISSING = N_("These notebooks were not found: {lessons}.")
_COPIES = N_(
    "There are several copies of these exercises: {numbers}. "
    "They are taken from {file}, where they earn most."
)


def score(submission: Submission, runner: Runner, seed: int) -> Result:
    works = sorted(submission.works, key=_preference)
    notes = list(submission.notes)
    budget = Budget(runner.limits)
    attempts = defaultdict(list)
    doubts: dict[str, Note] = {}
    for work in works:
        if work.exercises:
            files, left_out = companions(work, submission.files)
            runs = list(runs_of(work, files, runner, budget, seed))
            notes += left_out + notes_on(work, runs[0])
            for run in runs:
                for number, attempt in judge_run(work, run, seed).items():
                    attempts[number].append(attempt)
                    doubts |= doubts_about(attempt, work, run)

    lang = max(LANGUAGES, key=lambda lang: sum(work.lang == lang for work in works))
    exercises, chosen = {}, defaultdict(list)
    for number, exercise in EXERCISES.items():
        copies = [work for work in works if exercise.notebook in work.lessons]
        best = max(attempts[number] or [_untouched(number, copies, lang)], key=_merit)
        # The words go with the chosen copy, unless it has none.
        copies.sort(key=lambda work: work.path != best.file)
        words = next((work.words[number] for work in copies if number in work.words), "")
        exercises[number] = replace(best, words=words)
        lost = (name for name, verdict in best.verdicts.items() if verdict.status != "right")
        notes += [doubts[name] for name in lost if name in doubts]
        if len(copies) > 1 and not best.is_blank:
            chosen[best.file].append(str(number))
    # Different work in different folders may be that of different students.
    in_doubt = any(
        len({attempt.file.rpartition("/")[0] for attempt in own if not attempt.is_blank}) > 1
        for own in attempts.values()
    )
    for file, numbers in chosen.items():
        notes.append(Note(_COPIES, {"file": file, "numbers": ", ".join(numbers)}, in_doubt))
    lessons = sorted({lesson for work in works for lesson in work.lessons})
    return Result(exercises, lang, notes, submission.assigned, tuple(lessons))


def missing_notebooks(result: Result, numbers: Iterable[int]) -> list[Note]:
    """A note on the notebooks that hold any of these exercises and were not handed in."""
    missing = sorted({EXERCISES[number].notebook for number in numbers} - set(result.lessons or ()))
    if not (missing and result.lessons):  # with no notebook at all, another note says so
        return []
    return [Note(_MISSING, {"lessons": ", ".join(missing)}, needs_a_look=True)]


def _preference(work: Work) -> tuple[bool, int, str]:
    """Among equal copies the first counts: one under its own name, then the least nested."""
    return PurePosixPath(work.path).stem not in work.lessons, work.path.count("/"), work.path


def _merit(attempt: ExerciseResult) -> tuple[float, int]:
    return attempt.share, sum(v.status != "unanswered" for v in attempt.verdicts.values())


def _untouched(number: int, copies: list[Work], lang: str) -> ExerciseResult:
    lang, student = (copies[0].lang, copies[0].student) if copies else (lang, None)
    with language(lang):
        task = EXERCISES[number].task(student)
        verdicts = {name: judge(task, name, None, seed=0) for name in task.answers}
    return ExerciseResult(verdicts, lang, student)
