"""What the instructor has decided. The due date is nbgrader's, and lies in the gradebook."""

from dataclasses import dataclass
from typing import Literal

from grader.course.layout import Course
from grader.edition import Edition
from grader.errors import UserError
from grader.storage import load
from lessonlib.i18n import _


@dataclass(frozen=True)
class Settings:
    lang: str = "en"
    exercises: tuple[int, ...] | None = None
    words_points: float = 0
    late_percent: float = 0  # of the points earned, for each day begun
    personal: bool = False
    show_solutions: bool = False  # in the feedback, with the inputs on which functions failed
    format: Literal[1] = 1

    @property
    def edition(self) -> Edition:
        return Edition(self.lang, None, self.exercises, False, self.words_points)


def settings_of(course: Course) -> Settings:
    settings = load(course.settings, Settings) if course.root.is_dir() else None
    if settings is None:
        raise not_a_course(course)
    return settings


def not_a_course(course: Course) -> UserError:
    message = _("{course} is not a course. `logreg release` or `logreg grade` makes one.")
    return UserError(message.format(course=course.root))
