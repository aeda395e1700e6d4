"""The modules and data beside a notebook that its code needs."""

import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import PurePosixPath

from grader.intake.recognising import Work, is_written
from grader.lms.files import HandedFile, NotRead
from grader.results import Note
from lessonlib.i18n import N_

MAX_COMPANIONS = 100
MAX_COMPANIONS_MB = 20

_LEFT_OUT = N_("{file} was left out: a notebook may use {count} other files, and {size} MB in all.")


def companions(work: Work, others: Mapping[str, HandedFile]) -> tuple[dict[str, bytes], list[Note]]:
    """Those that the notebook names, and those that they name, by their path from the notebook."""
    beside = {
        p.removeprefix(work.folder): f for p, f in others.items() if p.startswith(work.folder)
    }
    unread = ["\n".join(cell.source for cell in work.cells if is_written(cell))] if beside else []
    found: dict[str, bytes] = {}
    room = MAX_COMPANIONS_MB * 2**20
    while unread:
        words = set(re.findall(r"\w+", unread.pop()))
        for path in [path for path in beside if _words_that_name(path) <= words]:
            file = beside.pop(path)
            room -= file.size
            if room < 0 or len(found) == MAX_COMPANIONS:
                limits = {"count": str(MAX_COMPANIONS), "size": str(MAX_COMPANIONS_MB)}
                return found, [Note(_LEFT_OUT, limits | {"file": path}, needs_a_look=True)]
            with suppress(NotRead):
                found[path] = file.read()
                if path.endswith(".py"):
                    unread.append(found[path].decode(errors="replace"))
    return found, []


def _words_that_name(path: str) -> set[str]:
    """A module comes with its whole package; a data file has to be named itself."""
    parts = PurePosixPath(path).parts
    name = parts[0].removesuffix(".py") if path.endswith(".py") else parts[-1]
    return set(re.findall(r"\w+", name)) or {name}
