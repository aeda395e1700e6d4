"""A notebook file's cells. No schema is enforced: only a cell's text has to be there."""

import json
import re
from dataclasses import dataclass
from itertools import islice
from typing import Any

from grader.intake.unpacking import UNREADABLE
from grader.judging.verdict import SIGNS
from grader.lms.files import HandedFile, NotRead
from grader.results import Note
from grader.text import readable
from lessonlib.data.text import decode
from lessonlib.i18n import N_

MAX_CELLS = 2000
MAX_CODE_CHARACTERS = 2_000_000
MAX_VALUES = 2_000_000  # in its JSON: each takes far more memory than its few bytes

_TOO_MANY_CELLS = N_("{file} has more cells than the limit of {limit}, and was not graded.")
_TOO_MUCH_CODE = N_(
    "{file} has more code than the limit of {limit} characters, and was not graded."
)
_TOO_MANY_VALUES = N_("{file} holds more values than the limit of {limit}, and was not graded.")
_TOO_NESTED = N_("{file} is nested far deeper than any notebook, and was not graded.")

_STRING_OR_SEPARATOR = re.compile(rb'"(?:[^"\\]++|\\.)*+"?|[,\[{]', re.DOTALL)
_SHOWN_RIGHT = re.compile(rf"^{SIGNS['right']} (ex\d+_\w+)", re.MULTILINE)


@dataclass(frozen=True)
class SavedCell:
    is_code: bool
    source: str
    id: str
    role: str  # as we labelled it; empty for a cell that was added or stripped
    grade_id: str  # empty unless nbgrader would accept the cell's metadata


@dataclass(frozen=True)
class SavedNotebook:
    path: str
    cells: list[SavedCell]
    student: str | None  # as the metadata has it
    shown_right: set[str]  # the answers that a saved output of `check` calls right


def read_notebook(path: str, file: HandedFile) -> SavedNotebook | Note:
    """The notebook, or why it cannot be read."""

    def refusal(message: str, limit: int = 0) -> Note:
        return Note(message, {"file": path, "limit": str(limit)}, needs_a_look=True)

    try:
        if _has_too_many_values(data := file.read()):
            return refusal(_TOO_MANY_VALUES, MAX_VALUES)
        # Of our two languages, only Russian would be lost in an editor's code page.
        notebook = json.loads(decode(data, lang="ru").text, strict=False)
    except NotRead as error:
        return error.about(path)
    except RecursionError:
        return refusal(_TOO_NESTED)
    except ValueError:
        return refusal(UNREADABLE)
    listed = _get(notebook, "cells")
    if not isinstance(listed, list):
        return refusal(UNREADABLE)
    if len(listed) > MAX_CELLS:
        return refusal(_TOO_MANY_CELLS, MAX_CELLS)
    cells = [cell for cell in map(_cell, listed) if cell.source]
    if sum(len(cell.source) for cell in cells if cell.is_code) > MAX_CODE_CHARACTERS:
        return refusal(_TOO_MUCH_CODE, MAX_CODE_CHARACTERS)
    student = _text(_get(notebook, "metadata", "logreg", "student")) or None
    return SavedNotebook(path, cells, student, set().union(*map(_shown_right, listed)))


def _has_too_many_values(data: bytes) -> bool:
    if sum(map(data.count, (b",", b"[", b"{"))) <= MAX_VALUES:
        return False
    separators = (
        one for one in _STRING_OR_SEPARATOR.finditer(data) if data[one.start()] != ord('"')
    )
    return any(islice(separators, MAX_VALUES, None))


def _shown_right(cell: object) -> list[str]:
    outputs = _get(cell, "outputs")
    if not isinstance(outputs, list) or "check(" not in _text(_get(cell, "source")):
        return []
    return _SHOWN_RIGHT.findall(
        "\n".join(_text(_get(one, "data", "text/plain")) for one in outputs)
    )


def tidy(source: str) -> str:
    """Without the differences that an editor makes on its own."""
    return source.replace("\r\n", "\n").lstrip("\ufeff\n").rstrip()


def _cell(cell: object) -> SavedCell:
    is_code = _get(cell, "cell_type") == "code"
    source = tidy(_text(_get(cell, "source")))
    nbgrader = _get(cell, "metadata", "nbgrader")
    grade_id = _get(nbgrader, "grade_id") if _get(nbgrader, "schema_version") == 3 else ""
    # Colab pastes whole pictures into the text of Markdown cells.
    source = source if is_code else source[:20_000]
    cell_id = _text(_get(cell, "id") or _get(cell, "metadata", "id"))  # Colab has its own place
    role = _text(_get(cell, "metadata", "logreg", "role"))
    return SavedCell(is_code, source, cell_id, role, _text(grade_id))


def _get(value: Any, *keys: str) -> object:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _text(value: object) -> str:
    lines = value if isinstance(value, list) else [value]
    return readable("".join(line for line in lines if isinstance(line, str)))
