"""What a student's marks were given for, and what they were before.

A mark by hand belongs to the answer that it was given for. When that answer changes the mark is
set aside, and it returns if the answer does.
"""

import hashlib
from dataclasses import dataclass, field

from grader.course.gradebook.rows import ByHand, Row
from grader.course.marking import Stored
from grader.course.marks import exercise_of
from grader.edition import Edition
from grader.exercises import EXERCISES
from grader.records import Total


@dataclass(frozen=True)
class Answer:
    """Digests of what formgrader shows for one cell, and of where that came from."""

    files: str
    grader: str = ""
    text: str = ""
    values: str = ""

    def is_same(self, other: Answer) -> bool:
        # Another version of the grader may read the same files, or print a value, differently.
        same_values = self.values == other.values or self.grader != other.grader
        return self.files == other.files or (self.text == other.text and same_values)


@dataclass
class SetAside:
    cell: str
    answer: Answer
    mark: ByHand
    waits: bool = True  # until the instructor marks, or comments on, the new answer


@dataclass
class History:
    edition: Edition  # the terms of the last total
    late_share: float
    files: str  # whose answers the marks in the gradebook are for
    grader: str = ""
    answers: dict[str, tuple[str, str]] = field(default_factory=dict)  # text and values, by cell
    set_aside: list[SetAside] = field(default_factory=list)
    best: dict[int, float] = field(default_factory=dict)  # automatic points, by exercise
    fall: tuple[Total, Total] | None = None  # the last change of the total, if it went down

    def waiting(self) -> dict[str, ByHand]:
        """The cells to be marked again, with what they had."""
        return {kept.cell: kept.mark for kept in self.set_aside if kept.waits}

    def follow(self, stored: Stored, row: Row) -> dict[str, ByHand]:
        """Move on to a result. Returns the marks by hand that the gradebook must change to."""
        for kept in self.set_aside:
            kept.waits = kept.waits and not row.by_hand(kept.cell)
        if (stored.files, stored.grader) == (self.files, self.grader):
            return {}
        answers = {cell: _digests(stored, cell) for cell in row.grades}
        changes = {}
        for cell, digests in answers.items():
            old = Answer(self.files, self.grader, *self.answers.get(cell, ()))
            new = Answer(stored.files, stored.grader, *digests)
            if not new.is_same(old):
                mark = self._exchange(cell, old, new, row.by_hand(cell))
                if mark or row.by_hand(cell):
                    changes[cell] = mark
        for number, answer in stored.result.exercises.items():
            points = answer.share * EXERCISES[number].points
            self.best[number] = max(points, self.best.get(number, 0))
        self.files, self.grader, self.answers = stored.files, stored.grader, answers
        return changes

    def _exchange(self, cell: str, old: Answer, new: Answer, mark: ByHand) -> ByHand:
        """Set the old answer's mark aside, and give the one that the new answer once had."""
        if mark:
            self.set_aside.append(SetAside(cell, old, mark))
        own = [kept for kept in self.set_aside if kept.cell == cell]
        earlier = next((kept for kept in reversed(own) if kept.answer.is_same(new)), None)
        if earlier is None:
            return ByHand()
        for kept in own:
            kept.waits = False
        self.set_aside.remove(earlier)
        return earlier.mark

    def note_total(self, before: Total, after: Total) -> bool:
        """Whether it has gone down, in points or as a share of the maximum."""
        fell = after.is_below(before)
        if fell:
            self.fall = before, after
        elif self.fall and self.fall[1] != after:
            self.fall = None
        return fell


def _digests(stored: Stored, cell: str) -> tuple[str, str]:
    answer = stored.result.exercises[exercise_of(cell)]
    if cell.endswith("_words"):
        return _digest(" ".join(answer.words.split())), ""
    lines = [line.rstrip() for line in answer.code.splitlines() if line.strip()]
    values = [(verdict.status, verdict.given) for verdict in answer.verdicts.values()]
    return _digest(lines), _digest(values)


def _digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:12]
