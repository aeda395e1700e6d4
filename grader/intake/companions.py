"""The modules, data and other notebooks that a notebook finds around it."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from enum import IntEnum
from pathlib import PurePosixPath

from grader.intake.recognising import Work
from grader.lms.files import HandedFile, NotRead
from grader.results import Note
from lessonlib.i18n import N_

MAX_COMPANIONS = 100
MAX_COMPANIONS_MB = 20

_LEFT_OUT = N_("{file} was left out: a notebook may use {count} other files, and {size} MB in all.")
_CODE = (".py", ".ipy", ".ipynb")


class Need(IntEnum):
    """How plainly the code asks for a file. Where there is no room for all, the plainest wins."""

    BY_NAME = 0
    BY_EXTENSION = 1  # as in glob("*.csv")
    PERHAPS = 2


def companions(
    work: Work, files: Mapping[str, HandedFile], up_to: Need = Need.PERHAPS
) -> tuple[dict[str, bytes], list[Note]]:
    """The files to run a notebook among, by their path in the submission."""
    found: dict[str, bytes] = {}
    notes = []
    room = MAX_COMPANIONS_MB * 2**20
    for need, path in _by_need(work, files, found):
        if need > up_to:
            break
        if files[path].size <= room and len(found) < MAX_COMPANIONS:
            with suppress(NotRead):
                found[path] = files[path].read()
                room -= files[path].size
        elif need == Need.BY_NAME:
            limits = {"count": str(MAX_COMPANIONS), "size": str(MAX_COMPANIONS_MB)}
            notes.append(Note(_LEFT_OUT, limits | {"file": path}, needs_a_look=True))
    return found, notes[:1]


def _by_need(
    work: Work, files: Mapping[str, HandedFile], found: Mapping[str, bytes]
) -> Iterator[tuple[Need, str]]:
    """Code that is named, once it is in `found`, may name more files."""
    waiting = [path for path in sorted(files) if path != work.path]
    words = _words("\n".join(cell.source for cell in work.cells if cell.is_written))
    while named := {path for path in waiting if _name(path, work.folder) <= words}:
        waiting = [path for path in waiting if path not in named]
        for path in sorted(named):
            yield Need.BY_NAME, path
            if path.endswith(_CODE) and path in found:
                words |= _words(found[path].decode(errors="replace"))
    # Notebooks are large, and nothing but a name leads to one.
    others = [path for path in waiting if not path.endswith(".ipynb")]
    yield from sorted(
        (Need.BY_EXTENSION if path.rpartition(".")[2] in words else Need.PERHAPS, path)
        for path in others
    )


def _name(path: str, folder: str) -> set[str]:
    """The words that name a file. A module comes with its whole package."""
    parts = PurePosixPath(path.removeprefix(folder)).parts
    name = parts[0] if path.endswith(".py") else parts[-1]
    return _words(name.removesuffix(".py")) or {name}


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text))
