"""Where things lie in a course folder."""

import itertools
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from grader.errors import UserError
from lessonlib.i18n import _

ASSIGNMENT = "logreg"


class Busy(UserError):
    """Another command holds the course's lock."""


@dataclass(frozen=True)
class Course:
    root: Path

    @property
    def settings(self) -> Path:
        return self.root / "course.json"

    @property
    def register(self) -> Path:
        return self.root / "students.json"

    @property
    def config(self) -> Path:
        return self.root / "nbgrader_config.py"

    @property
    def guard(self) -> Path:
        return self.root / "nbgrader_config.json"

    @property
    def backups(self) -> Path:
        return self.root / "backups"

    @property
    def gradebook(self) -> Path:
        return self.root / "gradebook.db"

    @property
    def source(self) -> Path:
        return self.root / "source" / ASSIGNMENT

    @property
    def download(self) -> Path:
        return self.root / f"{ASSIGNMENT}.zip"

    @property
    def grades(self) -> Path:
        return self.root / "grades.csv"

    @property
    def grades_for_excel(self) -> Path:
        return self.root / "grades-excel.csv"

    @property
    def report(self) -> Path:
        return self.root / "report.html"

    @property
    def feedback_zip(self) -> Path:
        return self.root / "feedback.zip"

    def exists(self) -> bool:
        """A course that has lost its course.json is still a course."""
        is_released = self.source.is_dir() and self.download.exists()
        return self.settings.exists() or is_released or any(self.backups.glob("course-*Z.json"))

    def submitted(self, student: str) -> Path:
        return self.root / "submitted" / student / ASSIGNMENT

    def autograded(self, student: str) -> Path:
        return self.root / "autograded" / student / ASSIGNMENT

    def result(self, student: str) -> Path:
        return self.autograded(student) / "result.json"

    def feedback(self, student: str) -> Path:
        return self.root / "feedback" / student / ASSIGNMENT / "index.html"

    def earlier(self, student: str) -> Path:
        return self.root / "earlier" / student

    def replaced(self, student: str) -> list[Path]:
        """The earliest first."""
        copies = self.earlier(student).glob("*/")
        return sorted(copies, key=lambda copy: (len(copy.name), copy.name))

    def own_files(self) -> list[Path]:
        kept = [self.settings, self.register, self.config, self.guard, self.gradebook, self.source]
        made = [self.download, self.grades, self.grades_for_excel, self.report, self.feedback_zip]
        return kept + made

    def submitters(self) -> list[str]:
        return sorted(path.parent.name for path in self.root.glob(f"submitted/*/{ASSIGNMENT}/"))

    @contextmanager
    def locked(self) -> Iterator[None]:
        """The system frees the lock when the process ends, however it ends."""
        lock = FileLock(self.root / ".lock")
        try:
            lock.acquire(blocking=False)
        except Timeout:
            message = _("Another run is working on {course}. Wait for it to finish.")
            raise Busy(message.format(course=self.root)) from None
        try:
            yield
        finally:
            lock.release()


def set_aside(folder: Path, shelf: Path) -> None:
    """Move a folder that is about to be replaced to shelf/1, shelf/2, and so on."""
    shelf.mkdir(parents=True, exist_ok=True)
    places = (shelf / str(number) for number in itertools.count(1))
    folder.rename(next(place for place in places if not place.exists()))
