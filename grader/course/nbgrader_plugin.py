"""What a course's nbgrader_config.py loads.

nbgrader parses and picks a student's notebooks before any preprocessor or hook sees them, so a
renamed, zipped or truncated file could never reach our intake that way. We take over
`Autograde.start` instead, for our assignment alone.
"""

from fnmatch import fnmatchcase
from pathlib import Path

from nbgrader.converters import Autograde, NbGraderException
from traitlets.config import Config

from grader.course.gradebook import database_url
from grader.course.layout import ASSIGNMENT, Course
from grader.errors import UserError

_nbgraders_own_start = Autograde.start


def configure(config: Config, config_file: str) -> None:
    course = Course(Path(config_file).resolve().parent)
    config.CourseDirectory.root = str(course.root)
    config.CourseDirectory.db_url = database_url(course.gradebook)
    config.CourseDirectory.course_id = ASSIGNMENT
    # The stubs stand above the solutions already, and raise nothing.
    config.ClearSolutions.code_stub = {"python": ""}
    config.ClearSolutions.text_stub = ""
    Autograde.start = _start


def _start(autograde: Autograde) -> None:
    folders = autograde.coursedir
    course = Course(Path(folders.root))
    if not (course.settings.exists() and fnmatchcase(ASSIGNMENT, folders.assignment_id)):
        _nbgraders_own_start(autograde)
        return
    try:
        _autograde(autograde, course)
    except UserError as error:
        autograde.log.error("%s", error)
        raise NbGraderException(str(error)) from error


def _autograde(autograde: Autograde, course: Course) -> None:
    from grader.course.grading import grade
    from grader.running.reach import require_confinement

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
    with course.locked():
        outcome = grade(course, students, force=autograde.force)
    autograde.log.info("Graded %d, unchanged %d", outcome.graded, outcome.unchanged)
    if outcome.failures:
        raise UserError("\n".join(f"{who}: {error}" for who, error in outcome.failures.items()))
