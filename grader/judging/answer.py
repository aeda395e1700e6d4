"""What every kind of answer has in common."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

from grader.judging.plain import Json, flatten
from grader.judging.slips import SLIPS
from grader.judging.verdict import Verdict
from lessonlib.i18n import _


@dataclass(frozen=True)
class Mistake:
    id: str
    value: Any  # what this mistake gives, in the answer's own form; None if it can't happen here
    message: str  # marked with N_; the same for every draw, as the class report counts by id


class Answer(ABC):
    """One thing to hand in. `read` runs beside the student's code; `judge` trusts nothing."""

    in_quotes = False  # whether it is typed as text

    def __init__(self, reference: Any, *mistakes: Mistake) -> None:
        self.reference = reference
        self.mistakes = [mistake for mistake in mistakes if mistake.value is not None]
        self.diagnoses = {mistake.id: mistake.message for mistake in mistakes}

    def read(self, value: Any, seed: int) -> Json:
        """The student's value as plain data."""
        return flatten(value)

    @abstractmethod
    def judge(self, data: Json, seed: int) -> Verdict:
        """The verdict on what `read` gave, or on any other JSON value. May raise Unreadable."""

    def explain(self, mistake_id: str) -> str:
        """The diagnosis of a mistake or a slip, in the current language."""
        if mistake_id in SLIPS:
            return _(SLIPS[mistake_id][1])
        return _(self.diagnoses[mistake_id])

    def diagnose(self, mistake_id: str) -> Verdict:
        return Verdict("wrong", self.explain(mistake_id), mistake_id)

    def is_fair(self) -> bool:
        """Whether the answer and its mistakes can all be told apart, also when rounded."""
        return True

    def key(self) -> Any:
        """The right answer as a worked solution shows it."""
        return self.reference
