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
    first_dates: dict[str, datetime] = field(default_factory=dict)  # of the copies taken, by digest
    downloaded: datetime | None = None  # the present copy was handed in no later than this
    confirmed: datetime | None = None  # when it was last known to be the newest
    doubted_time: datetime | None = None  # a roster's, which may not be that of the present copy
    passed_over: bool = False  # the last download had an earlier copy
    other_name: str = ""  # to whom the last roster or download gave this id
    listed_time: datetime | None = None  # the latest that a roster gave
    status: Status = ""
    due: datetime | None = None  # the student's own, by the roster
    duplicate_of: str = ""  # the true id of a student whom version 0.1 filed under this one

    def was_newest_at(self, time: datetime) -> bool:
        return self.confirmed is not None and time <= self.confirmed


@dataclass
class Register:
    students: dict[str, Entry] = field(default_factory=dict)
    strays: list[Note] = field(default_factory=list)

    def entry(self, student: str) -> Entry:
        return self.students.setdefault(student, Entry())


def register_of(course: Course) -> Register:
    return load(course.register, Register) or Register()
