"""Which column holds the classes, and which of its two values is class 1."""

from dataclasses import dataclass

import numpy as np

from lessonlib.data.columns import ANSWERS, Column, kind_of, normalise
from lessonlib.data.spreadsheet import SpreadsheetError, number_readings
from lessonlib.i18n import _
from lessonlib.maths.checks import Array


@dataclass(frozen=True)
class Outcome:
    y: Array  # NaN in the gaps
    classes: tuple[str, str]  # as the table writes them


def find_outcome(columns: list[Column]) -> Column:
    """The only column with two values. Anything else would be a guess."""
    found = [column for column in columns if len(set(map(_label, column.sample))) == 2]
    if len(found) != 1:
        message = _(
            'Say which column holds the two classes, with outcome="…". Choose from: {names}.'
        )
        raise SpreadsheetError(message.format(names=listed([c.name for c in found or columns])))
    return found[0]


def read_outcome(column: Column, positive: object) -> Outcome:
    cells = column.cells()
    label_of: dict[str, str | float] = {}
    written: dict[str | float, str] = {}
    for cell in dict.fromkeys(cells):
        if kind_of(cell) != "gap":
            label_of[cell] = _label(cell)
            written.setdefault(label_of[cell], cell.strip()[:40])
        if len(written) > 2:
            message = _(
                "Column {name!r} must hold two classes, but has a third by row {row}: {values}."
            )
            row, values = column.rows[cells.index(cell)], listed(list(written.values()))
            raise SpreadsheetError(message.format(name=column.name, row=row, values=values))
    if len(written) < 2:
        message = _("Column {name!r} must hold examples of both classes.")
        raise SpreadsheetError(message.format(name=column.name))

    one = 1.0 if positive is None else _label(str(positive))
    if one not in written or (positive is None and 0.0 not in written):
        message = _('Column {name!r} holds {values}. Say which is class 1, with positive="…".')
        values = listed(list(written.values()))
        raise SpreadsheetError(message.format(name=column.name, values=values))
    (zero,) = written.keys() - {one}
    class_of = {cell: float(label == one) for cell, label in label_of.items()}
    y = np.array([class_of.get(cell, np.nan) for cell in cells])
    return Outcome(y, (written[zero], written[one]))


def listed(items: list[str] | list[int], most: int = 12) -> str:
    """Quoted by repr, so that no control character of a file reaches the terminal."""
    return ", ".join([*map(repr, items[:most]), *["…"] * (len(items) > most)])


def _label(cell: str) -> str | float:
    """The same for "Yes", "да", "1" and "1,0"."""
    cell = normalise(cell)
    return ANSWERS.get(cell, min(number_readings(cell).values(), default=cell))
