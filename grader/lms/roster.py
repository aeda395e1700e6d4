"""Who is in the class: any table of ids and names, an LMS's grade sheet included."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Literal

from grader.errors import UserError
from grader.lms.names import heading, is_test_student, plain_name
from grader.lms.table import MOODLE_ID, Table, read_table
from grader.lms.times import UnclearTime, read_time
from lessonlib.i18n import _

type Status = Literal["", "submitted", "draft", "reopened"]

# Each list has the best heading first.
IDS = (
    *MOODLE_ID,
    *("id", "username", "student id", "user id", "login", "SIS Login ID", "SIS User ID"),
    *("student number", "ID number", "логин", "имя пользователя", "id студента", "ид", "код"),
    *("код студента", "номер студента", "номер зачётки", "номер зачётной книжки", "зачётка"),
    *("студенческий билет", "индивидуальный номер"),
    *("email", "email address", "почта", "эл. почта", "адрес электронной почты"),
)
NAMES = ("full name", "student name", "student", "полное имя", "ФИО", "ФИО студента", "студент")
GIVEN_NAMES = ("first name", "given name", "name", "имя")
FAMILY_NAMES = ("last name", "surname", "family name", "фамилия")
TIMES = (
    *("Last modified (submission)", "Последнее изменение (ответ)", "Последнее изменение работы"),
    *("submitted at", "submission time", "время сдачи"),
)
DUE_DATES = ("Due date", "Последний срок сдачи", "Крайний срок сдачи", "Срок сдачи")
STATUS = ("Status", "Статус", "Состояние")
# Moodle's status begins with one of these, and ends with any extension.
STATUSES: dict[str, Status] = {
    **dict.fromkeys(("submitted", "отправлено", "ответы для оценки"), "submitted"),
    **dict.fromkeys(("draft", "черновик"), "draft"),
    **dict.fromkeys(("reopened", "возобновлено"), "reopened"),
}
EXTENSION = re.compile(
    r"(?:extension granted until|продлено до):?(.*?)(?: - | -$|$)", re.IGNORECASE
)


@dataclass(frozen=True)
class RosterEntry:
    student_id: str
    name: str = ""
    time: datetime | None = None  # aware
    due: datetime | None = None  # the student's own due date, with any extension
    status: Status = ""


@dataclass(frozen=True)
class Roster:
    entries: list[RosterEntry] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # for the instructor to read


def read_roster(
    path: Path,
    known_ids: Collection[str] = (),
    *,
    encoding: str | None = None,
    lang: str | None = None,
) -> Roster:
    """Of several columns that could be the id, the one with the most `known_ids` is taken.

    `lang` is the course's language, whose code page is assumed for a file that is not UTF-8.
    """
    no_ids = _(
        "{path} has no column of students' ids. Its first row should hold headings, such as "
        "student_id and name. Moodle's worksheet is read in English or Russian."
    )
    table = read_table(path, (_is_header, _is_header_of_a_list), no_ids, encoding, lang)
    column = _id_column(table, set(known_ids))
    if _is_foreign_worksheet(table, column, set(known_ids)):
        message = _(
            "{path} seems to be Moodle's worksheet in a language other than English or Russian, "
            "whose ids and times cannot be read. Switch Moodle's language, and download it again."
        )
        raise UserError(message.format(path=path))
    if column is None:
        raise UserError("\n".join([no_ids.format(path=path), *table.notes]))
    entries: dict[str, RosterEntry] = {}
    for number, row in table.students():
        try:
            entry = RosterEntry(
                table.student_id(number, row[column]),
                student_name(table, row),
                _time(table.cell(row, *TIMES)),
                _own_due_date(table, row),
                _status(table.cell(row, *STATUS)),
            )
        except UnclearTime as error:
            raise table.error(number, str(error)) from None
        if not entry.student_id:
            raise table.error(number, _("there is no id. Add it, or delete the row."))
        if entries.setdefault(entry.student_id, entry) != entry:
            message = _("the id {id} is in an earlier row too, with another name or time.")
            raise table.error(number, message.format(id=entry.student_id))
    students = [entry for entry in entries.values() if not is_test_student(entry.name)]
    strangers = _("No id in {path} is that of a student who handed in work. Is it the right table?")
    is_strange = known_ids and not _folded(entries) & _folded(known_ids)
    return Roster(students, table.notes + [strangers.format(path=path)] * bool(is_strange))


def student_name(table: Table, row: list[str]) -> str:
    given, family = table.cell(row, *GIVEN_NAMES), table.cell(row, *FAMILY_NAMES)
    russian = table.column("фамилия") is not None
    parts = (family, given, table.cell(row, "отчество")) if russian else (given, family)
    return table.cell(row, *NAMES) or " ".join(filter(None, parts))


def _is_header(headings: Collection[str]) -> bool:
    """Two known headings; a title above the table might hold one by chance."""
    return sum(heading(name) in headings for name in (*IDS, *NAMES, *GIVEN_NAMES)) > 1


def _is_header_of_a_list(headings: Collection[str]) -> bool:
    return any(heading(name) in headings for name in (*IDS, *NAMES, *GIVEN_NAMES))


def _id_column(table: Table, known_ids: set[str]) -> int | None:
    def known(column: int) -> int:
        return len(_folded(known_ids) & _folded(row[column] for row in table.rows))

    if (moodle := table.column(*MOODLE_ID)) is not None and table.column(*TIMES) is not None:
        return moodle
    ids = [column for name in IDS if (column := table.column(name)) is not None]
    # Folders are often named after the students themselves.
    names = [table.column(name) for name in (*NAMES, *GIVEN_NAMES, *FAMILY_NAMES)]
    return max(ids + [c for c in names if c is not None and known(c)], key=known, default=None)


def _is_foreign_worksheet(table: Table, column: int | None, known_ids: set[str]) -> bool:
    """Its ids are like "Teilnehmer/in12", and two headings are like "Last modified (…)"."""
    if table.column(*MOODLE_ID) is not None:
        return False
    if column is not None and _folded(row[column] for row in table.rows) & _folded(known_ids):
        return False
    numbers = [re.fullmatch(r"\D{4,}(\d+)\s*", row[0]) for _number, row in table.students()]
    starts = [text.partition("(")[0] for text in table.header if re.search(r"\(\D+\)$", text)]
    is_alike = len(set(starts)) < len(starts) or any(n and n[1] in known_ids for n in numbers)
    return is_alike and all(numbers)


def _folded(ids: Iterable[str]) -> set[str]:
    return {plain_name(text).casefold() for text in ids}


def _status(text: str) -> Status:
    return next((code for start, code in STATUSES.items() if text.casefold().startswith(start)), "")


def _own_due_date(table: Table, row: list[str]) -> datetime | None:
    """As in Moodle, an extension takes the place of the due date."""
    extension = EXTENSION.search(table.cell(row, *STATUS))
    return _time(extension[1] if extension else table.cell(row, *DUE_DATES), deadline=True)


def _time(text: str, *, deadline: bool = False) -> datetime | None:
    return read_time(text, deadline=deadline) if text.strip("-–— ") else None
