"""The columns of numbers and of yes and no, as arrays with NaN in the gaps."""

import re

import numpy as np
from numpy.typing import NDArray
lazy import polars as pl

from lessonlib.data.cells import ANSWERS, DASHES, kind_of, number, readings, unit_of
from lessonlib.data.columns import Column, sample
from lessonlib.data.spreadsheet import SpreadsheetError
from lessonlib.i18n import _
from lessonlib.maths.checks import Array

type Mask = NDArray[np.bool_]

_ID = re.compile(r"(?i:(\b|_)(id|ид|идентификатор|номер)(\b|_)|^(№|#|index)$)|[a-z](Id|ID)\b")


def read_features(
    columns: list[Column], rows: pl.Series, wanted: Mask, decimal: str | None, notes: list[str]
) -> dict[Column, Array]:
    """Only the wanted rows have to make sense. Every column in which one does not is named."""
    features, unread = {}, {}
    marks = {column: _marks(column) for column in columns if column.kind == "number"}
    for column in columns:
        if column.kind == "gap":
            notes.append(_("Column {name!r} was left out: it is empty.").format(name=column.name))
        elif column.kind == "text":
            note = _("Column {name!r} was left out: it holds text, such as {example!r}.")
            example = next(cell for cell in column.examples if kind_of(cell) == "text")
            notes.append(note.format(name=column.name, example=example[:40]))
        else:
            shown = marks.get(column) or set().union(*marks.values())
            mark = decimal or (min(shown) if len(shown) == 1 else None)
            values = features[column] = _values(column, mark)
            for place in np.flatnonzero(wanted & np.isinf(values))[:1].tolist():
                unread[column.name] = _problem(column, rows[place], column.cells[place])
            if mixed := _in_mixed_units(column):
                note = _("Column {name!r} mixes units, as in {one!r} and {other!r}. Check it.")
                notes.append(note.format(name=column.name, one=mixed[0], other=mixed[1]))
            if _ID.search(column.name) or _counts_rows(values[np.isfinite(values)]):
                note = _("Column {name!r} seems to number the rows. If so, add ignore=[{name!r}].")
                notes.append(note.format(name=column.name))
    if unread:
        advice = _("Correct such cells, or leave their columns out with ignore={names}.")
        raise SpreadsheetError("\n".join(unread.values()) + " " + advice.format(names=[*unread]))
    if not features:
        raise SpreadsheetError(_("No column of numbers or of yes and no is left as a feature."))
    return features


def _marks(column: Column) -> set[str]:
    """The decimal marks in use, as shown by the numbers that can be read in only one way."""
    cells = column.cells
    points, commas = (sample(cells.filter(cells.str.contains(m, literal=True))) for m in ".,")
    if column.delimiter == "," and points and not commas:
        return {"."}
    found = map(
        readings, points + commas if column.delimiter else commas
    )  # a workbook's points are ours
    return {mark for reading in found if len(reading) == 1 for mark in reading}


def _values(column: Column, decimal: str | None) -> Array:
    """Infinity stands for a cell that cannot be read."""
    answers = ANSWERS | {"0": 0, "1": 1} | dict.fromkeys(DASHES * ("+" in column.examples), 0)

    def read(cell: str) -> float:
        value = answers.get(cell.casefold()) if column.kind == "answer" else number(cell, decimal)
        return value if value is not None else np.nan if kind_of(cell) == "gap" else np.inf

    # Polars reads the plain numbers, and each other text is looked at once.
    plain = column.cells if decimal == "." else column.cells.str.replace(".", "?", literal=True)
    plain = plain.str.replace(",", ".", literal=True) if decimal == "," else plain
    values = plain.cast(pl.Float64, strict=False).to_numpy(writable=True)
    left = ~np.isfinite(values) | (column.kind == "answer")
    others = column.cells.filter(left)
    meanings = {cell: float(read(cell)) for cell in others.unique()}
    values[left] = others.replace_strict(meanings, return_dtype=pl.Float64).to_numpy()
    return values


def _problem(column: Column, row: int, cell: str) -> str:
    problem = _("Row {row}, column {name!r}: {text!r} is not a number.")
    if column.kind == "answer":
        problem = _("Row {row}, column {name!r}: {text!r} is neither yes nor no.")
    elif readings(cell):
        problem = _("Row {row}, column {name!r}: {text!r} could mean {one:g} or {other:g}.")
        problem += " " + _('Say which mark is decimal: decimal="." or decimal=",".')
    one, other = (number(cell, mark) for mark in ".,")
    return problem.format(row=row, name=column.name, text=cell[:40], one=one, other=other)


def _in_mixed_units(column: Column) -> list[str]:
    """A cell for each unit, if there are several. Beside money, a bare number is money too."""
    units = {unit_of(cell): cell for cell in column.examples if any(readings(cell).values())}
    found = [cell for unit, cell in units.items() if unit or "%" in units]
    return found if len(found) > 1 else []


def _counts_rows(values: Array) -> bool:
    """Whole numbers, nearly all different and close together, in any order."""
    is_dense = len(values) > 10 and np.ptp(values) < 2 * len(values) and not any(values[:99] % 1)
    return bool(is_dense and len(np.unique(values)) > 0.9 * len(values))
