"""nbgrader's Gradebook. nbgrader takes seconds to load, so that waits until it is opened."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

lazy from nbgrader import api
lazy from sqlalchemy import URL, exc

from grader.course.layout import ASSIGNMENT, Course
from grader.errors import UserError
from grader.storage import replacing
from lessonlib.i18n import _
lazy from grader.course.gradebook.tables import Gradebook


def database_url(path: Path) -> str:
    return URL.create("sqlite", database=str(path)).render_as_string()


@contextmanager
def open_gradebook(course: Course) -> Iterator[Gradebook]:
    """It is made if the course has none yet."""
    try:
        if not course.gradebook.exists():
            with replacing(course.gradebook) as draft:
                draft.unlink(missing_ok=True)
                with api.Gradebook(database_url(draft), ASSIGNMENT) as book:
                    book.add_assignment(ASSIGNMENT)
        with api.Gradebook(database_url(course.gradebook), ASSIGNMENT) as book:
            yield Gradebook(book)
    except exc.DatabaseError as error:
        raise busy_or_full(course.gradebook, error.orig) from error


def busy_or_full(path: Path, problem: object) -> UserError:
    message = _(
        "{path}: {problem}. Nothing is lost: free some space or close the program that is "
        "using it, and run the same command again."
    )
    return UserError(message.format(path=path, problem=problem))
