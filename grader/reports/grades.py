"""grades.csv: a row for each student."""

import csv
import io
import re
from pathlib import Path

from grader.exercises import EXERCISES
from grader.records import ClassRecord, StudentRecord
from grader.storage import write
from grader.text import points, readable
from lessonlib.i18n import _, language

# Excel splits at "," or ";" as the computer's region says, so a cell may begin after either.
_FORMULA = re.compile(r"""(?:^|(?<=[,;]))(?=[\s"]*[=+@-])""")


def write_grades(record: ClassRecord, path: Path, *, semicolons: bool = False) -> None:
    """`semicolons`, with decimal commas, is what Excel expects in Russia and much of Europe."""

    def number(value: float | None) -> str:
        return "" if value is None else points(value).replace(".", "," if semicolons else ".")

    text = io.StringIO()
    table = csv.writer(text, delimiter=";" if semicolons else ",")
    exercises = [f"ex{exercise:02}" for exercise in EXERCISES]
    table.writerow(["student_id", "name", "total", "max_total", *exercises, "notes"])
    with language(record.lang):
        for student in record.students:
            marks = [student.total, record.max_total, *(_earned(student, n) for n in EXERCISES)]
            who = [_as_text(student.id), _as_text(student.name)]
            table.writerow([*who, *map(number, marks), _as_text(" ".join(_notes(student)))])
    # Only the byte order mark tells Excel that the file is UTF-8.
    write(path, readable(text.getvalue()).encode("utf-8-sig"))


def _earned(student: StudentRecord, number: int) -> float | None:
    if student.result is None or number not in student.marks:
        return None
    return student.whole_mark(number).points


def _notes(student: StudentRecord) -> list[str]:
    notes = [_("Nothing was handed in.")] if student.handed_in_nothing else []
    if student.late_penalty:
        notes.append(_("Late penalty: {points}.").format(points=points(student.late_penalty)))
    if student.fall:
        before, after = student.fall
        message = _("The total went down from {before} to {after}.")
        notes.append(message.format(before=before, after=after))
    return notes + [str(note) for note in student.notes]


def _as_text(text: str) -> str:
    return _FORMULA.sub("'", re.sub(r"[\x00-\x1f\x7f-\x9f]+", " ", text))
