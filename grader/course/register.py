"""What the downloads and the roster say about the students."""

from dataclasses import dataclass, field
from datetime import datetime

from grader.course.layout import Course
from grader.lms.roster import Status
from grader.results import Note
from grader.storage import load


@dataclass
class Entry:
    name: str = ""
    moodle_folder: str = ""
    late: bool = False  # by the LMS's word
    notes: list[Note] = field(default_factory=list)  # on reading the download
    files: str = ""  # the digest of the present copy, as it was downloaded
    seen: list[str] = field(default_factory=list)  # those of every copy that a download had
    downloaded: datetime | None = None  # when the present copy was last known to be the newest
    passed_over: bool = False  # the last download had an earlier copy
    other_name: str = ""  # to whom the last roster or download gave this id
    listed_time: datetime | None = None  # the latest that a roster gave
    status: Status = ""
    due: datetime | None = None  # the student's own, by the roster


@dataclass
class Register:
    students: dict[str, Entry] = field(default_factory=dict)
    strays: list[Note] = field(default_factory=list)

    def entry(self, student: str) -> Entry:
        return self.students.setdefault(student, Entry())


def register_of(course: Course) -> Register:
    return load(course.register, Register) or Register()
