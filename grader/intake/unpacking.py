"""Finding the notebooks among a student's files, whatever they are called or packed in."""

import io
import re
from dataclasses import dataclass, field
from zipfile import ZipFile

from grader.errors import UserError
from grader.lms.files import DAMAGED, OTHER_ARCHIVES, ZIP_ERRORS, HandedFile, NotRead, files_in_zip
from grader.results import Note
from lessonlib.i18n import N_

MAX_FILES = 10_000
MAX_UNPACKED_MB = 500
MAX_NOTEBOOK_MB = 50
MAX_NOTEBOOKS = 100
MAX_ZIP_DEPTH = 3

UNREADABLE = N_("{file} is empty, cut short or damaged, and was not graded.")
_TOO_BIG = N_("{file} is larger than the limit of {limit} MB, and was not graded.")
_TOO_DEEP = N_("{file} is a zip inside {limit} others, which is the limit, and was not opened.")
_OTHER_ARCHIVE = N_("{file} was not opened. Only zip archives are.")
TOO_MANY_FILES = N_("Not graded: the submission has more files than the limit of {limit}.")
_TOO_MANY_NOTEBOOKS = N_("Not graded: the submission has more notebooks than the limit of {limit}.")
TOO_MUCH = N_("Not graded: the submission unpacks to more than the limit of {limit} MB.")

# A browser or a mail program may have changed the extension.
_MAYBE_NOTEBOOK = re.compile(r".*\.ipynb.*|.*\.(json|txt)|[^.]*", re.IGNORECASE)
_LOOKS_LIKE_NOTEBOOK = re.compile(rb'\W*"(cells|metadata|nbformat|nbformat_minor)"')


@dataclass
class Unpacked:
    files: dict[str, HandedFile] = field(default_factory=dict)  # by path, zips counting as folders
    notebooks: list[str] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)


class _Refusal(Exception):
    def __init__(self, message: str, limit: int) -> None:
        self.note = Note(message, {"limit": str(limit)}, needs_a_look=True)


def unpack(files: list[HandedFile]) -> Unpacked:
    unpacker = _Unpacker()
    try:
        unpacker.add(files, "", 0)
    except _Refusal as refusal:
        return Unpacked(notes=[refusal.note])
    return unpacker.found


class _Unpacker:
    def __init__(self) -> None:
        self.found = Unpacked()
        self._files = self._bytes = 0

    def add(self, files: list[HandedFile], prefix: str, depth: int) -> None:
        self._count(len(files))
        for file in files:
            path = prefix + file.path
            try:
                self._add_one(file, path, depth)
            except NotRead as error:
                self.found.notes.append(error.about(path))
            except (UserError, *ZIP_ERRORS):
                self._note(DAMAGED, path)
            if len(self.found.notebooks) > MAX_NOTEBOOKS:
                raise _Refusal(_TOO_MANY_NOTEBOOKS, MAX_NOTEBOOKS)

    def _add_one(self, file: HandedFile, path: str, depth: int) -> None:
        name = path.rpartition("/")[2].lower()
        fits = file.size <= MAX_NOTEBOOK_MB * 2**20
        if name.endswith(".zip"):
            self._add_zip(file, path, depth)
        elif name.endswith(".ipynb") and not fits:
            self._note(_TOO_BIG, path, MAX_NOTEBOOK_MB)
        elif name.endswith(OTHER_ARCHIVES):
            self._note(_OTHER_ARCHIVE, path)
        elif name.endswith(".ipynb") or (fits and not file.is_link):
            self.found.files[path] = file
            if name.endswith(".ipynb"):
                self._count_bytes(file)
                self.found.notebooks.append(path)
            elif _MAYBE_NOTEBOOK.fullmatch(name) and _LOOKS_LIKE_NOTEBOOK.match(self._read(file)):
                self.found.notebooks.append(path)

    def _add_zip(self, file: HandedFile, path: str, depth: int) -> None:
        if depth == MAX_ZIP_DEPTH:
            self._note(_TOO_DEEP, path, MAX_ZIP_DEPTH)
            return
        data = self._read(file)
        # Counted before zipfile builds an object for each entry.
        if data.count(b"PK\x01\x02") > 2 * MAX_FILES:
            raise _Refusal(TOO_MANY_FILES, MAX_FILES)
        self.add(files_in_zip(ZipFile(io.BytesIO(data))), f"{path}/", depth + 1)

    def _count(self, files: int) -> None:
        self._files += files
        if self._files > MAX_FILES:
            raise _Refusal(TOO_MANY_FILES, MAX_FILES)

    def _read(self, file: HandedFile) -> bytes:
        self._count_bytes(file)
        return file.read()

    def _count_bytes(self, file: HandedFile) -> None:
        self._bytes += file.size
        if self._bytes > MAX_UNPACKED_MB * 2**20:
            raise _Refusal(TOO_MUCH, MAX_UNPACKED_MB)

    def _note(self, message: str, path: str, limit: int = 0) -> None:
        note = Note(message, {"file": path, "limit": str(limit)}, needs_a_look=True)
        self.found.notes.append(note)
