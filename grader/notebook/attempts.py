"""Which task a call is about: the graded one, or the latest practice draw."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, wraps
from numbers import Integral

from grader.edition import Edition
from grader.errors import UserError
from grader.exercises import EXERCISES
from grader.judging.task import Task
from grader.notebook import drawing, session
from lessonlib.i18n import LANGUAGES, _, language


@dataclass(frozen=True)
class Attempt:
    number: int
    draw: str | None  # the id that the numbers are drawn for
    practice: bool = False

    @cached_property
    def task(self) -> Task:
        return EXERCISES[self.number].task(self.draw)

    def call(self, function: str) -> str:
        """How the student asks for this attempt's check, hint or solution."""
        return f"{function}({self.number}{', practice=True' if self.practice else ''})"

    def renamed(self, text: str) -> str:
        """In practice, ex02_p and try02_p trade places, so that the graded answers are safe."""
        if not self.practice:
            return text
        other = {"ex": "try", "try": "ex"}
        return re.sub(rf"\b(ex|try)(?={self.number:02}_)", lambda found: other[found[1]], text)


def edition() -> Edition:
    if session.current.edition is None:
        raise UserError("\n".join(_not_started(lang) for lang in LANGUAGES))
    return session.current.edition


def exercise_number(number: object) -> int:
    if isinstance(number, Integral) and not isinstance(number, bool) and number in EXERCISES:
        return int(number)
    message = _("Put the number of an exercise, from {first} to {last}, between the brackets.")
    raise UserError(message.format(first=min(EXERCISES), last=max(EXERCISES)))


def find_attempt(number: object, practice: bool) -> Attempt:
    student = edition().student
    number = exercise_number(number)
    if not practice:
        return Attempt(number, student)
    if number not in session.current.draws:
        raise UserError(_("Run practice({number}) first, to get a task.").format(number=number))
    return Attempt(number, session.current.draws[number], practice=True)


def without_traceback[**P](function: Callable[P, None]) -> Callable[P, None]:
    """Show what the student can put right as a message, so that Run All goes on."""

    @wraps(function)
    def polite(*args: P.args, **kwargs: P.kwargs) -> None:
        try:
            function(*args, **kwargs)
        except UserError as error:
            drawing.show_notice(str(error))

    return polite


def _not_started(lang: str) -> str:
    with language(lang):  # the setup cell is also what tells us the language
        return _(
            "The kernel has just started and remembers nothing. Run the first code cell and "
            "your answers again: choose Run → Run All Above Selected Cell."
        )
