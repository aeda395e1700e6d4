"""One student's result, kept beside their autograded notebooks."""

import hashlib
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import lessonlib
import solutions
from grader.course.autograded import write_autograded
from grader.course.layout import Course
from grader.course.receiving import submitted_files
from grader.course.settings import Settings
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
    fingerprint: str  # of all that the result depends on
    edition: Edition  # that the autograded notebooks show
    result: Result


def stored(course: Course, student: str) -> Stored | None:
    try:
        return load(course.result(student), Stored)
    except UserError:  # as after a power cut; it can be worked out again
        return None


def is_marked(course: Course, student: str, settings: Settings) -> bool:
    known = stored(course, student)
    return known is not None and known.fingerprint == _fingerprint(course, student, settings)


def mark(course: Course, student: str, settings: Settings, runner: Runner) -> Result:
    """Every exercise is judged, set or not, so that changing the terms needs no second run."""
    fingerprint = _fingerprint(course, student, settings)
    files = submitted_files(course, student)
    submission = read_submission(files, student if settings.personal else None)
    result = score(submission, runner, GRADING_SEED)
    _store(course, student, Stored(fingerprint, settings.edition, result))
    return result


def result_of(course: Course, student: str, settings: Settings) -> Result | None:
    """The stored result, with the autograded notebooks brought up to the course's terms."""
    known = stored(course, student)
    if known and known.edition != settings.edition:
        _store(course, student, replace(known, edition=settings.edition))
    return known.result if known else None


def _store(course: Course, student: str, record: Stored) -> None:
    write_autograded(course, student, record.result, record.edition)
    save(course.result(student), record)  # last: it vouches for the notebooks


def _fingerprint(course: Course, student: str, settings: Settings) -> str:
    digest = hashlib.sha256(_grader_version() + bytes([settings.personal]))
    for file in submitted_files(course, student):
        digest.update(f"{file.path}\0{file.size}\0".encode())
        try:
            digest.update(file.read())
        except UserError:
            continue
    return digest.hexdigest()


@cache
def _grader_version() -> bytes:
    """After any change to the exercises or the grader, the work is graded again."""
    digest = hashlib.sha256()
    packages = [Path(__file__).parents[1], *(Path(p.__path__[0]) for p in (lessonlib, solutions))]
    for package in packages:
        for path in sorted(package.rglob("*")):
            if path.suffix in (".py", ".md", ".po"):
                digest.update(path.read_bytes())
    return digest.digest()
