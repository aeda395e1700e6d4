"""From results to the gradebook's scores, and from the gradebook to marks."""

import math
from collections import defaultdict
from datetime import datetime, timedelta

from grader.course.gradebook.rows import Grade, Row
from grader.edition import Edition
from grader.exercises import EXERCISES
from grader.records import Mark, Total
from grader.results import Result


def maxima(edition: Edition) -> dict[str, float]:
    """What each graded cell of the set exercises is worth, by grade_id."""
    worth: dict[str, float] = {}
    for number in filter(edition.sets, EXERCISES):
        worth[f"ex{number:02}_check"] = EXERCISES[number].points
        if EXERCISES[number].own_words:
            worth[f"ex{number:02}_words"] = edition.words_points
    return worth


def exercise_of(cell: str) -> int:
    return int(cell[2:].partition("_")[0])


def auto_scores(result: Result, edition: Edition) -> dict[str, float | None]:
    """None for words that are worth points: no program scores prose."""
    scores: dict[str, float | None] = {}
    for cell, points in maxima(edition).items():
        answer = result.exercises[exercise_of(cell)]
        if cell.endswith("_check"):
            scores[cell] = answer.share * points
        else:
            scores[cell] = None if points and answer.words else 0
    return scores


def marks(row: Row, edition: Edition, kind: str) -> dict[int, Mark]:
    """Of the "check" or the "words" cells, by exercise."""
    found = {}
    for cell, most in maxima(edition).items():
        if cell.endswith(kind):
            grade, comment = row.grades[cell], row.by_hand(cell).comment
            by_hand = grade.manual is not None or bool(grade.extra)
            if most or comment or grade.extra:
                points = _points(cell, grade, most)
                found[exercise_of(cell)] = Mark(points, most, by_hand, comment, grade.waits)
    return found


def due_date(due: datetime | None, row: Row, listed: datetime | None) -> datetime | None:
    """The latest of the course's, an extension in the gradebook, and the roster's."""
    return due and max(due + row.extension, listed or due + row.extension)


def late_share(time: datetime | None, due: datetime | None, percent: float) -> float:
    """The part of the points earned that lateness costs."""
    days = math.ceil((time - due) / timedelta(days=1)) if time and due else 0
    return min(1, max(0, days) * percent / 100)


def late_penalties(row: Row, edition: Edition, share: float) -> dict[str, float]:
    """For each submitted notebook, as nbgrader keeps them."""
    earned = _by_notebook(row, edition)
    return {notebook: share * max(0, earned[notebook]) for notebook in row.penalties}


def total(row: Row, edition: Edition, share: float) -> Total:
    earned = _by_notebook(row, edition).values()
    points = sum(points - share * max(0, points) for points in earned)
    return Total(round(max(0, points), 2), sum(maxima(edition).values()))


def _by_notebook(row: Row, edition: Edition) -> dict[str, float]:
    earned: dict[str, float] = defaultdict(float)
    for cell, most in maxima(edition).items():
        earned[row.grades[cell].notebook] += _points(cell, row.grades[cell], most)
    return earned


def _points(cell: str, grade: Grade, maximum: float) -> float:
    points = (grade.auto or 0) if grade.manual is None else grade.manual
    if cell.endswith("_words"):  # they may be worth less now than when they were marked
        points = min(points, maximum)
    return points + (grade.extra or 0)
