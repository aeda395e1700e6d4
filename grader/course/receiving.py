"""Copying what was handed in to submitted/. The originals are only read."""

import shutil
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path

from grader.course.layout import TIMESTAMP, Course, set_aside
from grader.course.register import Register
from grader.errors import UserError
from grader.intake.unpacking import MAX_FILES, MAX_UNPACKED_MB, TOO_MANY_FILES, TOO_MUCH
from grader.lms.files import HandedFile, files_in_folder
from grader.lms.hand_in import Download, HandIn
from grader.lms.roster import RosterEntry
from grader.lms.times import read_timestamp
from grader.results import Note
from grader.storage import write
from lessonlib.i18n import N_

_NOT_COPIED = N_("{file} could not be taken from the download: it is damaged, too large or a link.")
_OUTDATED = N_("The download's copy is older than the one in the course, and was left out.")


def receive(course: Course, download: Download, register: Register) -> None:
    register.strays += [note for note in download.strays if note not in register.strays]
    for hand_in in download.hand_ins:
        entry = register.entry(hand_in.student_id)
        entry.name = hand_in.name or entry.name
        if not hand_in.files:
            continue
        known = submission_time(course, hand_in.student_id)
        if known and hand_in.time and hand_in.time < known:
            note = Note(_OUTDATED, for_student=False)
            entry.notes = [*(other for other in entry.notes if other != note), note]
            continue
        entry.moodle_folder = hand_in.moodle_folder or entry.moodle_folder
        entry.late = hand_in.late
        entry.notes = [*hand_in.notes, *_copy(course, hand_in)]
        _set_time(course, hand_in.student_id, hand_in.time)


def enrol(course: Course, roster: Iterable[RosterEntry], register: Register) -> None:
    known = {student.casefold(): student for student in [*register.students, *course.submitters()]}
    for listed in roster:
        student = known.get(listed.student_id.casefold(), listed.student_id)
        entry = register.entry(student)
        entry.name = listed.name or entry.name
        if course.submitted(student).exists():
            _set_time(course, student, listed.time)


def submitted_files(course: Course, student: str) -> list[HandedFile]:
    return _without_timestamp(files_in_folder(course.submitted(student)))


def submission_time(course: Course, student: str) -> datetime | None:
    path = course.submitted(student) / TIMESTAMP
    return read_timestamp(path.read_text("utf-8", "replace")) if path.is_file() else None


def _set_time(course: Course, student: str, time: datetime | None) -> None:
    if time and time != submission_time(course, student):
        stamp = f"{time.astimezone(UTC):%Y-%m-%d %H:%M:%S.%f} UTC"
        write(course.submitted(student) / TIMESTAMP, stamp)


def _without_timestamp(files: list[HandedFile]) -> list[HandedFile]:
    """That name is the course's: a student must not be able to set their own time."""
    return [file for file in files if file.path.partition("/")[0].lower() != TIMESTAMP]


def _copy(course: Course, hand_in: HandIn) -> list[Note]:
    """Put the files in place in one move, keeping any different ones that were there."""
    contents, notes = _contents(_without_timestamp(hand_in.files))
    student, target = hand_in.student_id, course.submitted(hand_in.student_id)
    if target.exists() and _contents(submitted_files(course, student))[0] == contents:
        return notes
    incoming = course.root / ".incoming"
    shutil.rmtree(incoming, ignore_errors=True)
    incoming.mkdir()
    for path, content in contents.items():
        _write(incoming / path, content)
    course.result(student).unlink(missing_ok=True)
    if target.exists():
        set_aside(target, course.earlier(student))
    target.parent.mkdir(parents=True, exist_ok=True)
    incoming.rename(target)
    return notes


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def _contents(files: list[HandedFile]) -> tuple[dict[str, bytes], list[Note]]:
    if len(files) > MAX_FILES:
        return {}, [Note(TOO_MANY_FILES, {"limit": str(MAX_FILES)}, needs_a_look=True)]
    if sum(file.size for file in files) > MAX_UNPACKED_MB * 2**20:
        return {}, [Note(TOO_MUCH, {"limit": str(MAX_UNPACKED_MB)}, needs_a_look=True)]
    contents, notes = {}, []
    for file in files:
        try:
            contents[file.path] = file.read()
        except UserError:
            notes.append(Note(_NOT_COPIED, {"file": file.path}, needs_a_look=True))
    return contents, notes
