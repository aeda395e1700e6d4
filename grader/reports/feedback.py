"""One student's feedback page."""

from dataclasses import dataclass
from functools import lru_cache

from markupsafe import Markup

from grader.building.sources import exercise_file, joined
from grader.building.sources import render as render_source
from grader.exercises import EXERCISES
from grader.records import ClassRecord, Mark, StudentRecord
from grader.reports.pages import render
from grader.reports.reading import Reading, reading
from grader.reports.typesetting import typeset, typeset_answer
from grader.results import ExerciseResult
from lessonlib.i18n import _, language


@dataclass(frozen=True)
class Card:
    """What the page says about one exercise."""

    number: int
    title: str
    result: ExerciseResult
    whole: Mark  # the answers' and the words' together
    mark: Mark
    words_mark: Mark | None
    look: str  # "right", "partly", "wrong", "unanswered" or "waiting"
    reread: Reading | None
    statement: Markup | None
    solution: Markup | None


def feedback_page(student: StudentRecord, record: ClassRecord, *, solutions: bool = False) -> str:
    """In the language of the student's notebooks. `solutions` also shows failing inputs."""
    assert student.result, "only graded work has a page"
    results = student.result.exercises
    with language(student.result.lang):
        return render(
            "feedback.html",
            student=student,
            max_total=record.max_total,
            notes=[str(note) for note in student.notes if note.for_student],
            cards=[_card(n, results[n], student, solutions) for n in record.exercises],
            solutions=solutions,
            typeset_answer=typeset_answer,
        )


def _card(number: int, result: ExerciseResult, student: StudentRecord, solutions: bool) -> Card:
    whole, missed = student.whole_mark(number), result.share < 1
    version = number, result.lang, result.student
    return Card(
        number,
        _(EXERCISES[number].title),
        result,
        whole,
        student.marks[number],
        student.words_marks.get(number),
        _look(whole, result),
        reread=reading(number, result.lang) if missed else None,
        statement=_part("statement", *version) if missed else None,
        solution=_part("worked", *version) + _part("solution", *version) if solutions else None,
    )


def _look(whole: Mark, result: ExerciseResult) -> str:
    if whole.waits:
        return "waiting"
    if whole.points > 0:
        return "right" if round(whole.points - whole.max_points, 2) >= 0 else "partly"
    return "unanswered" if result.is_blank and not result.words else "wrong"


@lru_cache(maxsize=512)
def _part(part: str, number: int, lang: str, student: str | None) -> Markup:
    """A part of the exercise's file, with the numbers that the student had."""
    with language(lang):
        parameters = EXERCISES[number].task(student).parameters
        text = joined(render_source(exercise_file(number), lang, parameters, (part,)), part)
    return typeset(f"```python\n{text}\n```" if part == "solution" else text)
