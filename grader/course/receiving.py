"""Copying what was handed in to submitted/. The originals are only read."""

import shutil
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path

from grader.course.layout import TIMESTAMP, Course, set_aside
from grader.course.register import Register
from grader.exercises.draws import same_id
from grader.intake.unpacking import MAX_FILES, MAX_UNPACKED_MB, TOO_MANY_FILES, TOO_MUCH
from grader.lms.files import HandedFile, NotRead, files_in_folder
from grader.lms.hand_in import Download
from grader.lms.roster import RosterEntry
from grader.lms.times import read_timestamp
from grader.results import Note
from grader.storage import write
from lessonlib.i18n import N_

_OUTDATED = N_(
    "The download has an earlier copy than the course, and was passed over. "
    "To grade it all the same, use --force."
)
Contents = dict[str, bytes]


def receive(course: Course, download: Download, register: Register, *, force: bool) -> None:
    register.strays += [note for note in download.strays if note not in register.strays]
    known = _by_folded_id(course, register)
    for hand_in in download.hand_ins:
        student = known.get(same_id(hand_in.student_id), hand_in.student_id)
        entry = register.entry(student)
        entry.name = hand_in.name or entry.name
        if not hand_in.files:
            continue
        contents, notes = _contents(hand_in.files)
        is_new = not _holds(course.submitted(student), contents)
        if hand_in.time and (time := submission_time(course, student)):
            is_outdated = hand_in.time < time
        else:  # Moodle and Canvas tell no time, but an old download repeats what was replaced
            earlier = course.earlier(student).glob("*/") if download.from_lms and is_new else []
            is_outdated = any(_holds(copy, contents) for copy in earlier)
        if is_outdated and not force:
            note = Note(_OUTDATED, needs_a_look=True, for_student=False)
            entry.notes = [*(other for other in entry.notes if other != note), note]
            continue
        entry.moodle_folder = hand_in.moodle_folder or entry.moodle_folder
        entry.late, entry.notes = hand_in.late, [*hand_in.notes, *notes]
        if is_new:
            _put_in_place(course, student, contents)
        _set_time(course, student, hand_in.time)


def enrol(course: Course, roster: Iterable[RosterEntry], register: Register) -> None:
    known = _by_folded_id(course, register)
    for listed in roster:
        student = known.get(same_id(listed.student_id), listed.student_id)
        entry = register.entry(student)
        entry.name = listed.name or entry.name
        if course.submitted(student).exists():
            _set_time(course, student, listed.time)


def _by_folded_id(course: Course, register: Register) -> dict[str, str]:
    """An id typed in another letter case is the same student's."""
    return {same_id(student): student for student in [*register.students, *course.submitters()]}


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


def _holds(folder: Path, contents: Contents) -> bool:
    return folder.exists() and _contents(files_in_folder(folder))[0] == contents


def _put_in_place(course: Course, student: str, contents: Contents) -> None:
    """In one move, keeping the files that were there."""
    target = course.submitted(student)
    incoming = course.root / ".incoming"
    shutil.rmtree(incoming, ignore_errors=True)
    incoming.mkdir()
    for path, content in contents.items():
        _write(incoming / path, content)
    if target.exists():
        set_aside(target, course.earlier(student))
    target.parent.mkdir(parents=True, exist_ok=True)
    incoming.rename(target)


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def _contents(files: list[HandedFile]) -> tuple[Contents, list[Note]]:
    files = _without_timestamp(files)
    if len(files) > MAX_FILES:
        return {}, [Note(TOO_MANY_FILES, {"limit": str(MAX_FILES)}, needs_a_look=True)]
    if sum(file.size for file in files) > MAX_UNPACKED_MB * 2**20:
        return {}, [Note(TOO_MUCH, {"limit": str(MAX_UNPACKED_MB)}, needs_a_look=True)]
    contents, notes = {}, []
    for file in files:
        try:
            contents[file.path] = file.read()
        except NotRead as error:
            notes.append(NotRead(error.note.message, file.path).note)
    return contents, notes
