"""A class as the gradebook has it, marks changed by hand included. Every output starts here."""

from dataclasses import dataclass, field

from grader.results import Note, Result


@dataclass(frozen=True)
class Mark:
    points: float
    max_points: float
    by_hand: bool = False
    comment: str = ""


@dataclass(frozen=True)
class StudentRecord:
    id: str
    name: str = ""
    result: Result | None = None  # None: nothing was handed in, which is not a zero
    marks: dict[int, Mark] = field(default_factory=dict)  # by exercise; only those that are set
    words_marks: dict[int, Mark] = field(default_factory=dict)  # "in your own words" cells
    late_penalty: float = 0
    notes: list[Note] = field(default_factory=list)  # the result's and the course's
    moodle_folder: str = ""  # the student's folder in Moodle's download, if they came from one

    @property
    def total(self) -> float | None:
        if self.result is None:
            return None
        marks = [*self.marks.values(), *self.words_marks.values()]
        return max(0.0, sum(mark.points for mark in marks) - self.late_penalty)


@dataclass(frozen=True)
class ClassRecord:
    students: list[StudentRecord]
    exercises: tuple[int, ...]  # those that are set
    max_total: float
    lang: str = "en"  # the instructor's
    strays: list[Note] = field(default_factory=list)  # files that belong to no student
