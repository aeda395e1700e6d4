"""A table of students, whose columns are found by their headings."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice
from pathlib import Path

from grader.errors import UserError
from grader.lms.names import plain_name, safe_id
from lessonlib.data.spreadsheet import Spreadsheet, SpreadsheetError, read_spreadsheet
from lessonlib.i18n import _

MAX_ROWS = 100_000

MOODLE_ID = ("identifier", "идентификатор")
_PARTICIPANT = re.compile(r"(?:participant|участник) ?(\d+)", re.IGNORECASE)


@lru_cache(maxsize=1024)
def heading(text: str) -> str:
    """Without the case, spaces and punctuation in which headings differ."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFC", text).casefold().replace("ё", "е"))


@dataclass(frozen=True)
class Table:
    path: Path
    saved_as: Spreadsheet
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
            filled = any(map(heading, row))
            about_columns = canvas and not self.cell(row, "ID") and not _is_named(row)
            if filled and row != self.header and not about_columns:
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

    def notes(self) -> list[str]:
        """What had to be assumed in reading it."""
        message = _(
            "{path} is not UTF-8, and was read as {encoding}. If the names look wrong, give its "
            "encoding with --encoding."
        )
        sheet = self.saved_as
        return [message.format(path=self.path, encoding=sheet.encoding)] if sheet.assumed else []

    def error(self, number: int, problem: str) -> UserError:
        where = _("{path}, row {row}: {problem}")
        return UserError(where.format(path=self.path, row=number, problem=problem))


def read_table(
    path: Path, is_header: Callable[[Collection[str]], bool], encoding: str | None, lang: str | None
) -> Table | None:
    """The table below the first row whose headings pass `is_header`; None if none do."""
    try:
        saved_as = read_spreadsheet(path, encoding, lang)
        rows = list(islice(saved_as.rows(), MAX_ROWS + 1))
    except SpreadsheetError as error:
        raise UserError(str(error)) from error
    if len(rows) > MAX_ROWS:
        message = _("{path} has more rows than the limit of {limit}.")
        raise UserError(message.format(path=path, limit=MAX_ROWS))
    for number, header in enumerate(rows, 1):
        if is_header({heading(text) for text in header}):
            table = Table(path, saved_as, header, [], number)
            for row in rows[number:]:
                if any(cell.strip() for cell in row[len(header) :]):
                    problem = _("there are more cells than headings. Check its quotation marks.")
                    raise table.error(number + 1 + len(table.rows), problem)
                table.rows.append((row + [""] * len(header))[: len(header)])
            return table
    return None


def is_points_possible(row: list[str]) -> bool:
    return any("points possible" in cell.lower() for cell in row)


def _is_named(row: list[str]) -> bool:
    return bool(row[0].strip()) and not is_points_possible(row)
