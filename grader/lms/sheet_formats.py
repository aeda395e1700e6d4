"""What Moodle's offline worksheet and Canvas's gradebook each expect of a grade."""

import re
from abc import ABC, abstractmethod

from grader.errors import UserError
from grader.lms.names import heading, plain_name
from grader.lms.table import MOODLE_ID, Table, is_points_possible
from lessonlib.data import cells
from lessonlib.i18n import _


class GradeSheet(ABC):
    delimiters: str  # those that the LMS can import
    allows_extra_credit: bool
    skips_zero = False
    id_column: int
    grade_column: int

    def __init__(self, table: Table) -> None:
        self.table = table

    @abstractmethod
    def maximum(self, number: int, row: list[str]) -> float | None:
        """None if the sheet does not say."""

    @abstractmethod
    def decimal_mark(self, row: list[str]) -> str: ...

    @abstractmethod
    def is_closed(self, row: list[str]) -> bool:
        """Whether this student's grade is not ours to set."""

    def unsafe_columns(self) -> list[int]:
        """Those whose import would undo what was typed in the LMS since the download."""
        return []

    def advice(self) -> list[str]:
        """What to know when uploading."""
        return []

    def _maximum(self, number: int, text: str, decimal: str | None = None) -> float:
        maximum = cells.number(text, decimal)
        if maximum is None or maximum <= 0:
            message = _("the maximum “{text}” is not a positive number. Download the table again.")
            raise self.table.error(number, message.format(text=text[:40]))
        return maximum


class MoodleSheet(GradeSheet):
    delimiters = ",;\t"
    allows_extra_credit = False
    skips_zero = True
    _MAXIMUM = ("Maximum Grade", "Максимальная оценка")
    _MODIFIED = (
        "Last modified (grade)",
        "Последнее изменение (оценка)",
        "Последнее изменение оценки",
    )

    def __init__(self, table: Table, column: str | None) -> None:
        super().__init__(table)
        ids, grades = table.column(*MOODLE_ID), table.column("Grade", "Оценка")
        if ids is None or grades is None or table.column(*self._MODIFIED) is None:
            message = _(
                "Moodle needs the columns “Identifier”, “Grade” and “Last modified (grade)”. "
                "Download the grading worksheet again."
            )
            raise UserError(message)
        if table.column("Scale", "Шкала") is not None:
            raise UserError(_("This assignment is graded on a scale. Set it to points in Moodle."))
        if column and heading(column) != table.headings[grades]:
            raise _no_such_column(column, [table.header[grades]])
        self.id_column, self.grade_column = ids, grades

    def maximum(self, number: int, row: list[str]) -> float | None:
        if self.table.column(*self._MAXIMUM) is None:
            return None
        text = self.table.cell(row, *self._MAXIMUM)
        return self._maximum(number, text, "," if "," in text else ".")  # it groups no thousands

    def decimal_mark(self, row: list[str]) -> str:
        # Moodle's language decides, not the spreadsheet's: in English it would read 7,5 as 7.
        russian = self.table.headings[self.grade_column] == "оценка"
        return "," if russian and "." not in self.table.cell(row, *self._MAXIMUM) else "."

    def is_closed(self, row: list[str]) -> bool:
        changeable = self.table.cell(row, "Grade can be changed", "Оценка может быть изменена")
        return heading(changeable) in ("no", "нет")

    def unsafe_columns(self) -> list[int]:
        # Comments, also each marker's, and the marks of several markers.
        typed = re.compile(r"feedback|comment|отзыв|коммент|^(marker|оценщик)\d+$")
        return [column for column, name in enumerate(self.table.headings) if typed.search(name)]

    def advice(self) -> list[str]:
        separators = {
            ";": _("In Moodle's upload form, choose the semicolon as the separator."),
            "\t": _("In Moodle's upload form, choose the tab as the separator."),
        }
        stale = _(
            "Upload the grades before the feedback files. If Moodle skips students as modified "
            "more recently, tick the box in its form that allows updating such records."
        )
        separator = separators.get(self.table.delimiter)
        return [separator, stale] if separator else [stale]


class CanvasSheet(GradeSheet):
    delimiters = ",;"
    allows_extra_credit = True

    def __init__(self, table: Table, column: str | None) -> None:
        super().__init__(table)
        self.id_column = table.headings.index("id")
        numbered = enumerate(table.rows, table.header_row + 1)
        self.maxima = next(((n, row) for n, row in numbered if is_points_possible(row)), None)
        self.grade_column = self._assignment(column)

    def _assignment(self, wanted: str | None) -> int:
        """The column "Title (123)": the only one, or the one asked for by any of those parts."""
        names = {
            column: found
            for column, text in enumerate(self.table.header)
            if (found := re.fullmatch(r"(.*?) ?\((\d+)\)", plain_name(text)))
            # Totals for a grading period are headed like "Final Score (2027)".
            and not re.search(r"(Current|Final|Override) (Score|Points|Grade)$", found[1])
        }
        asked = plain_name(wanted or "").casefold()
        chosen = [
            c for c, n in names.items() if not asked or asked in map(str.casefold, n.group(0, 1, 2))
        ]
        if len(chosen) == 1:
            return chosen[0]
        if not names:
            raise UserError(_("This gradebook has no assignment. Publish it, and export again."))
        if not chosen:
            raise _no_such_column(wanted or "", [found[0] for found in names.values()])
        message = _("Say with --column which of these to fill in: {columns}.")
        raise UserError(message.format(columns="; ".join(names[column][0] for column in chosen)))

    def maximum(self, number: int, row: list[str]) -> float | None:
        if self.maxima is None:
            return None
        return self._maximum(self.maxima[0], plain_name(self.maxima[1][self.grade_column]))

    def decimal_mark(self, row: list[str]) -> str:
        marks = re.findall("[.,]", self.maxima[1][self.grade_column]) if self.maxima else []
        return marks[-1] if marks else {";": ","}.get(self.table.delimiter, ".")

    def is_closed(self, row: list[str]) -> bool:
        return heading(row[self.grade_column]) in ("ex", "excused", "na")


def _no_such_column(column: str, columns: list[str]) -> UserError:
    message = _("No column for grades is headed “{column}”. The table has: {columns}.")
    return UserError(message.format(column=column, columns="; ".join(columns)))
