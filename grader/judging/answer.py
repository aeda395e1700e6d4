"""What every kind of answer has in common."""

from abc import ABC, abstractmethod
from dataclasses import KW_ONLY, dataclass
from typing import Any

from grader.judging.plain import Json, flatten
from grader.judging.slips import SLIPS
from grader.judging.verdict import Verdict
from lessonlib.i18n import _

JOINER = "+"  # between the ids of mistakes that were made together


@dataclass(frozen=True)
class Mistake:
    id: str
    value: Any  # what this mistake gives, in the answer's own form; None if it can't happen here
    message: str  # marked with N_; the same for every draw, as the class report counts by id
    _: KW_ONLY
    is_factor: bool = False  # it multiplies the result, whatever else went wrong
    optional: bool = False  # a draw on which it looks like another value is kept all the same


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
        """The diagnosis of a slip, a mistake or several, in the current language."""
        return " ".join(
            _(SLIPS[part][1] if part in SLIPS else self.diagnoses[part])
            for part in mistake_id.split(JOINER)
        )

    def diagnose(self, mistake_id: str) -> Verdict:
        return Verdict("wrong", self.explain(mistake_id), mistake_id)

    def values_to_tell_apart(self) -> list[Any]:
        return [self.reference, *(m.value for m in self.mistakes if not m.optional)]

    def is_fair(self) -> bool:
        """Whether the answer and its mistakes can all be told apart, also when rounded."""
        return True

    def key(self) -> Any:
        """The right answer as a worked solution shows it."""
        return self.reference
