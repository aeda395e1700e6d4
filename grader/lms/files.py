"""The files in a folder or a zip, under safe names, read only when they are wanted."""

import os
import re
import stat
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from grader.errors import UserError
from grader.lms.names import safe_path, zip_names
from grader.results import Note
from lessonlib.i18n import N_, _

MAX_ENTRIES = 200_000
MAX_FILE_MB = 200
OTHER_ARCHIVES = (".rar", ".7z", ".tar", ".tar.gz", ".tgz")  # handed in, but never opened

# What opening or reading a damaged zip can raise.
ZIP_ERRORS = (BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError, OverflowError)

_DEBRIS = re.compile(
    r"\.[\w~].*|~\$.*|__MACOSX|__pycache__|site-packages|node_modules|Thumbs\.db|desktop\.ini",
    re.IGNORECASE,
)
LINK = N_("{file} is a link or a device, not a file, and was left alone.")
_TOO_BIG = N_("{file} is larger than the limit of {limit} MB.")
_LOCKED = N_("{file} is protected by a password.")
_PACKING = N_("{file} is packed by an unusual method. Make the zip again with the usual settings.")
DAMAGED = N_("{file} is damaged or cannot be opened.")


class NotRead(UserError):
    def __init__(self, reason: str, file: str) -> None:
        self._reason = reason
        super().__init__(str(self.about(file)))

    def about(self, file: str) -> Note:
        """The same complaint, of the file under the name by which the reader knows it."""
        return Note(self._reason, {"file": file, "limit": str(MAX_FILE_MB)}, needs_a_look=True)


@dataclass(frozen=True)
class HandedFile:
    path: str  # relative, with "/", and safe to create on any system
    size: int
    read: Callable[[], bytes] = field(repr=False)  # at most `size` bytes, or raises NotRead
    is_link: bool = False
    modified: datetime | None = None  # only of a file on disk


def is_debris(path: str) -> bool:
    """Whether a system or a tool, and not a person, put this there."""
    return any(_DEBRIS.fullmatch(part) for part in path.split("/"))


def file_on_disk(path: Path, name: str) -> HandedFile:
    name = safe_path(name)
    try:
        status = path.lstat()
    except OSError:
        return _refused(name, DAMAGED)
    if stat.S_ISDIR(status.st_mode):  # one that could not be listed
        return _refused(f"{name}/…", DAMAGED)
    if not stat.S_ISREG(status.st_mode):
        return _refused(name, LINK)
    file = _readable(name, status.st_size, lambda: path.open("rb"))
    with suppress(ValueError, OverflowError, OSError):  # a date that no calendar has
        file = replace(file, modified=datetime.fromtimestamp(status.st_mtime, UTC))
    return file


def files_in_folder(path: Path) -> list[HandedFile]:
    """Every file below `path` but debris, in order. Links are listed and never followed."""
    found = list(islice(_walk(path), MAX_ENTRIES + 1))
    _limit_count(len(found))
    return kept_apart(file_on_disk(path / name, name) for name in sorted(found))


def files_in_zip(zipfile: ZipFile, code_page: str = "cp866") -> list[HandedFile]:
    """Every file but debris, in order. They can be read while `zipfile` is open.

    Under the default code page, Cyrillic names are whole and Latin ones lose only their accents.
    """
    entries = zipfile.infolist()
    _limit_count(len(entries))
    names, _assumed = zip_names(entries, code_page)
    named = sorted(zip(names, entries, strict=True), key=lambda pair: pair[0])
    return kept_apart(
        _zipped_file(zipfile, entry, safe_path(name))
        for name, entry in named
        if not name.endswith("/") and not is_debris(name)
    )


def kept_apart(files: Iterable[HandedFile]) -> list[HandedFile]:
    """The files, numbered where one would overwrite another or stand in a folder's place."""
    files = list(files)
    # Windows and macOS take no notice of case.
    folders = {file.path.lower().rpartition("/")[0] for file in files}
    taken = {name[: slash.start()] for name in folders for slash in re.finditer("/|$", name)}
    copies: Counter[str] = Counter()
    kept = []
    for file in files:
        path, key = file.path, file.path.lower()
        while path.lower() in taken:
            copies[key] += 1
            path = re.sub(r"(\.[^./]*)?$", rf" ({copies[key] + 1})\g<0>", file.path, count=1)
        taken.add(path.lower())
        kept.append(file if path == file.path else replace(file, path=path))
    return kept


def _walk(root: Path) -> Iterator[str]:
    waiting = [""]
    while waiting:
        folder = waiting.pop()
        try:
            entries = list(os.scandir(root / folder))
        except OSError:
            yield folder
            continue
        for entry in entries:
            if is_debris(entry.name):
                continue
            if entry.is_dir(follow_symlinks=False):
                waiting.append(f"{folder}{entry.name}/")
            else:
                yield folder + entry.name


def _zipped_file(zipfile: ZipFile, entry: ZipInfo, name: str) -> HandedFile:
    if stat.S_ISLNK(entry.external_attr >> 16):
        return _refused(name, LINK)
    if entry.flag_bits & 1:
        return _refused(name, _LOCKED)
    # zipfile unpacks bzip2 and LZMA with no bound on memory.
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        return _refused(name, _PACKING)
    return _readable(name, entry.file_size, partial(zipfile.open, entry))


def _readable(name: str, size: int, open_file: Callable[[], IO[bytes]]) -> HandedFile:
    def read() -> bytes:
        if size > MAX_FILE_MB * 2**20:
            raise NotRead(_TOO_BIG, name)
        try:
            with open_file() as stream:
                return stream.read(size)
        except ZIP_ERRORS as error:
            raise NotRead(DAMAGED, name) from error

    return HandedFile(name, size, read)


def _refused(name: str, reason: str) -> HandedFile:
    def read() -> bytes:
        raise NotRead(reason, name)

    return HandedFile(name, 0, read, is_link=reason == LINK)


def _limit_count(count: int) -> None:
    if count > MAX_ENTRIES:
        raise UserError(
            _("There are more files than the limit of {limit}.").format(limit=MAX_ENTRIES)
        )
