"""Filling in the grade sheet that the instructor downloaded."""

import csv
import io
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

from grader.errors import UserError
from grader.lms.names import is_test_student, plain_name
from grader.lms.roster import student_name
from grader.lms.sheet_formats import CanvasSheet, GradeSheet, MoodleSheet
from grader.lms.systems import is_another_person
from grader.lms.table import MOODLE_ID, read_table
from grader.records import ClassRecord
from grader.storage import write
from lessonlib.data.cells import readings
from lessonlib.i18n import _


@dataclass(frozen=True)
class Filled:
    """What was done. Students are given as "Name (id)"."""

    column: str
    graded: list[str] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)  # of those: the cell held another grade
    capped: list[str] = field(default_factory=list)  # of those: extra credit was cut off
    zeros: list[str] = field(default_factory=list)  # of those: the import may skip the grade
    nothing_handed_in: list[str] = field(default_factory=list)
    closed: list[str] = field(default_factory=list)  # excused, locked or not assigned
    other_name: list[str] = field(default_factory=list)  # the same id, but another person
    only_in_sheet: list[str] = field(default_factory=list)
    only_in_course: list[str] = field(default_factory=list)
    advice: list[str] = field(default_factory=list)

    def lines(self) -> list[str]:
        """All of it as plain text for the instructor."""
        lists = {
            _("An earlier grade was replaced"): self.replaced,
            _("Cut to the maximum, above which Moodle takes no grade"): self.capped,
            _("Moodle's import may skip a grade of 0, so check it there or type it in"): self.zeros,
            _("Left as it was, since the course has no work of theirs"): self.nothing_handed_in,
            _("Left as it was, since it is excused, locked or not assigned"): self.closed,
            _("Left as it was, since the work with this id bears another name"): self.other_name,
            _("Left as it was, since the course has no such student"): self.only_in_sheet,
            _("Graded, but not in the table"): self.only_in_course,
        }
        first = _("Grades written in the column “{column}”: {count}.")
        return [
            first.format(column=self.column, count=len(self.graded)),
            *(f"{what}: {'; '.join(who)}." for what, who in lists.items() if who),
            *self.advice,
        ]


def fill_sheet(
    sheet: Path,
    record: ClassRecord,
    out: Path,
    column: str | None = None,
    encoding: str | None = None,
) -> Filled:
    """Write to `out` a copy of `sheet` with the totals, scaled to the sheet's maximum."""
    grades = _read(sheet, column, encoding, record.lang)
    if out.exists() and out.samefile(sheet):
        raise UserError(_("The downloaded table is never overwritten. Give --out another name."))
    if out.suffix.lower() in (".xlsx", ".xls", ".ods"):
        raise UserError(_("Moodle and Canvas import only CSV. Give --out a name ending in .csv."))
    table = grades.table
    filled = Filled(plain_name(table.header[grades.grade_column]))
    students = {student.id: student for student in record.students}
    seen = set()
    for number, row in table.students():
        student_id, name = table.student_id(number, row[grades.id_column]), student_name(table, row)
        seen.add(student_id)
        student, who = students.get(student_id), _who(name, student_id)
        if grades.is_closed(row):
            filled.closed.append(who)
        elif student is None:
            filled.only_in_sheet.extend([] if is_test_student(name) else [who])
        elif student.total is None:
            filled.nothing_handed_in.append(who)
        elif is_another_person(student.moodle_folder, name):
            filled.other_name.append(who)
        else:
            _fill(grades, number, row, student.total, record.max_total, filled, who)
    if not seen & students.keys():
        message = _("No id in {path} is that of a student in the course. Is it the right table?")
        raise UserError(message.format(path=sheet))
    filled.only_in_course.extend(
        _who(s.name, s.id) for s in record.students if s.result and s.id not in seen
    )
    if unsafe := [plain_name(table.header[column]) for column in grades.unsafe_columns()]:
        message = _("The copy leaves out “{columns}”, so it cannot erase what was typed in Moodle.")
        filled.advice.append(message.format(columns="; ".join(unsafe)))
    filled.advice.extend([*table.notes, *grades.advice()])
    write(out, _importable(grades))
    return filled


def _read(path: Path, column: str | None, encoding: str | None, lang: str) -> GradeSheet:
    neither = _(
        "{path} is neither Moodle's grading worksheet, in English or Russian, nor Canvas's "
        "gradebook. Download one of those as CSV."
    )
    table = read_table(path, (_is_moodle, _is_canvas), neither, encoding, lang)
    return CanvasSheet(table, column) if _is_canvas(table.headings) else MoodleSheet(table, column)


def _is_moodle(headings: Collection[str]) -> bool:
    return any(name in headings for name in MOODLE_ID)


def _is_canvas(headings: Collection[str]) -> bool:
    return "id" in headings and "section" in headings


def _fill(
    grades: GradeSheet,
    number: int,
    row: list[str],
    total: float,
    max_total: float,
    filled: Filled,
    who: str,
) -> None:
    maximum = grades.maximum(number, row)
    if maximum is None and not filled.advice:
        unscaled = _("The table gives no maximum, so the grades are out of {points:g}.")
        filled.advice.append(unscaled.format(points=max_total))
    grade = round(total * maximum / max_total if maximum and max_total else total, 2)
    if maximum and grade > maximum and not grades.allows_extra_credit:
        grade = maximum
        filled.capped.append(who)
    before = plain_name(row[grades.grade_column])
    if grade not in readings(before).values():
        if grade == 0 and grades.skips_zero:
            filled.zeros.append(who)
        if before:
            filled.replaced.append(who)
    row[grades.grade_column] = f"{grade:.2f}".replace(".", grades.decimal_mark(row))
    filled.graded.append(who)


def _importable(grades: GradeSheet) -> bytes:
    """UTF-8, with the headings first and a separator that the LMS takes."""
    table, text, unsafe = grades.table, io.StringIO(), grades.unsafe_columns()
    rows = [row for row in (table.header, *table.rows) if any(row)]
    kept = [c for c, cells in enumerate(zip(*rows, strict=True)) if any(cells) and c not in unsafe]
    delimiter = table.delimiter if table.delimiter in grades.delimiters else ","
    writer = csv.writer(text, delimiter=delimiter, lineterminator="\n")
    writer.writerows([row[column] for column in kept] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _who(name: str, student_id: str) -> str:
    return f"{name} ({student_id})" if name and student_id else name or student_id
