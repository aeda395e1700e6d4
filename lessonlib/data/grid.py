"""Finding the table in a sheet: its header, and the cells below it, column by column."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice, zip_longest

from lessonlib.data.columns import Column, kind_of, usual_kind
from lessonlib.data.spreadsheet import Spreadsheet, SpreadsheetError
from lessonlib.i18n import _

MAX_COLUMNS = 500
MAX_CELLS = 30_000_000
SAMPLE = 60  # the header is looked for among this many rows
BATCH = 256  # rows turned into columns at a time: few enough to stay in the processor's cache

type Row = tuple[int, list[str]]  # with its number in the spreadsheet


@dataclass(frozen=True)
class Grid:
    columns: list[Column]
    titles: list[int]  # the rows with text above the header
    has_header: bool


def find_grid(sheet: Spreadsheet) -> Grid:
    rows = (row for row in enumerate(sheet.rows(), 1) if "".join(row[1]).strip())
    top = list(islice(rows, SAMPLE))
    wide = [index for index, (_number, cells) in enumerate(top) if _filled(cells) > 1]
    if not wide:
        raise SpreadsheetError(
            _("No table was found: it needs columns split by commas, semicolons or tabs.")
        )
    _check_size(sheet, max(len(cells) for _number, cells in top))

    header = _find_header({index: top[index][1] for index in wide})
    start = wide[0] if header is None else header
    body = top[start + (header is not None) :]
    if not body:
        raise SpreadsheetError(_("The table has a header but no rows."))
    width = len(top[start][1])
    numbers, texts = _transpose(chain(body, rows), width)

    names = [""] * width if header is None else [" ".join(n.split()) for n in top[header][1]]
    columns = [
        Column(name or _("column {number}").format(number=position), text, numbers)
        for position, (name, text) in enumerate(zip(names, texts, strict=True), 1)
        if name or text.strip("\0 ")
    ]
    for name, count in Counter(column.name.casefold() for column in columns).items():
        if count > 1:
            message = _("Several columns are called {name!r}. Give each its own name.")
            raise SpreadsheetError(message.format(name=name))
    return Grid(columns, [number for number, _cells in top[:start]], header is not None)


def _check_size(sheet: Spreadsheet, width: int) -> None:
    if width > MAX_COLUMNS or width * sheet.text.count(sheet.newline[-1]) > MAX_CELLS:
        message = _("The table is past the limit of {columns} columns or {cells} million cells.")
        raise SpreadsheetError(message.format(columns=MAX_COLUMNS, cells=MAX_CELLS // 10**6))


def _find_header(rows: dict[int, list[str]]) -> int | None:
    """Of the rows above the data, the one that differs from the most columns of values below."""
    lower = list(rows.values())[len(rows) // 2 :]
    kinds = {
        place: kind
        for place, cells in enumerate(zip_longest(*lower, fillvalue=""))
        if (kind := usual_kind(cells)) in ("number", "answer")
    }
    if not kinds or len(rows) == 1:
        return next(iter(rows))
    header, most = None, 1
    for index, cells in rows.items():
        found = {place: kind_of("".join(cells[place : place + 1])) for place in kinds}
        words = sum(found[place] not in (kinds[place], "gap") for place in kinds)
        if words == 0 and list(found.values()).count("gap") <= (len(kinds) - 1) // 2:
            break
        if words >= most:
            header, most = index, words
    return header


def _transpose(rows: Iterator[Row], width: int) -> tuple[list[int], list[str]]:
    numbers: list[int] = []
    pieces: list[list[str]] = [[] for _column in range(width)]
    while batch := list(islice(rows, BATCH)):
        numbers += [number for number, _cells in batch]
        even = [row[1] if len(row[1]) == width else _to_width(row, width) for row in batch]
        for piece, cells in zip(pieces, zip(*even, strict=True), strict=True):
            piece.append("\0".join(cells))
    return numbers, ["\0".join(piece) for piece in pieces]


def _to_width(row: Row, width: int) -> list[str]:
    number, cells = row
    if _filled(cells[width:]):
        message = _(
            "Row {row} has more cells than the table has columns ({width}). Is there a decimal "
            "comma or other delimiter in a cell without quotation marks?"
        )
        raise SpreadsheetError(message.format(row=number, width=width))
    return (cells + [""] * width)[:width]


def _filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)
