"""A CSV file or a workbook as a frame of text. Every table that users give us is read here."""

import csv
import io
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

lazy import polars as pl

from lessonlib.data import workbook
from lessonlib.data.text import decode
from lessonlib.i18n import _

type Frame = pl.DataFrame  # a dataclass would load Polars to look at the plain name

MAX_BYTES = 200_000_000
MAX_COLUMNS = 500
MAX_CELLS = 30_000_000


class SpreadsheetError(ValueError):
    """The message says what is wrong with the file and how to put it right."""

    def _render_traceback_(self) -> list[str]:
        """A notebook shows this in place of a traceback through our code."""
        return [str(self)]


@dataclass(frozen=True)
class Spreadsheet:
    cells: Frame  # every row, empty ones too, with the text of its cells untouched
    delimiter: str  # empty for a workbook
    notes: list[str]  # what had to be assumed
    widths: list[int]  # how many cells the first rows have in the file

    def overlong_row(self, header: int) -> int | None:
        """The first row below the header with text beyond its cells. Rows are counted from 1."""
        beyond = self.cells.columns[self.widths[header - 1] :] if header <= len(self.widths) else []
        spilt = (self.cells[column][header:].str.strip_chars() != "" for column in beyond)
        return min((header + 1 + row for cells in spilt for row in cells.arg_true()), default=None)


def read_spreadsheet(
    path: str | Path, encoding: str | None = None, lang: str | None = None, option: str = "encoding"
) -> Spreadsheet:
    """`option` is the name under which the user can give `encoding`."""
    try:
        if Path(path).stat().st_size > MAX_BYTES:
            raise MemoryError
        data = Path(path).read_bytes()
        if data.startswith(workbook.SIGNATURES):
            text, names = workbook.as_csv(path, MAX_BYTES)
            note = _("Only the sheet {name!r} was read. To read another, move it to the front.")
            notes = [note.format(name=names[0])] if names[1:] else []
            return replace(_parse(text, ",", notes), delimiter="")
        decoded = decode(data, encoding, lang)
        note = _('{path} was read as {encoding}. If its letters look wrong, add {option}="…".')
        notes = [note.format(path=path, encoding=decoded.encoding, option=option)] * decoded.assumed
        if hint := re.match(r'"?sep=([\t;,|])"?\1*(\r\n?|\n)', decoded.text):  # Excel's own line
            return _parse(decoded.text[hint.end() :], hint[1], notes)
        return _parse(decoded.text, _delimiter(decoded.text), notes)
    except SpreadsheetError:
        raise
    except OSError:
        problem = _("There is no file {path}, or it cannot be opened. Check its name and folder.")
    except LookupError:
        problem = _("{encoding!r} is not the name of an encoding. Try cp1251 or cp1252.")
    except ValueError:
        problem = _('{path} is damaged, locked or not a table. Save it as .xlsx or "CSV UTF-8".')
    except MemoryError:
        problem = _("{path} is past the limit of 500 columns, 30 million cells or 200 MB unpacked.")
    raise SpreadsheetError(problem.format(path=path, encoding=encoding))


def _parse(text: str, delimiter: str, notes: list[str]) -> Spreadsheet:
    def read(text: str, widths: list[int]) -> Spreadsheet:
        width = max(1, *widths)
        if width > MAX_COLUMNS or width * text.count("\n") > MAX_CELLS or len(text) > MAX_BYTES:
            raise MemoryError
        schema = dict.fromkeys(map(str, range(width)), pl.String)
        cells = pl.read_csv(
            text.encode(),
            has_header=False,
            separator=delimiter,
            schema=schema,
            missing_columns="insert",
        )
        return Spreadsheet(cells.fill_null(""), delimiter, notes, widths)

    if "\0" in text:
        raise ValueError
    if not text.strip():
        raise SpreadsheetError(_("The file is empty."))
    if not re.search("\r(?!\n)", text):
        with suppress(pl.exceptions.PolarsError):
            top = csv.reader(io.StringIO(text[:100_000], newline=""), delimiter=delimiter)
            return read(text, [len(row) for row in islice(top, 100)])
    # Polars takes no stray quotation mark, as in 5" disk, and no uneven rows further down.
    tidy, widths = io.StringIO(), []
    try:
        for row in csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True):
            csv.writer(tidy, delimiter=delimiter).writerow(row)
            widths.append(len(row))
    except csv.Error:
        message = _("Row {row} cannot be read: check its quotation marks.")
        raise SpreadsheetError(message.format(row=len(widths) + 1)) from None
    return read(tidy.getvalue(), widths)


def _delimiter(text: str) -> str:
    """The one that cuts the most rows. Titles and decimal commas mislead csv.Sniffer."""
    lines = re.sub('"[^"]*"', "", text[:100_000]).splitlines()[:100]
    rows = {mark: sum(mark in line for line in lines) for mark in "\t;,|"}
    # Commas also stand in numbers and dates, so only rows that they cut alike count.
    rows[","] = max(Counter(line.count(",") for line in lines if "," in line).values(), default=0)
    return max(rows, key=rows.__getitem__) if any(rows.values()) else ","
