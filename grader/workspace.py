"""A student's folder of notebooks, and the instructor's terms that they follow."""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from grader.building import LESSONS, write_notebooks
from grader.building.cells import Form
from grader.edition import Edition
from grader.errors import UserError
from grader.exercises.draws import same_id
from grader.storage import load, save
from lessonlib.i18n import _, current_language

ASSIGNMENT_FILE = "assignment.json"
MAX_TYPED_ID = 100
_HEAD = 2**16  # bytes


@dataclass(frozen=True)
class Assignment:
    """It comes in the instructor's download, and later remembers the student's id."""

    edition: Edition
    personal: bool = False
    format: Literal[1] = 1


def fill_workspace(folder: Path, lang: str | None, student: str | None, form: Form) -> list[Path]:
    """Write the notebooks that the folder lacks."""
    if folder.is_file():
        message = _("{path} is a file. Name the folder of your notebooks, and unpack a zip first.")
        raise UserError(message.format(path=folder))
    own = load(folder / ASSIGNMENT_FILE, Assignment)
    given = own or load(folder.resolve().parent / ASSIGNMENT_FILE, Assignment)
    assignment = given or Assignment(Edition(current_language()))
    edition = assignment.edition
    student = _checked_id(student, edition.student, folder)
    if assignment.personal and student is None:
        message = _("Each student has their own numbers here. Add your id once: --student ID")
        raise UserError(message)
    if form == "solved" and not edition.solutions:
        raise UserError(_("Your instructor has switched the solutions off for this assignment."))
    edition = replace(edition, lang=lang or edition.lang, student=student)
    written = write_notebooks(folder, edition, form)
    if written and (given or student):
        save(folder / ASSIGNMENT_FILE, replace(assignment, edition=edition))
    return written


def notebooks_in(folder: Path) -> list[Path]:
    """The course's notebooks, known by their names or, once renamed, by their first cell."""
    return [path for path in folder.glob("*.ipynb") if path.stem in LESSONS or _is_ours(path)]


def _is_ours(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:
        return b'"logreg":' in file.read(_HEAD)
    return False


def _checked_id(student: str | None, remembered: str | None, folder: Path) -> str | None:
    if student is None:
        return remembered
    student = student.strip()
    if not 0 < len(student) <= MAX_TYPED_ID or not student.isprintable():
        message = _("A student's id is 1 to {limit} visible characters.")
        raise UserError(message.format(limit=MAX_TYPED_ID))
    if student == "ID":
        raise UserError(_("Put your own id in place of ID."))
    if same_id(student) != same_id(remembered) and notebooks_in(folder):
        message = _(
            "The notebooks in {folder} were not made for {student}, and are never overwritten. "
            "Name a new folder to get your own numbers."
        )
        raise UserError(message.format(folder=folder, student=student))
    return student
