"""Which column holds the classes, and which of its two values is class 1."""

from collections import Counter

lazy import polars as pl

from lessonlib.data.cells import ANSWERS, DASHES, kind_of, readings
from lessonlib.data.columns import Column, listed
from lessonlib.data.spreadsheet import SpreadsheetError
from lessonlib.i18n import _
from lessonlib.maths.checks import Array


def find_outcome(columns: list[Column]) -> Column:
    """The only column that could hold two classes. Anything else would be a guess."""
    found = [column for column in columns if _could_be_outcome(column)]
    if len(found) != 1:
        message = _(
            'Say which column holds the two classes, with outcome="…". Choose from: {names}.'
        )
        raise SpreadsheetError(message.format(names=listed(c.name for c in found or columns)))
    return found[0]


def read_outcome(
    column: Column, rows: pl.Series, positive: object
) -> tuple[Array, tuple[str, str]]:
    """y, with NaN in the gaps, and the two classes as the table writes them."""
    labels = _labels(column)
    written = {label: cell for cell, label in reversed(labels.items())}
    values = listed(cell for cell, label in labels.items() if written[label] == cell)
    one = 1.0 if positive is None else _label(str(positive).strip())
    if len(written) > 2:
        message = _(
            "Column {name!r} must hold two classes, but has a third by row {row}: {values}."
        )
        row = rows.filter(column.cells == list(labels)[-1])[0]
        raise SpreadsheetError(message.format(name=column.name, row=row, values=values))
    if len(written) < 2:
        message = _("Column {name!r} must hold examples of both classes.")
        raise SpreadsheetError(message.format(name=column.name))
    if one not in written or (positive is None and 0 not in written):
        message = _('Column {name!r} holds {values}. Say which is class 1, with positive="…".')
        raise SpreadsheetError(message.format(name=column.name, values=values))
    (zero,) = written.keys() - {one}
    classes = {cell: float(label == one) for cell, label in labels.items()}
    y = column.cells.replace_strict(classes, default=None, return_dtype=pl.Float64)
    return y.to_numpy(), (written[zero], written[one])


def _could_be_outcome(column: Column) -> bool:
    """Also with a few misspelt labels or one class missing, lest another column be taken for it."""
    counts = Counter(map(_label, column.examples))
    if column.kind == "answer" or counts.keys() in ({0}, {1}):
        return True
    commonest = sum(count for _value, count in counts.most_common(2))
    return commonest >= 0.9 * counts.total() and len(set(_labels(column).values())) > 1


def _labels(column: Column) -> dict[str, str | float]:
    """Each spelling's label, as far as a third. Beside only one, "-" or "none" is the other."""
    cells = column.cells.unique(maintain_order=True)
    labels: dict[str, str | float] = {}
    for cell in cells:
        if kind_of(cell) != "gap" or (cell in DASHES and "+" in cells):
            labels[cell] = _label(cell)
        if len(set(labels.values())) > 2:
            break
    return labels if len(set(labels.values())) > 1 else {c: _label(c) for c in cells if c}


def _label(cell: str) -> str | float:
    """The same for "Yes", "да", "+", "1" and "1,0"."""
    cell = cell.casefold()
    return 0 if cell in DASHES else ANSWERS.get(cell, min(readings(cell).values(), default=cell))
