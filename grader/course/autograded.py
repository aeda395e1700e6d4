"""The notebooks that formgrader shows: each exercise, its answer, its output and its verdict."""

import json
import textwrap
from dataclasses import replace

from grader.building import LESSONS, exercise_cells, lesson_title
from grader.building.cells import Cell, new_cell
from grader.building.lessons import new_notebook
from grader.course.layout import Course
from grader.edition import Edition
from grader.exercises import EXERCISES
from grader.judging.verdict import SIGNS
from grader.results import ExerciseResult, Note, Result
from grader.scoring import missing_notebooks
from grader.storage import write
from lessonlib.i18n import language


def write_autograded(course: Course, student: str, result: Result, edition: Edition) -> None:
    notes = result.notes + missing_notebooks(result, filter(edition.sets, EXERCISES))
    for lesson in LESSONS:
        numbers = [number for number in result.exercises if EXERCISES[number].notebook == lesson]
        cells = [_heading(lesson, result, notes)]
        for number in numbers:
            cells += _filled_in(number, result.exercises[number], edition)
        notebook = new_notebook(cells, lesson, edition)
        write(course.autograded(student) / f"{lesson}.ipynb", json.dumps(notebook))


def _heading(lesson: str, result: Result, notes: list[Note]) -> Cell:
    with language(result.lang):
        said = "\n".join(str(note) for note in notes if lesson in str(note))
    text = f"# {lesson_title(lesson, result.lang)}\n\n{_as_text(said)}"
    return new_cell("markdown", "heading", text, "lesson")


def _filled_in(number: int, answer: ExerciseResult, edition: Edition) -> list[Cell]:
    cells = exercise_cells(number, replace(edition, lang=answer.lang, student=answer.student))
    for cell in cells:
        match cell["metadata"]["logreg"]["role"]:
            case "answer" if answer.code:
                cell |= {"source": answer.code, "outputs": _printed(answer.output)}
            case "words" if answer.words:
                cell["source"] = _as_text(answer.words)
            case "check":
                points = {"text/plain": str(answer.share * EXERCISES[number].points)}
                score = {"output_type": "execute_result", "data": points, "metadata": {}}
                cell["outputs"] = [*_printed(_verdicts(answer)), score | {"execution_count": None}]
    return cells


def _verdicts(answer: ExerciseResult) -> str:
    return "".join(
        f"{SIGNS[verdict.status]} {name}{' = ' * bool(verdict.given)}{verdict.given}\n"
        f"  {verdict.message}\n"
        for name, verdict in answer.verdicts.items()
    )


def _printed(text: str) -> list[Cell]:
    return [{"output_type": "stream", "name": "stdout", "text": text}] if text else []


def _as_text(text: str) -> str:
    """As a block of code, because formgrader would run any HTML that Markdown holds."""
    lines = (part for line in text.splitlines() for part in textwrap.wrap(line, 90) or [""])
    return "\n".join(f"    {line}" for line in lines)
