"""What the gradebook holds on one student."""

from dataclasses import dataclass, field
from datetime import datetime


@dataclass(frozen=True)
class Grade:
    auto: float | None
    manual: float | None
    extra: float | None
    notebook: str  # the id of the submitted notebook that holds it


@dataclass
class Row:
    """One student's submission. Grades and comments are by the cell's grade_id."""

    id: str
    time: datetime | None
    seconds_late: float  # past the due date and any extension; not above 0 if on time
    grades: dict[str, Grade] = field(default_factory=dict)
    comments: dict[str, str] = field(default_factory=dict)
    penalties: dict[str, float] = field(default_factory=dict)  # by submitted notebook
