"""What the gradebook holds on one student."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta

HISTORY = "logreg_history"  # the one table that we add to nbgrader's


@dataclass(frozen=True)
class Grade:
    auto: float | None
    manual: float | None
    extra: float | None
    waits: bool  # nbgrader's needs_manual_grade
    notebook: str  # the id of the submitted notebook that holds it


@dataclass(frozen=True)
class ByHand:
    """All that the instructor has entered for one answer."""

    points: float | None = None
    extra: float | None = None
    comment: str = ""

    def __bool__(self) -> bool:
        return self.points is not None or bool(self.extra or self.comment)


@dataclass
class Row:
    """One student's submission. Grades and comments are by the cell's grade_id."""

    id: str
    time: datetime | None
    extension: timedelta
    grades: dict[str, Grade] = field(default_factory=dict)
    comments: dict[str, str] = field(default_factory=dict)
    penalties: dict[str, float] = field(default_factory=dict)  # by submitted notebook

    def by_hand(self, cell: str) -> ByHand:
        # Formgrader has the comment on the answer cell, and the mark on its check cell.
        grade, comment = self.grades[cell], self.comments.get(cell.removesuffix("_check"), "")
        return ByHand(grade.manual, grade.extra, comment)
