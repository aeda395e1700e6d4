"""What the cells of one column mean: numbers, yes and no, gaps, or text."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import islice
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from lessonlib.data.spreadsheet import SpreadsheetError, number_readings, parse_number
from lessonlib.i18n import _
from lessonlib.maths.checks import Array

type Kind = Literal["number", "answer", "text", "gap"]

YES = ("yes", "y", "true", "да", "д", "истина")
NO = ("no", "n", "false", "нет", "н", "ложь")
ANSWERS = dict.fromkeys(YES, 1.0) | dict.fromkeys(NO, 0.0)
GAPS = {"", "-", "–", "—", "?", ".", "na", "n/a", "nan", "null", "none", "н/д", "нет данных"}
FORMULA_ERROR = re.compile(r"#(n/a|н/д|[\w/]+[!?])")  # such as #DIV/0! or #ЗНАЧ!
SAMPLE = 300  # so many filled cells decide a column's kind and decimal mark


def normalise(cell: str) -> str:
    return cell.strip().casefold()


def kind_of(cell: str) -> Kind:
    cell = normalise(cell)
    if cell in GAPS or FORMULA_ERROR.fullmatch(cell):
        return "gap"
    if cell in ANSWERS:
        return "answer"
    return "number" if number_readings(cell) else "text"


def usual_kind(cells: Iterable[str]) -> Kind:
    counts = Counter(map(kind_of, cells))
    counts["gap"] = 0
    kinds: tuple[Kind, ...] = ("gap", "number", "answer", "text")
    return max(kinds, key=counts.__getitem__)


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    text: str = field(repr=False)  # the cells joined by "\0": a tenth of the memory of a list
    rows: list[int] = field(repr=False)  # the spreadsheet's number for each cell's row

    @cached_property
    def sample(self) -> list[str]:
        cells = (match[0] for match in re.finditer("[^\0]+", self.text))
        return list(islice((cell for cell in cells if kind_of(cell) != "gap"), SAMPLE))

    @cached_property
    def kind(self) -> Kind:
        return usual_kind(self.sample)

    @cached_property
    def marks(self) -> set[str]:
        """The decimal marks in use, as shown by the numbers that can be read in only one way."""
        readings = map(number_readings, self.sample if self.kind == "number" else ())
        return {mark for reading in readings if len(reading) == 1 for mark in reading}

    def cells(self) -> list[str]:
        return self.text.split("\0")

    def values(self, decimal: str | None, wanted: NDArray[np.bool_]) -> Array:
        """The cells as numbers, with NaN in the gaps. Only the wanted rows have to make sense."""

        def read(cell: str) -> float:
            if kind_of(cell) == "gap":
                return np.nan
            if normalise(cell) in ANSWERS and self.kind == "answer":
                return ANSWERS[normalise(cell)]
            if self.kind == "answer" and normalise(cell) not in ("0", "1"):
                raise SpreadsheetError(_("{text!r} is neither yes nor no.").format(text=cell[:40]))
            return parse_number(cell, decimal)

        values = self._plain_numbers(decimal)
        left = np.flatnonzero(wanted & ~np.isfinite(values)).tolist()
        values[left] = self._read_each(cache(read), left)
        return values

    def _plain_numbers(self, decimal: str | None) -> Array:
        """Most of a large table, at the speed of `float`. NaN marks what needs a closer look."""
        unsafe = {"_", ".", ","} - {decimal or ""}
        if self.kind != "number" or any(sign in self.text for sign in unsafe):
            return np.full(len(self.rows), np.nan)
        cells = self.text.replace(",", ".").split("\0")
        try:
            return np.array(cells, dtype=float)
        except ValueError:
            return np.fromiter(map(_float_or_nan, cells), float, len(cells))

    def _read_each(self, read: Callable[[str], float], places: list[int]) -> list[float]:
        cells = self.cells() if places else []
        values: list[float] = []
        try:
            values.extend(read(cells[place]) for place in places)
        except SpreadsheetError as error:
            place = places[len(values)]
            advice = (
                _('Say which mark is decimal: decimal="." or decimal=",".')
                if self.kind == "number" and number_readings(cells[place])
                else _("Correct the cell, or leave the column out with ignore=[{name!r}].")
            )
            message = _("Row {row}, column {name!r}:") + " {error} " + advice
            raise SpreadsheetError(
                message.format(row=self.rows[place], name=self.name, error=error)
            ) from None
        return values


def _float_or_nan(cell: str) -> float:
    try:
        return float(cell)
    except ValueError:
        return np.nan
