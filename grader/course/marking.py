"""One student's result, kept beside their autograded notebooks."""

import hashlib
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import lessonlib
from grader.building import sources
from grader.course.autograded import write_autograded
from grader.course.layout import Course
from grader.course.settings import Settings
from grader.course.submitted import submitted_files
from grader.edition import Edition
from grader.errors import UserError
from grader.intake.submission import read_submission
from grader.judging import GRADING_SEED
from grader.results import Result
from grader.running.runner import Runner
from grader.scoring import score
from grader.storage import load, save


@dataclass(frozen=True)
class Stored:
    files: str  # a digest of those that were graded
    grader: str  # and of all else that the result depends on
    edition: Edition  # that the autograded notebooks show
    result: Result


def stored(course: Course, student: str) -> Stored | None:
    try:
        return load(course.result(student), Stored)
    except UserError:  # as after a power cut; it can be worked out again
        return None


def current(course: Course, student: str) -> Stored | None:
    """What is stored, unless the files have changed since."""
    known = stored(course, student)
    return known if known and known.files == digest_of_files(course, student) else None


def is_marked(course: Course, student: str, settings: Settings) -> bool:
    known = current(course, student)
    return known is not None and known.grader == _digest_of_grader(settings.personal)


def mark(course: Course, student: str, settings: Settings, runner: Runner) -> None:
    """Every exercise is judged, set or not, so that changing the terms needs no second run."""
    digests = digest_of_files(course, student), _digest_of_grader(settings.personal)
    files = submitted_files(course, student)
    submission = read_submission(files, student if settings.personal else None)
    result = score(submission, runner, GRADING_SEED)
    _store(course, student, Stored(*digests, settings.edition, result))


def show_on_terms(course: Course, student: str, known: Stored, edition: Edition) -> None:
    """Rewrite the autograded notebooks, if they show other terms."""
    if known.edition != edition:
        _store(course, student, replace(known, edition=edition))


def _store(course: Course, student: str, record: Stored) -> None:
    write_autograded(course, student, record.result, record.edition)
    save(course.result(student), record)  # last: it vouches for the notebooks


def digest_of_files(course: Course, student: str) -> str:
    digest = hashlib.sha256()
    for file in submitted_files(course, student):
        digest.update(f"{file.path}\0{file.size}\0".encode())
        try:
            digest.update(file.read())
        except UserError:
            continue
    return digest.hexdigest()


@cache
def _digest_of_grader(personal: bool) -> str:
    """After any change to the exercises or the grader, the work is graded again."""
    digest = hashlib.sha256(bytes([personal]))
    packages = [Path(__file__).parents[1], Path(lessonlib.__path__[0]), sources.FOLDER]
    for package in packages:
        for path in sorted(package.rglob("*")):
            if path.suffix in (".py", ".md", ".po"):
                digest.update(path.read_bytes())
    return digest.hexdigest()
