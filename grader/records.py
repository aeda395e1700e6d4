"""A class as the gradebook has it, marks changed by hand included. Every output starts here."""

from dataclasses import dataclass, field
from enum import Flag, auto

from grader.results import Note, Result
from grader.text import points


class State(Flag):
    """What the commands and the reports must point out about a student."""

    NONE = 0
    NOT_GRADED = auto()  # there is work, and no result for it yet
    WORK_MISSING = auto()  # work is known of that the course does not have
    DRAFT = auto()
    TIME_UNKNOWN = auto()  # though there is a due date
    WORDS_WAITING = auto()
    MARK_AGAIN = auto()  # an answer that was marked by hand has changed
    JUST_FELL = auto()  # the total went down in this command


@dataclass(frozen=True)
class Mark:
    points: float
    max_points: float
    by_hand: bool = False
    comment: str = ""
    waits: bool = False  # for the instructor to mark it


@dataclass(frozen=True)
class Total:
    points: float
    most: float

    def is_below(self, other: Total) -> bool:
        """The share counts too, because a grade sheet gets that."""
        return self.points < other.points or self.points * other.most < other.points * self.most

    def __str__(self) -> str:
        return f"{points(self.points)} / {points(self.most)}"


@dataclass(frozen=True)
class StudentRecord:
    id: str
    name: str = ""
    result: Result | None = None  # None: there is no grade, which is not a zero
    marks: dict[int, Mark] = field(default_factory=dict)  # by exercise; only those that are set
    words_marks: dict[int, Mark] = field(default_factory=dict)  # "in your own words" cells
    late_penalty: float = 0
    notes: list[Note] = field(default_factory=list)  # the result's and the course's
    moodle_folder: str = ""  # the student's folder in Moodle's download, if they came from one
    state: State = State.NONE
    fall: tuple[Total, Total] | None = None  # the last change of the total, if it went down

    @property
    def total(self) -> float | None:
        if self.result is None:
            return None
        marks = [*self.marks.values(), *self.words_marks.values()]
        return max(0.0, sum(mark.points for mark in marks) - self.late_penalty)

    @property
    def handed_in_nothing(self) -> bool:
        return self.result is None and not self.state & (State.NOT_GRADED | State.WORK_MISSING)

    def whole_mark(self, number: int) -> Mark:
        """An exercise's mark together with that of its words."""
        mark, words = self.marks[number], self.words_marks.get(number, Mark(0, 0))
        waits = mark.waits or words.waits
        return Mark(mark.points + words.points, mark.max_points + words.max_points, waits=waits)


@dataclass(frozen=True)
class ClassRecord:
    students: list[StudentRecord]
    exercises: tuple[int, ...]  # those that are set
    max_total: float
    lang: str = "en"  # the instructor's
    strays: list[Note] = field(default_factory=list)  # files that belong to no student

    def those(self, state: State) -> list[StudentRecord]:
        return [student for student in self.students if state in student.state]
