"""A download, sorted by student."""

from dataclasses import dataclass, field
from datetime import datetime

from grader.lms.files import LINK, OTHER_ARCHIVES, HandedFile
from grader.results import Note
from lessonlib.i18n import N_


@dataclass(frozen=True)
class HandIn:
    student_id: str
    name: str = ""
    files: list[HandedFile] = field(default_factory=list)  # none: an empty folder
    time: datetime | None = None  # aware; only where the download itself tells
    late: bool = False  # Canvas tells this and no time
    moodle_folder: str = ""
    notes: list[Note] = field(default_factory=list)
    source: str = ""  # where in the download it was found


@dataclass(frozen=True)
class Download:
    hand_ins: list[HandIn]
    strays: list[Note]  # files given to no student
    from_lms: bool = False
    notes: list[str] = field(default_factory=list)  # what had to be assumed, for the instructor


def stray(file: HandedFile) -> Note:
    message = LINK if file.is_link else N_("{file}: its name does not tell whose it is.")
    return Note(message, {"file": file.path}, needs_a_look=True, for_student=False)


def is_work(file: HandedFile) -> bool:
    return file.path.lower().endswith((".ipynb", ".zip", *OTHER_ARCHIVES))
