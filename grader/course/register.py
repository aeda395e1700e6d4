"""What the downloads and the roster say about the students."""

from dataclasses import dataclass, field

from grader.course.layout import Course
from grader.results import Note
from grader.storage import load


@dataclass
class Entry:
    name: str = ""
    moodle_folder: str = ""
    late: bool = False  # by the LMS's word
    notes: list[Note] = field(default_factory=list)

    def add(self, note: Note) -> None:
        if note not in self.notes:
            self.notes.append(note)


@dataclass
class Register:
    students: dict[str, Entry] = field(default_factory=dict)
    strays: list[Note] = field(default_factory=list)

    def entry(self, student: str) -> Entry:
        return self.students.setdefault(student, Entry())


def register_of(course: Course) -> Register:
    return load(course.register, Register) or Register()
