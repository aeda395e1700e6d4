"""Grading what the course holds. `logreg grade`, nbgrader and formgrader all come through here."""

from collections.abc import Callable
from dataclasses import dataclass

from grader.course.layout import Course
from grader.course.marking import is_marked
from grader.course.publishing import publish
from grader.course.release import finish_release
from grader.course.settings import settings_of
from grader.course.workers import default_workers, marking
from grader.records import ClassRecord


@dataclass(frozen=True)
class Outcome:
    record: ClassRecord
    graded: int
    unchanged: int
    failures: dict[str, str]  # our own errors, by student


def grade(
    course: Course,
    students: list[str],
    *,
    confined: bool = True,
    force: bool = False,
    workers: int | None = None,
    on_progress: Callable[[int, int], object] = lambda done, total: None,
) -> Outcome:
    settings = settings_of(course)
    waiting = [s for s in students if force or not is_marked(course, s, settings)]
    failures = {}
    on_progress(0, len(waiting))
    workers = workers or default_workers()
    with marking(course, waiting, settings, confined=confined, workers=workers) as finished:
        finish_release(course)  # while the workers are busy already
        for done, (student, failure) in enumerate(finished, start=1):
            if failure:
                failures[student] = failure
            on_progress(done, len(waiting))
    graded, unchanged = len(waiting) - len(failures), len(students) - len(waiting)
    return Outcome(publish(course), graded, unchanged, failures)
