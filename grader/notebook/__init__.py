"""What a student calls in a notebook.

The setup cell imports this, so whatever takes time to load is imported by the call that needs it.
"""

from collections.abc import Iterable

from grader.edition import Edition
from grader.notebook import session

__all__ = ["check", "hint", "practice", "progress", "solution", "start"]


def start(
    lang: str = "en",
    student: str | None = None,
    exercises: Iterable[int] | None = None,
    solutions: bool = True,
) -> None:
    """Say which edition of the course this notebook is. The setup cell does it for you."""
    student = None if student is None else str(student)
    session.begin(
        Edition(lang, student, None if exercises is None else tuple(exercises), solutions)
    )


def check(number: int | None = None, *, practice: bool = False) -> float | None:
    """Judge your answers to an exercise: check(2). Under nbgrader, also return the points."""
    from grader.notebook import checking

    if session.under_nbgrader() and not practice:
        return checking.points_for_nbgrader(number)
    checking.check(number, practice)
    return None


def hint(number: int | None = None, *, practice: bool = False) -> None:
    """Show the next of an exercise's three hints: hint(2)."""
    from grader.notebook import helping

    helping.hint(number, practice)


def solution(number: int | None = None, *, practice: bool = False) -> None:
    """Show the worked solution of an exercise: solution(2)."""
    from grader.notebook import helping

    helping.solution(number, practice)


def practice(number: int | None = None) -> None:
    """Set an exercise again, with fresh numbers and no points at stake: practice(2)."""
    from grader.notebook import helping

    helping.practice(number)


def progress() -> None:
    """Show what the saved notebooks of this folder score."""
    from grader.notebook import overview

    overview.progress()
