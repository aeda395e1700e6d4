"""Finding the columns of a table in a sheet."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

lazy import polars as pl

from lessonlib.data.cells import TOTAL, Kind, kind_of
from lessonlib.data.spreadsheet import Spreadsheet, SpreadsheetError
from lessonlib.i18n import _

type Cells = pl.Series

TOP = 60  # the header is looked for among this many filled rows
SAMPLE = 300  # about so many cells, from top to bottom, decide a column's kind


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    cells: Cells
    delimiter: str

    @cached_property
    def examples(self) -> list[str]:
        return sample(self.cells) or sample(self.cells.unique(maintain_order=True))

    @cached_property
    def kind(self) -> Kind:
        return _usual_kind(self.examples)


def find_columns(sheet: Spreadsheet, notes: list[str]) -> tuple[list[Column], pl.Series]:
    """The columns, and the spreadsheet's number for each of their rows."""
    cells = pl.exclude("row")
    filled = sheet.cells.select(pl.all().str.strip_chars()).with_row_index("row", 1)
    filled = filled.filter(pl.any_horizontal(cells != ""))
    if len(filled) > 1 and TOTAL.fullmatch(next(filter(None, filled.row(-1)[1:]))):
        notes.append(_("Row {row} was left out: it holds totals.").format(row=filled["row"][-1]))
        filled = filled[:-1]
    top = filled.head(TOP).select(cells).rows()
    wide = {index: row for index, row in enumerate(top) if sum(map(bool, row)) > 1}
    if not wide:
        message = _("No table was found: it needs columns split by commas, semicolons or tabs.")
        raise SpreadsheetError(message)
    header = _find_header(wide)
    start = min(wide) if header is None else header
    if start:
        titles = listed(filled["row"][:start])
        notes.append(_("Rows skipped above the table: {rows}.").format(rows=titles))
    if header is None:
        notes.append(_("The table has no header, so its columns were numbered."))
    if row := sheet.overlong_row(filled["row"][start]):
        message = _("Row {row} has more cells than the header. Does one lack quotation marks?")
        raise SpreadsheetError(message.format(row=row))
    rows, *body = filled[start + (header is not None) :].get_columns()
    if rows.is_empty():
        raise SpreadsheetError(_("The table has a header but no rows."))

    names = [" ".join(name.split()) if header is not None else "" for name in top[start]]
    columns = [
        Column(name or _("column {number}").format(number=place), column, sheet.delimiter)
        for place, (name, column) in enumerate(zip(names, body, strict=True), 1)
        if name or (column != "").any()
    ]
    name, count = Counter(column.name.casefold() for column in columns).most_common(1)[0]
    if count > 1:
        message = _("Several columns are called {name!r}. Give each its own name.")
        raise SpreadsheetError(message.format(name=name))
    return columns, rows


def listed(items: Iterable[object], most: int = 12) -> str:
    """Quoted by repr, so that no control character of a file reaches the terminal."""
    shown = [repr(item)[:60] for item in islice(items, most + 1)]
    return ", ".join(shown[:most] + ["…"] * (len(shown) > most))


def _find_header(rows: dict[int, tuple[str, ...]]) -> int | None:
    """Of the rows above the data, the one that differs from the most columns of values below."""
    below = enumerate(map(_usual_kind, zip(*list(rows.values())[len(rows) // 2 :], strict=True)))
    kinds = {place: kind for place, kind in below if kind in ("number", "answer")}
    if not kinds or len(rows) == 1:
        return min(rows)
    header, most = None, 1
    for index, cells in rows.items():
        found = [(kind_of(cells[place]), kind) for place, kind in kinds.items()]
        words = sum(kind not in (usual, "gap") for kind, usual in found)
        if words == 0 and 2 * sum(kind == "gap" for kind, _usual in found) < len(found):
            break
        if words >= most:
            header, most = index, words
    return header


def sample(cells: Cells) -> list[str]:
    spread = cells if len(cells) <= SAMPLE else cells.sample(SAMPLE, seed=0)
    return [cell for cell in spread if kind_of(cell) != "gap"]


def _usual_kind(cells: Iterable[str]) -> Kind:
    counts = Counter(map(kind_of, cells))
    kinds: tuple[Kind, ...] = ("number", "answer", "text")
    return max(filter(counts.get, kinds), key=counts.__getitem__, default="gap")
