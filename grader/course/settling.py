"""Bringing the gradebook into line with the results and the terms, in one transaction."""

from dataclasses import dataclass, replace
from datetime import datetime

from grader.course.gradebook.rows import Row
from grader.course.history import History
from grader.course.layout import Course
from grader.course.marking import Stored, digest_of_files, stored
from grader.course.marks import (
    auto_scores,
    due_date,
    exercise_of,
    late_penalties,
    late_share,
    maxima,
    total,
)
from grader.course.register import Register
from grader.course.settings import Settings
from grader.course.submitted import time_of
from grader.records import Total
from grader.storage import from_json, to_json
lazy from grader.course.gradebook.tables import Gradebook


@dataclass(frozen=True)
class Standing:
    """Where one graded student stands."""

    row: Row
    history: History
    due: datetime | None  # their own
    has_fallen: bool  # the total went down just now


def settle(
    course: Course,
    settings: Settings,
    register: Register,
    book: Gradebook,
    results: dict[str, Stored],
) -> dict[str, Standing]:
    edition, due, texts = settings.edition, book.due, book.histories()
    histories = {student: from_json(text, History) for student, text in texts.items()}
    rows = book.rows()
    before = {
        student: total(rows[student], history.edition, history.late_share)
        for student, history in histories.items()
        if student in rows
    }
    if _enter_scores(course, settings, book, results, rows):
        rows = book.rows()
    for student in results.keys() - histories.keys():
        histories[student] = History(edition, 0, results[student].files)
    if _follow_answers(book, results, histories, rows):
        rows = book.rows()
    standings = {}
    for student in results:
        row, history = rows[student], histories[student]
        own_due = due_date(due, row, register.entry(student).due)
        share = late_share(row.time, own_due, settings.late_percent)
        _enter_what_follows(book, row, history, settings, share)
        after = total(row, edition, share)
        has_fallen = history.note_total(before.get(student, Total(0, after.most)), after)
        history.edition, history.late_share = edition, share
        standings[student] = Standing(row, history, own_due, has_fallen)
    fresh = {student: to_json(histories[student]) for student in results}
    book.set_histories({id: text for id, text in fresh.items() if text != texts.get(id)})
    book.commit()
    return standings


def _enter_scores(
    course: Course,
    settings: Settings,
    book: Gradebook,
    results: dict[str, Stored],
    rows: dict[str, Row],
) -> bool:
    """Whether the gradebook lacked any score or time."""
    lacked = False
    for student, known in results.items():
        scores = auto_scores(known.result, settings.edition)
        row, time = rows.get(student), time_of(course.submitted(student))
        if (
            not row
            or row.time != time
            or any(grade.auto != scores.get(cell, 0) for cell, grade in row.grades.items())
        ):
            book.enter(student, scores, time)
            lacked = True
    return lacked


def _follow_answers(
    book: Gradebook, results: dict[str, Stored], histories: dict[str, History], rows: dict[str, Row]
) -> bool:
    """Whether any mark by hand was set aside or brought back."""
    moved = False
    for student, known in results.items():
        for cell, mark in histories[student].follow(known, rows[student]).items():
            book.set_by_hand(rows[student], cell, mark)
            moved = True
    return moved


def _enter_what_follows(
    book: Gradebook, row: Row, history: History, settings: Settings, share: float
) -> None:
    """The late penalty, and which cells wait for the instructor."""
    penalties = late_penalties(row, settings.edition, share)
    if penalties != row.penalties:
        book.set_penalties(penalties)
        row.penalties = penalties
    again = history.waiting().keys() & maxima(settings.edition).keys()
    for cell, grade in row.grades.items():
        waits = cell in again or (grade.auto is None and grade.manual is None)
        if waits != grade.waits:
            book.set_waiting(row, cell, waits)
            row.grades[cell] = replace(grade, waits=waits)


def begin_histories(course: Course, settings: Settings, book: Gradebook) -> list[str]:
    """Record a gradebook that has no histories as it stands, before anything is graded again.

    Returns the students whose marks by hand may have been given to a submission since replaced.
    """
    histories, due, doubtful = {}, book.due, []
    for student, row in book.rows().items():
        known = stored(course, student)
        share = late_share(row.time, due_date(due, row, None), settings.late_percent)
        files = known.files if known else digest_of_files(course, student)
        history = History(settings.edition, share, files)
        history.best = {
            exercise_of(cell): grade.auto or 0
            for cell, grade in row.grades.items()
            if cell.endswith("_check")
        }
        if known:
            history.follow(known, row)
        histories[student] = to_json(history)
        if course.replaced(student) and any(map(row.by_hand, row.grades)):
            doubtful.append(student)
    book.set_histories(histories)
    book.commit()
    return doubtful
