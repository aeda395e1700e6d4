"""A table of one's own as features and classes, with a note on everything that was left out."""

import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from lessonlib.data.columns import Column, kind_of, normalise
from lessonlib.data.grid import Grid, find_grid
from lessonlib.data.outcome import find_outcome, listed, read_outcome
from lessonlib.data.sets import Dataset
from lessonlib.data.spreadsheet import SpreadsheetError, read_spreadsheet
from lessonlib.i18n import _
from lessonlib.maths.checks import Array


class TableWarning(UserWarning):
    """Part of a table was left out or needs a look."""


@dataclass(frozen=True, eq=False, repr=False)
class Table(Dataset):
    outcome: str = ""
    notes: tuple[str, ...] = ()

    def __repr__(self) -> str:
        summary = _(
            "Rows: {rows}. Features: {features}.\n"
            "Outcome: {outcome!r}; class 1 is {one!r} ({share:.0%} of the rows)."
        ).format(
            rows=len(self.y),
            features=listed(list(self.features)),
            outcome=self.outcome,
            one=self.classes[1],
            share=self.y.mean(),
        )
        return "\n• ".join([summary, *self.notes])


def read_table(
    path: str | Path,
    outcome: str | None = None,
    *,
    positive: object = None,
    ignore: Sequence[str] = (),
    decimal: str | None = None,
    encoding: str | None = None,
    warn: bool = True,
) -> Table:
    """Read a CSV file. Text columns and rows with gaps are left out, and listed in `notes`.

    `outcome` names the column of classes and `positive` its class 1; `ignore` names columns to
    leave out. These, `decimal` and `encoding` are needed only when an error message asks for them.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(_('Say which mark is decimal: decimal="." or decimal=",".'))
    sheet = read_spreadsheet(path, encoding)
    grid = find_grid(sheet)
    ignored = [_named(grid, name) for name in ([ignore] if isinstance(ignore, str) else ignore)]
    columns = [column for column in grid.columns if column not in ignored]
    target = find_outcome(columns) if outcome is None else _named(grid, outcome)
    classes = read_outcome(target, positive)

    others = [column for column in columns if column is not target]
    features = [column for column in others if column.kind in ("number", "answer")]
    if not features:
        message = _("No column of numbers or of yes and no was found beside {name!r}.")
        raise SpreadsheetError(message.format(name=target.name))
    marks = set().union(*(column.marks for column in features))
    labelled = ~np.isnan(classes.y)
    values = {
        column: column.values(decimal or _decimal(column, marks, sheet.delimiter), labelled)
        for column in features
    }

    gaps = {column: labelled & np.isnan(cells) for column, cells in values.items()}
    gaps[target] = ~labelled
    kept = ~np.logical_or.reduce(list(gaps.values()))
    notes = [*_layout_notes(grid, others), *_value_notes(values)]
    for column, gap in gaps.items():
        if rows := [column.rows[place] for place in np.flatnonzero(gap)]:
            note = _("Rows left out because {name!r} is missing: {count} (row numbers: {rows}).")
            notes.append(note.format(name=column.name, count=len(rows), rows=listed(rows)))
    y = classes.y[kept].astype(int)
    if not 0 < y.sum() < len(y):
        problem = _(
            "Too few complete rows are left. Fill the gaps, or leave columns out with ignore=[…]."
        )
        raise SpreadsheetError("\n• ".join([problem, *notes]))

    if warn and notes:
        warnings.warn("\n".join(notes), TableWarning, stacklevel=2)
    X = np.array([cells[kept] for cells in values.values()]).T
    names = tuple(column.name for column in features)
    return Table(X, y, names, classes.classes, outcome=target.name, notes=tuple(notes))


def _named(grid: Grid, name: str) -> Column:
    for column in grid.columns:
        if normalise(column.name) == " ".join(normalise(str(name)).split()):
            return column
    message = _("There is no column {name!r}. The columns are: {names}.")
    names = listed([column.name for column in grid.columns], most=50)
    raise SpreadsheetError(message.format(name=name, names=names))


def _decimal(column: Column, marks_of_table: set[str], delimiter: str) -> str | None:
    """The mark that the column shows, else the one that the table shows, if there is just one."""
    if delimiter == "," and "," not in column.text:
        return "."
    marks = column.marks or marks_of_table
    return min(marks) if len(marks) == 1 else None


def _layout_notes(grid: Grid, columns: list[Column]) -> Iterator[str]:
    if grid.titles:
        yield _("Rows skipped above the table: {rows}.").format(rows=listed(grid.titles))
    if not grid.has_header:
        yield _("The table has no header, so its columns were numbered.")
    for column in columns:
        if column.kind == "text":
            note = _("Column {name!r} was left out: it holds text, such as {example!r}.")
            example = next(cell for cell in column.sample if kind_of(cell) == "text")
            yield note.format(name=column.name, example=example[:40])
        elif column.kind == "gap":
            yield _("Column {name!r} was left out: it is empty.").format(name=column.name)


def _value_notes(values: dict[Column, Array]) -> Iterator[str]:
    for column, cells in values.items():
        if len(cells) > 10 and (np.diff(cells[np.isfinite(cells)]) == 1).all():
            note = _("Column {name!r} seems to number the rows. If so, add ignore=[{name!r}].")
            yield note.format(name=column.name)
