"""A student's folder under submitted/: their files, and the time of handing in."""

import hashlib
import shutil
from datetime import UTC, datetime
from pathlib import Path

from grader.course.layout import Course, set_aside
from grader.intake.unpacking import MAX_FILES, MAX_UNPACKED_MB, TOO_MANY_FILES, TOO_MUCH
from grader.lms.files import HandedFile, NotRead, files_in_folder
from grader.lms.times import read_timestamp
from grader.results import Note
from grader.storage import write

TIMESTAMP = "timestamp.txt"

Contents = dict[str, bytes]


def submitted_files(course: Course, student: str) -> list[HandedFile]:
    return _without_timestamp(files_in_folder(course.submitted(student)))


def time_of(folder: Path) -> datetime | None:
    path = folder / TIMESTAMP
    return read_timestamp(path.read_text("utf-8", "replace")) if path.is_file() else None


def set_time(folder: Path, time: datetime | None) -> None:
    if time and time != time_of(folder):
        write(folder / TIMESTAMP, f"{time.astimezone(UTC):%Y-%m-%d %H:%M:%S.%f} UTC")


def has_old_time(course: Course, student: str) -> bool:
    """Whether new files bear the time of those that they replaced, for want of their own."""
    present = course.submitted(student)
    time = time_of(present)
    first = next((copy for copy in course.replaced(student) if time_of(copy) == time), None)
    return time is not None and first is not None and contents_of(first) != contents_of(present)


def digest_of(contents: Contents) -> str:
    digest = hashlib.sha256()
    for path, content in sorted(contents.items()):
        digest.update(f"{path}\0{len(content)}\0".encode())
        digest.update(content)
    return digest.hexdigest()


def contents_of(folder: Path) -> Contents | None:
    return read_all(files_in_folder(folder))[0] if folder.exists() else None


def read_all(files: list[HandedFile]) -> tuple[Contents, list[Note]]:
    """What can be read within the limits, and a note on all else."""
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
            notes.append(error.about(file.path))
    return contents, notes


def put_in_place(course: Course, student: str, contents: Contents) -> None:
    """In one move, keeping the files that were there."""
    target, incoming = course.submitted(student), course.root / ".incoming"
    shutil.rmtree(incoming, ignore_errors=True)
    incoming.mkdir()
    for path, content in contents.items():
        (incoming / path).parent.mkdir(parents=True, exist_ok=True)
        (incoming / path).write_bytes(content)
    if target.exists():
        set_aside(target, course.earlier(student))
    target.parent.mkdir(parents=True, exist_ok=True)
    incoming.rename(target)


def _without_timestamp(files: list[HandedFile]) -> list[HandedFile]:
    """That name is the course's: a student must not be able to set their own time."""
    return [file for file in files if file.path.partition("/")[0].lower() != TIMESTAMP]
