"""How nbgrader's own commands, and formgrader, come to work on our assignment.

nbgrader parses and picks a student's notebooks before any preprocessor or hook sees them, so a
renamed, zipped or truncated file could never reach our intake that way. Importing this module
takes over `Autograde.start` instead, for our assignment alone.

A course's nbgrader_config.py imports it, but nbgrader goes on without a file that is broken. So
nbgrader_config.json, in the course and in the installed environment, names nbgrader's usual
exporter by way of this module, which has it imported whatever becomes of the other file.
"""

import glob
import logging
from collections.abc import Callable
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from nbconvert import NotebookExporter
from nbgrader import utils
from nbgrader.apps import api
from nbgrader.converters import Autograde, GenerateFeedback, NbGraderException, base
from nbgrader.exchange.default import ExchangeReleaseFeedback, release_feedback
from sqlalchemy import event
from sqlalchemy.orm import Session
from traitlets.config import Config

from grader.course.backups import copy_gradebook, restore
from grader.course.gradebook import database_url
from grader.course.layout import ASSIGNMENT, Busy, Course
from grader.errors import UserError
from grader.records import State
lazy from grader.course.grading import grade
lazy from grader.course.opening import opened
lazy from grader.course.publishing import FETCHED_AS, publish
lazy from grader.running.reach import require_confinement

__all__ = ["NotebookExporter", "configure", "set_up"]

_roots: set[str] = set()


def configure(config: Config, config_file: str) -> None:
    """What a course's nbgrader_config.py calls."""
    course = Course(Path(config_file).resolve().parent)
    set_up(config, course)
    _protect(course)


def set_up(config: Config, course: Course) -> None:
    config.CourseDirectory.root = str(course.root)
    config.CourseDirectory.db_url = database_url(course.gradebook)
    config.CourseDirectory.course_id = ASSIGNMENT
    # The stubs stand above the solutions already, and raise nothing.
    config.ClearSolutions.code_stub = {"python": ""}
    config.ClearSolutions.text_stub = ""
    _roots.add(str(course.root))


@cache  # formgrader reads the configuration again for each request
def _protect(course: Course) -> None:
    """Restore a lost gradebook before nbgrader makes a blank one, and copy it after each mark."""
    try:
        with course.locked():
            for news in restore(course):
                logging.getLogger(__name__).warning("%s", news)
    except Busy:  # the command that is at work has seen to it
        pass
    except UserError as error:
        raise SystemExit(str(error)) from None  # nbgrader would log any other error, and go on
    copy = None

    @event.listens_for(Session, "after_commit")
    def copy_after(session: Session) -> None:
        nonlocal copy
        if session.get_bind().engine.url.database == str(course.gradebook):
            copy = copy_gradebook(course, instead_of=copy)


def _glob(pattern: str) -> list[str]:
    """nbgrader takes the course's own path for a part of the pattern, brackets and all."""
    root = max((root for root in _roots if pattern.startswith(root)), key=len, default="")
    return glob.glob(glob.escape(root) + pattern.removeprefix(root))  # noqa: PTH207


def _take_over(step: type, ours: Callable[[Any, Course, Callable[[], None]], None]) -> None:
    """Have `ours` run in place of a step's `start`, which it is given, on our assignment."""
    own_start = step.start  # type: ignore[attr-defined]

    def start(self: Any) -> None:
        course = Course(Path(self.coursedir.root))
        is_ours = course.exists() and (course.source.exists() or course.submitters())
        if not (is_ours and fnmatchcase(ASSIGNMENT, self.coursedir.assignment_id)):
            own_start(self)
            return
        try:
            ours(self, course, lambda: own_start(self))
        except UserError as error:
            self.log.error("%s", error)
            raise NbGraderException(str(error)) from error

    step.start = start  # type: ignore[attr-defined]


def _autograde(autograde: Autograde, course: Course, _unconfined: Callable[[], None]) -> None:
    require_confinement(course.root)
    folders = autograde.coursedir
    if folders.assignment_id != ASSIGNMENT:
        autograde.log.warning("Grading only %s. Name any other assignment in full.", ASSIGNMENT)
    students = [
        student
        for student in course.submitters()
        if fnmatchcase(student, folders.student_id)
        and student not in folders.student_id_exclude.split(",")
    ]
    if not students:
        raise UserError(f"Nothing was found in {course.submitted(folders.student_id)}")
    with opened(course, autograde.log.warning):
        outcome = grade(course, students, force=autograde.force)
    autograde.log.info("Graded %d, unchanged %d", outcome.graded, outcome.unchanged)
    for student in outcome.record.students:
        if student.fall and State.JUST_FELL in student.state:
            autograde.log.warning(
                "%s: the total went down from %s to %s", student.id, *student.fall
            )
        for note in student.notes:
            if note.needs_a_look and student.id in students:
                autograde.log.warning("%s: %r", student.id, str(note))
    if outcome.failures:
        raise UserError("\n".join(f"{who}: {error}" for who, error in outcome.failures.items()))


def _generate_feedback(step: GenerateFeedback, course: Course, start: Callable[[], None]) -> None:
    """nbgrader's pages are written beside ours. It would delete the folder, or else skip it."""
    own_destination = step.init_destination
    own_assignment = step.init_assignment

    def init_destination(assignment: str, student: str) -> bool:
        if assignment != ASSIGNMENT:
            return bool(own_destination(assignment, student))
        step.notebooks = [path for path in step.notebooks if Path(path).stem != FETCHED_AS]
        pages = [course.feedback(student).with_stem(Path(path).stem) for path in step.notebooks]
        is_wanted = student not in step.coursedir.student_id_exclude.split(",")
        return is_wanted and (step.force or not all(page.exists() for page in pages))

    def init_assignment(assignment: str, student: str) -> None:
        if assignment != ASSIGNMENT:  # it would copy result.json, which has the failing inputs
            own_assignment(assignment, student)

    step.init_destination, step.init_assignment = init_destination, init_assignment
    with opened(course, step.log.warning):
        publish(course)
        try:
            start()
        except BaseException:
            publish(course)  # nbgrader deletes the folder that it failed in
            raise


def _release_feedback(
    step: ExchangeReleaseFeedback, course: Course, start: Callable[[], None]
) -> None:
    with opened(course, step.log.warning):
        publish(course)
    start()


_take_over(Autograde, _autograde)
_take_over(GenerateFeedback, _generate_feedback)
_take_over(ExchangeReleaseFeedback, _release_feedback)
for _module in (api, base, release_feedback, utils):
    _module.glob = SimpleNamespace(glob=_glob)
