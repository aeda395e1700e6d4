"""From results to the gradebook's scores, and from the gradebook to marks."""

import math
from collections import defaultdict

from grader.course.gradebook.rows import Grade, Row
from grader.edition import Edition
from grader.exercises import EXERCISES
from grader.records import Mark
from grader.results import Result

_DAY = 24 * 60 * 60


def maxima(edition: Edition) -> dict[str, float]:
    """What each graded cell of the set exercises is worth, by grade_id."""
    worth: dict[str, float] = {}
    for number in filter(edition.sets, EXERCISES):
        worth[f"ex{number:02}_check"] = EXERCISES[number].points
        if EXERCISES[number].own_words:
            worth[f"ex{number:02}_words"] = edition.words_points
    return worth


def auto_scores(result: Result, edition: Edition) -> dict[str, float | None]:
    """None for words that are worth points: no program scores prose."""
    scores: dict[str, float | None] = {}
    for cell, points in maxima(edition).items():
        answer = result.exercises[_number(cell)]
        if cell.endswith("_check"):
            scores[cell] = answer.share * points
        else:
            scores[cell] = None if points and answer.words else 0
    return scores


def marks(row: Row, edition: Edition, kind: str) -> dict[int, Mark]:
    """Of the "check" or the "words" cells, by exercise."""
    found = {}
    for cell, points in maxima(edition).items():
        if cell.endswith(kind):
            grade = row.grades[cell]
            by_hand = grade.manual is not None or bool(grade.extra)
            # Formgrader has the comment on the answer cell, and the mark on its check cell.
            comment = row.comments.get(cell.removesuffix("_check"), "")
            if points or comment or grade.extra:
                found[_number(cell)] = Mark(_points(cell, grade, points), points, by_hand, comment)
    return found


def late_penalties(row: Row, edition: Edition, percent: float) -> dict[str, float]:
    """For each submitted notebook, as nbgrader keeps them."""
    share = min(1, max(0, math.ceil(row.seconds_late / _DAY)) * percent / 100)
    earned: dict[str, float] = defaultdict(float)
    for cell, points in maxima(edition).items():
        earned[row.grades[cell].notebook] += _points(cell, row.grades[cell], points)
    return {notebook: share * max(0, earned[notebook]) for notebook in row.penalties}


def _points(cell: str, grade: Grade, maximum: float) -> float:
    points = (grade.auto or 0) if grade.manual is None else grade.manual
    if cell.endswith("_words"):  # they may be worth less now than when they were marked
        points = min(points, maximum)
    return points + (grade.extra or 0)


def _number(cell: str) -> int:
    return int(cell[2:].partition("_")[0])
