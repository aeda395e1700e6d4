"""What every command does before and after its work on a course."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from grader.course.backups import keep_copies, restore
from grader.course.gradebook import open_gradebook
from grader.course.layout import Course
from grader.course.release import write_configuration
from grader.course.settings import Settings, not_a_course, settings_of
from grader.course.settling import begin_histories
from grader.course.soundness import has_histories
from lessonlib.i18n import _


@contextmanager
def opened(course: Course, tell: Callable[[str], object]) -> Iterator[Settings]:
    """Lock the course, restore what it has lost, and copy what it cannot afford to lose."""
    if not course.exists():
        raise not_a_course(course)
    with course.locked():
        for news in restore(course):
            tell(news)
        settings = settings_of(course)
        write_configuration(course)
        keep_copies(course)  # for the marks that were made since the last command
        if course.gradebook.exists() and not has_histories(course.gradebook):
            with open_gradebook(course) as book:
                doubtful = begin_histories(course, settings, book)
            if doubtful:
                message = _(
                    "Check your marks by hand for {students}. They were kept, but an earlier "
                    "version did not record whether they came before or after a resubmission."
                )
                tell(message.format(students=", ".join(doubtful)))
        try:
            yield settings
        finally:
            keep_copies(course)
