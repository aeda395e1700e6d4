"""A table of students, whose columns are found by their headings."""

import ctypes
import os
import re
import sys
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from pathlib import Path

from grader.errors import UserError
from grader.lms.names import heading, plain_name, safe_id
from lessonlib.data.cells import TOTAL
from lessonlib.data.spreadsheet import SpreadsheetError, read_spreadsheet
from lessonlib.i18n import _

MAX_ROWS = 100_000
_M_ARENA_MAX = -8

MOODLE_ID = ("identifier", "идентификатор")
_PARTICIPANT = re.compile(r"(?:participant|участник) ?(\d+)", re.IGNORECASE)


@dataclass(frozen=True)
class Table:
    path: Path
    delimiter: str
    notes: list[str]  # what had to be assumed in reading it
    header: list[str]
    rows: list[list[str]]  # all that are below the header, each as long as it
    header_row: int  # as a spreadsheet counts, from 1

    @cached_property
    def headings(self) -> list[str]:
        return [heading(text) for text in self.header]

    def column(self, *names: str) -> int | None:
        """Where the first of these headings that the table has stands."""
        for name in map(heading, names):
            if self.headings.count(name) > 1:
                message = _("two columns are headed “{heading}”. Keep one.")
                twice = plain_name(self.header[self.headings.index(name)])
                raise self.error(self.header_row, message.format(heading=twice))
            if name in self.headings:
                return self.headings.index(name)
        return None

    def cell(self, row: list[str], *names: str) -> str:
        """The row's text under one of these headings, tidied; empty if there is no such column."""
        column = self.column(*names)
        return "" if column is None else plain_name(row[column])

    def students(self) -> Iterator[tuple[int, list[str]]]:
        """Each student's row and its number. Canvas puts rows of its own below the header."""
        canvas = self.column("Section") is not None and self.column("ID") is not None
        for number, row in enumerate(self.rows, self.header_row + 1):
            first = next(filter(heading, row), "")
            about_columns = canvas and not self.cell(row, "ID") and not _is_named(row)
            if first and not TOTAL.fullmatch(first) and row != self.header and not about_columns:
                yield number, row

    def student_id(self, number: int, cell: str) -> str:
        """The id as a download would give it; empty if the cell is."""
        text = plain_name(cell)
        if re.fullmatch(r"\d[.,]\d+E\+\d+", text):
            message = _("a spreadsheet has rounded the id to {id}. Download the table again.")
            raise self.error(number, message.format(id=text))
        if found := _PARTICIPANT.fullmatch(text) or re.fullmatch(r"(\d+)[.,]0", text):
            return found[1]
        return safe_id(text) if text else ""

    def error(self, number: int, problem: str) -> UserError:
        where = _("{path}, row {row}: {problem}")
        return UserError(where.format(path=self.path, row=number, problem=problem))


def read_table(
    path: Path,
    headers: Sequence[Callable[[Collection[str]], bool]],
    otherwise: str,
    encoding: str | None,
    lang: str | None,
) -> Table:
    """The table below the first row that passes a test in `headers`, which has the best first."""
    _keep_polars_small()
    try:
        sheet = read_spreadsheet(path, encoding, lang, option="--encoding")
    except SpreadsheetError as error:
        raise UserError(str(error)) from error
    if sheet.cells.height > MAX_ROWS:
        message = _("{path} has more rows than the limit of {limit}.")
        raise UserError(message.format(path=path, limit=MAX_ROWS))
    rows = sheet.cells.rows()
    for is_header, (number, header) in product(headers, enumerate(rows, 1)):
        if is_header(set(map(heading, header))):
            below = [list(row) for row in rows[number:]]
            table = Table(path, sheet.delimiter or ",", sheet.notes, list(header), below, number)
            if overlong := sheet.overlong_row(number):
                problem = _("there are more cells than headings. Check its quotation marks.")
                raise table.error(overlong, problem)
            return table
    raise UserError("\n".join([otherwise.format(path=path), *sheet.notes]))


def _keep_polars_small() -> None:
    """It starts a dozen threads, and glibc reserves 64 MB for each: too much under a 1 GB cap."""
    os.environ.setdefault("POLARS_MAX_THREADS", "1")
    if sys.platform == "linux":
        with suppress(AttributeError):  # another C library
            ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def is_points_possible(row: list[str]) -> bool:
    return any("pointspossible" in heading(cell) for cell in row)


def _is_named(row: list[str]) -> bool:
    return bool(row[0].strip()) and not is_points_possible(row)
