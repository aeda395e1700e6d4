"""The class as it stands: stored results, brought into line with the gradebook."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from grader.course.borrowed import borrowed
from grader.course.gradebook.rows import Row
from grader.course.layout import Course
from grader.course.marking import result_of
from grader.course.marks import auto_scores, late_penalties, marks, maxima
from grader.course.register import Entry, register_of
from grader.course.settings import Settings
from grader.course.submitted import time_of
from grader.exercises import EXERCISES
from grader.records import ClassRecord, StudentRecord
from grader.results import Note, Result
from lessonlib.i18n import N_

if TYPE_CHECKING:
    from grader.course.gradebook.tables import Gradebook

NOT_GRADED = N_("Handed in, but not graded yet. Run `logreg grade` again.")
WORDS_WAITING = N_("“In your own words” waits for your mark in exercises {numbers}.")
TIME_UNKNOWN = N_("The time of handing in is not known, so there is no late penalty.")
_LATE_BY_LMS = N_("The LMS calls this late but gives no time, so there is no late penalty.")
_LATE = N_("Handed in {hours} h after the due date.")
_OLD_TIME = N_("The files are new but their time is not. Give a fresh worksheet as --roster.")
_ODD_MARK = N_("A mark made by hand is below zero or above the points that its cell is worth.")
_RESUBMITTED = N_("This replaces an earlier submission.")
_OLD_MARKS = N_("Marks made by hand were kept, and may have been given to an earlier submission.")


def class_record(course: Course, settings: Settings, book: Gradebook) -> ClassRecord:
    register, edition = register_of(course), settings.edition
    stored = {student: result_of(course, student, settings) for student in course.submitters()}
    results = {student: result for student, result in stored.items() if result}
    names = {student: entry.name for student, entry in register.students.items()}
    book.enrol(dict.fromkeys(stored, "") | names)
    rows = _settle(course, settings, book, results)
    flags = borrowed(results) if settings.personal else {}
    has_due_date, worth = book.due is not None, maxima(edition)
    students = []
    for student, name in sorted(book.names().items()):
        entry = register.entry(student)
        name, notes = entry.name or name, entry.notes
        if student not in results:
            waiting = [_for_instructor(NOT_GRADED)] if student in stored else []
            students.append(StudentRecord(student, name, notes=notes + waiting))
            continue
        row, result = rows[student], results[student]
        notes = [*notes, *result.notes, *flags.get(student, [])]
        notes += _on_marking(course, row, worth)
        notes += _on_lateness(course, row, entry, has_due_date)
        students.append(
            StudentRecord(
                student,
                name,
                result,
                marks(row, edition, "check"),
                marks(row, edition, "words"),
                sum(row.penalties.values()),
                notes,
                entry.moodle_folder,
            )
        )
    numbers, max_total = tuple(filter(edition.sets, EXERCISES)), sum(worth.values())
    return ClassRecord(students, numbers, max_total, settings.lang, register.strays)


def _settle(
    course: Course, settings: Settings, book: Gradebook, results: dict[str, Result]
) -> dict[str, Row]:
    """Enter whatever the gradebook lacks: after a cut-short run, or a change of the terms."""
    rows = book.rows()
    stale = False
    for student, result in results.items():
        scores, time = auto_scores(result, settings.edition), time_of(course.submitted(student))
        row = rows.get(student)
        if (
            not row
            or row.time != time
            or any(g.auto != scores.get(c, 0) for c, g in row.grades.items())
        ):
            book.enter(student, scores, time)
            stale = True
    rows = book.rows() if stale else rows
    changed: dict[str, float] = {}
    for row in rows.values():
        penalties = late_penalties(row, settings.edition, settings.late_percent)
        if penalties != row.penalties:
            changed |= penalties
            row.penalties = penalties
    book.set_penalties(changed)
    return rows


def _on_marking(course: Course, row: Row, worth: dict[str, float]) -> Iterator[Note]:
    if any(not 0 <= (row.grades[cell].manual or 0) <= most for cell, most in worth.items()):
        yield _for_instructor(_ODD_MARK)
    if waiting := [cell for cell, g in row.grades.items() if g.auto is None and g.manual is None]:
        numbers = ", ".join(sorted(cell[2:].removesuffix("_words") for cell in waiting))
        yield Note(WORDS_WAITING, {"numbers": numbers}, for_student=False)
    if course.earlier(row.id).exists():
        yield Note(_RESUBMITTED)
        if any(grade.manual is not None for grade in row.grades.values()):
            yield _for_instructor(_OLD_MARKS)


def _on_lateness(course: Course, row: Row, entry: Entry, has_due_date: bool) -> Iterator[Note]:
    if has_due_date and row.time and row.time in map(time_of, course.replaced(row.id)):
        yield _for_instructor(_OLD_TIME)
    if row.seconds_late > 0:
        yield Note(_LATE, {"hours": f"{max(row.seconds_late / 3600, 0.1):.1f}"})
    elif row.time is None and entry.late:
        yield _for_instructor(_LATE_BY_LMS)
    elif row.time is None and has_due_date:
        yield Note(TIME_UNKNOWN, for_student=False)


def _for_instructor(message: str) -> Note:
    return Note(message, needs_a_look=True, for_student=False)
