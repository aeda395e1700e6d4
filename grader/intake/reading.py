"""A notebook file's cells. No schema is enforced: only a cell's text has to be there."""

import json
from dataclasses import dataclass
from typing import Any

from grader.intake.unpacking import UNREADABLE
from grader.results import Note
from grader.text import readable
from lessonlib.i18n import N_

MAX_CELLS = 2000
MAX_CODE_CHARACTERS = 2_000_000

_TOO_MANY_CELLS = N_("{file} has more cells than the limit of {limit}, and was not graded.")
_TOO_MUCH_CODE = N_(
    "{file} has more code than the limit of {limit} characters, and was not graded."
)
_TOO_NESTED = N_("{file} is nested far deeper than any notebook, and was not graded.")


@dataclass(frozen=True)
class SavedCell:
    is_code: bool
    source: str
    id: str
    grade_id: str  # empty unless nbgrader would accept the cell's metadata


@dataclass(frozen=True)
class SavedNotebook:
    path: str
    cells: list[SavedCell]
    student: str | None  # as the metadata has it


def read_notebook(path: str, data: bytes) -> SavedNotebook | Note:
    """The notebook, or why it cannot be read."""

    def refusal(message: str, limit: int = 0) -> Note:
        return Note(message, {"file": path, "limit": str(limit)}, needs_a_look=True)

    try:
        notebook = json.loads(data.decode(json.detect_encoding(data), "replace"), strict=False)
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
    return SavedNotebook(
        path, cells, _text(_get(notebook, "metadata", "logreg", "student")) or None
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
    return SavedCell(is_code, source, _text(_get(cell, "id")), _text(grade_id))


def _get(value: Any, *keys: str) -> object:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _text(value: object) -> str:
    lines = value if isinstance(value, list) else [value]
    return readable("".join(line for line in lines if isinstance(line, str)))
