"""Downloads and grade sheets in each LMS's format, built from {Student: {file name: bytes}}."""

import csv
import io
import re
from dataclasses import dataclass
from datetime import datetime
from zipfile import ZIP_DEFLATED, ZipFile

MOODLE_HEADERS = {
    "en": [
        *("Identifier", "Full name", "Email address", "Status", "Grade", "Maximum Grade"),
        *("Grade can be changed", "Last modified (submission)", "Last modified (grade)"),
        "Feedback comments",
    ],
    "ru": [
        *("Идентификатор", "Полное имя", "Адрес электронной почты", "Статус", "Оценка"),
        *("Максимальная оценка", "Оценка может быть изменена", "Последнее изменение (ответ)"),
        *("Последнее изменение (оценка)", "Отзыв в виде комментария"),
    ],
}
PARTICIPANT = {"en": "Participant ", "ru": "Участник"}


@dataclass(frozen=True)
class Student:
    id: str  # Moodle's participant id, Canvas's user id or Blackboard's username
    name: str
    time: datetime | None = datetime(2027, 3, 1, 14, 5)  # None: handed in nothing
    late: bool = False
    grade: str = ""  # already in the sheet


def zipped(files):
    """The bytes of a zip of {path: bytes}."""
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def moodle_files(work, *, layout="folders", blind=None):
    """`layout` is "folders", "old folders" or "flat"; `blind` is the language of blind marking."""
    joint = {"folders": "/", "old folders": "_/", "flat": "_"}[layout]
    files = {}
    for student, own in work.items():
        name = PARTICIPANT[blind].strip() if blind else student.name.replace("_", " ")
        start = f"{name}_{student.id}_assignsubmission_file{joint}"
        files |= {start + file: content for file, content in own.items()}
    return files


def canvas_files(work, *, anonymous=False):
    files = {}
    for student, own in work.items():
        name = re.sub(r"\W", "", sortable(student.name).lower())
        late = "LATE_" * student.late
        start = f"{late}anon_{student.id:a>5}" if anonymous else f"{name}_{late}{student.id}"
        for file, content in own.items():
            files[f"{start}_{90001 + len(files)}_{file}"] = content
    return files


def blackboard_files(work, *, title="Logistic regression", receipts=True):
    """Students who differ only in their time are attempts of one person."""
    files = {}
    for student, own in work.items():
        start = f"{title}_{student.id}_attempt_{student.time:%Y-%m-%d-%H-%M-%S}"
        files |= {f"{start}_{file}": content for file, content in own.items()}
        if receipts:
            receipt = f"Name: {student.name} ({student.id})\r\nAssignment: {title}\r\n"
            files[f"{start}.txt"] = receipt.encode()
    return files


def moodle_zip(work, **options):
    return zipped(moodle_files(work, **options))


def canvas_zip(work, **options):
    return zipped(canvas_files(work, **options))


def blackboard_zip(work, **options):
    return zipped(blackboard_files(work, **options))


def moodle_worksheet(students, *, lang="en", maximum=100):
    """The bytes of the offline grading worksheet."""
    from babel.dates import format_datetime

    russian = lang == "ru"
    top = f"{maximum:.2f}".replace(".", "," if russian else ".")
    pattern = "EEEE, d MMMM y, " + ("HH:mm" if russian else "h:mm a")
    statuses = (
        ("Нет ответа на задание", "Отправлено для оценивания")
        if russian
        else ("No submission", "Submitted for grading")
    )
    rows = [MOODLE_HEADERS[lang]]
    for student in students:
        time = format_datetime(student.time, pattern, locale=lang) if student.time else "-"
        who = [PARTICIPANT[lang] + student.id, student.name, f"s{student.id}@example.org"]
        changeable = "Да" if russian else "Yes"
        rows.append([*who, statuses[time != "-"], student.grade, top, changeable, time, "-", ""])
    return table(rows)


def canvas_gradebook(students, *, assignments=None, delimiter=","):
    """The bytes of the gradebook. `assignments` is {title: points}; `grade` goes into the last."""
    assignments = assignments or {"Logistic regression (501)": 100}
    tops = [
        f"{top:.2f}".replace(".", ",") if delimiter == ";" else f"{top:.2f}"
        for top in assignments.values()
    ]
    rows = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *assignments, "Current Score"],
        ["    Points Possible", "", "", "", "", *tops, "(read only)"],
    ]
    for student in students:
        who = [sortable(student.name), student.id, f"00{student.id}", f"s{student.id}", "Group 1"]
        rows.append([*who, *["7"] * (len(assignments) - 1), student.grade, ""])
    return table(rows, delimiter)


def sortable(name):
    first, _, last = name.partition(" ")
    return f"{last}, {first}"


def table(rows, delimiter=",", encoding="utf-8-sig"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return text.getvalue().encode(encoding)
