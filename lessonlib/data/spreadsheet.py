"""A CSV file as spreadsheets save it, and a number as people type it."""

import codecs
import csv
import io
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from lessonlib.data.text import decode
from lessonlib.i18n import _

MAX_MEGABYTES = 200
DELIMITERS = "\t;,|"  # a tie goes to the earlier one, since commas also stand inside numbers


class SpreadsheetError(ValueError):
    """The message says what is wrong with the file and how to put it right."""

    def _render_traceback_(self) -> list[str]:
        """A notebook shows this in place of a traceback through our code."""
        return [str(self)]


@dataclass(frozen=True)
class Spreadsheet:
    text: str = field(repr=False)
    encoding: str
    bom: bool
    delimiter: str
    newline: str
    preamble: str = ""  # Excel's "sep=;" line, which is not a row
    assumed: bool = False

    def rows(self) -> Iterator[list[str]]:
        """Every row, empty ones too, with its cells untouched. A spreadsheet counts them from 1."""
        reader = csv.reader(_lines(self.text), delimiter=self.delimiter, strict=True)
        done = 0
        try:
            for row in reader:
                yield row
                done += 1
        except csv.Error:
            message = _("Row {row} cannot be read: check its quotation marks.")
            raise SpreadsheetError(message.format(row=done + 1)) from None

    def encode(self, rows: Iterable[Sequence[str]]) -> bytes:
        """The bytes of a file with these rows, saved the way this one was."""
        text = io.StringIO(newline="")
        text.write("\ufeff" * self.bom + self.preamble)
        csv.writer(text, delimiter=self.delimiter, lineterminator=self.newline).writerows(rows)
        return text.getvalue().encode(self.encoding)


def read_spreadsheet(
    path: str | Path, encoding: str | None = None, lang: str | None = None
) -> Spreadsheet:
    try:
        if Path(path).stat().st_size > MAX_MEGABYTES * 10**6:
            message = _("{path} is larger than the limit of {limit} MB.")
            raise SpreadsheetError(message.format(path=path, limit=MAX_MEGABYTES))
        return decode_spreadsheet(Path(path).read_bytes(), encoding, lang)
    except FileNotFoundError:
        message = _("There is no file {path}. Check its name and its folder.")
        raise SpreadsheetError(message.format(path=path)) from None
    except OSError as error:
        message = _("The file {path} cannot be opened: {reason}.")
        raise SpreadsheetError(message.format(path=path, reason=error.strerror)) from None


def decode_spreadsheet(
    data: bytes, encoding: str | None = None, lang: str | None = None
) -> Spreadsheet:
    if not data:
        raise SpreadsheetError(_("The file is empty."))
    try:
        decoded = decode(data, encoding, lang)
    except LookupError:
        message = _("{encoding!r} is not the name of an encoding. Try cp1251 or cp1252.")
        raise SpreadsheetError(message.format(encoding=encoding)) from None
    text, used, marked = decoded.text, decoded.encoding, data.startswith(codecs.BOM_UTF8)
    if "\0" in text:
        raise SpreadsheetError(
            _('This is not CSV text in a known encoding. Save the sheet as "CSV UTF-8".')
        )
    hint = re.match(r'"?sep=(.)"?(?:\r\n?|\n)', text)
    preamble = hint[0] if hint else ""
    ending = re.search(r"\r\n?|\n", text)
    return Spreadsheet(
        text=text.removeprefix(preamble),
        encoding=used,
        bom=marked or used.startswith("utf-16"),
        delimiter=hint[1] if hint else _delimiter(text[:100_000]),
        newline=ending[0] if ending else "\r\n",
        preamble=preamble,
        assumed=decoded.assumed,
    )


def _delimiter(sample: str) -> str:
    """The one that cuts the most rows into the same number of cells.

    csv.Sniffer is misled by title lines and decimal commas.
    """

    def agreement(delimiter: str) -> int:
        rows = islice(csv.reader(_lines(sample), delimiter=delimiter), 100)
        return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)

    best = max(DELIMITERS, key=agreement)
    return best if agreement(best) else ","


def _lines(text: str) -> io.TextIOWrapper:
    # A StringIO would take four bytes a character.
    return io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8", newline="")


_SIGNS = str.maketrans("−–\u00a0\u202f\u2009’", "--   '")
_CURRENCY = re.compile(r"^([+-]?)[$€£₽] ?| ?[$€£₽]$")
_NUMBER = {
    mark: re.compile(
        rf"([+-]?) ?(\d*|[1-9]\d{{0,2}}([ '{other}])\d{{3}}(?:\3\d{{3}})*)"
        rf"(?:[{mark}](\d*))?([eE][+-]?\d+)? ?(%?)"
    )
    for mark, other in (".,", ",.")
}


def number_readings(text: str) -> dict[str, float]:
    """What the text is worth under each decimal mark, "." and ",", that makes it a number."""
    text = _CURRENCY.sub(r"\1", text.translate(_SIGNS).strip())
    readings = {}
    for mark, pattern in _NUMBER.items():
        if match := pattern.fullmatch(text):
            sign, whole, gap, fraction, exponent, percent = match.groups("")
            if whole or fraction:
                value = float(f"{sign}{whole.replace(gap, '')}.{fraction}{exponent}")
                if math.isfinite(value):
                    readings[mark] = value / 100 if percent else value
    return readings


def parse_number(text: str, decimal: str | None = None) -> float:
    """Read 1.5, 1,5, −2e3, 1 234,5, 1,234.5, $5 or 12% (as 0.12).

    `decimal` is the mark to assume where both would do, as in 1,234; without it that is refused.
    """
    readings = number_readings(text)
    if not readings:
        raise SpreadsheetError(_("{text!r} is not a number.").format(text=text[:40]))
    if decimal in readings:
        return readings[decimal]
    if len(set(readings.values())) > 1:
        message = _("{text!r} could mean {one:g} or {other:g}.")
        raise SpreadsheetError(message.format(text=text, one=readings["."], other=readings[","]))
    return next(iter(readings.values()))
