"""A table of one's own as features and classes, with a note on everything that was left out."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
lazy import polars as pl

from lessonlib.data.columns import Column, find_columns, listed
from lessonlib.data.features import Mask, read_features
from lessonlib.data.outcome import find_outcome, read_outcome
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
            features=listed(self.features),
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
    """Read a CSV, .xlsx or .ods file. Text columns and rows with gaps are left out: see `notes`.

    `outcome` names the column of classes and `positive` its class 1; `ignore` names columns to
    leave out. These, `decimal` and `encoding` are needed only when a message asks for them.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(_('Say which mark is decimal: decimal="." or decimal=",".'))
    sheet = read_spreadsheet(path, encoding)
    notes = [*sheet.notes]
    try:
        every, rows = find_columns(sheet, notes)
        ignored = [_named(every, n) for n in ([ignore] if isinstance(ignore, str) else ignore)]
        columns = [column for column in every if column not in ignored]
        target = find_outcome(columns) if outcome is None else _named(every, outcome)
        labels, classes = read_outcome(target, rows, positive)
        others = [column for column in columns if column is not target]
        features = read_features(others, rows, ~np.isnan(labels), decimal, notes)
        kept = _complete_rows(features, target, labels, rows, notes)
    except SpreadsheetError as error:  # a note often holds the cause
        raise SpreadsheetError("\n• ".join([str(error), *notes])) from None
    X, y = np.array([values[kept] for values in features.values()]).T, labels[kept].astype(int)
    note = _("Class {name!r} has only one row: too few to train a model and also test it.")
    notes += [note.format(name=classes[k]) for k in np.flatnonzero(np.bincount(y) == 1)]
    if warn and notes:
        warnings.warn("\n".join(notes), TableWarning, stacklevel=2)
    names = tuple(column.name for column in features)
    return Table(X, y, names, classes, outcome=target.name, notes=tuple(notes))


def _named(columns: list[Column], name: str) -> Column:
    for column in columns:
        if column.name.casefold().split() == str(name).casefold().split():
            return column
    message = _("There is no column {name!r}. The columns are: {names}.")
    raise SpreadsheetError(message.format(name=name, names=listed((c.name for c in columns), 50)))


def _complete_rows(
    features: dict[Column, Array], target: Column, y: Array, rows: pl.Series, notes: list[str]
) -> Mask:
    gaps = {column: np.isnan(values) & ~np.isnan(y) for column, values in features.items()}
    gaps[target] = np.isnan(y)
    note = _("Rows left out because {name!r} is missing: {count} (row numbers: {rows}).")
    for column, gap in gaps.items():
        if lost := rows.filter(gap).to_list():
            notes.append(note.format(name=column.name, count=len(lost), rows=listed(lost)))
    kept: Mask = ~np.logical_or.reduce(list(gaps.values()))
    if not 0 < y[kept].sum() < kept.sum():
        message = _("Too few complete rows are left. Fill the gaps, or add ignore=[…].")
        raise SpreadsheetError(message)
    return kept
