"""Writing the grades, the feedback and the report from what the course holds now."""

import secrets

from grader.building import LESSONS
from grader.course.class_record import class_record
from grader.course.gradebook import open_gradebook
from grader.course.layout import Course
from grader.course.marking import current, show_on_terms
from grader.course.register import register_of
from grader.course.release import finish_release
from grader.course.settings import Settings, settings_of
from grader.course.settling import settle
from grader.course.submitted import TIMESTAMP
from grader.records import ClassRecord
from grader.reports import feedback_page, report_page, write_feedback_zip, write_grades
from grader.storage import write

# Students fetch a page for each of their notebooks. This one has no exercises, so it gets ours.
FETCHED_AS = LESSONS[0]
_SECRET = "submission_secret.txt"


def publish(course: Course) -> ClassRecord:
    settings = settings_of(course)
    finish_release(course)
    record = _settled(course, settings)
    if not record.students:
        return record
    write_grades(record, course.grades)
    # A Russian Excel does not split lines at commas.
    if settings.lang == "ru" or course.grades_for_excel.exists():
        write_grades(record, course.grades_for_excel, semicolons=True)
    graded = [student for student in record.students if student.result]
    for student in graded:
        page = feedback_page(student, record, solutions=settings.show_solutions)
        _write_feedback(course, student.id, page)
    if pages := {s.id: course.feedback(s.id) for s in graded if s.moodle_folder}:
        write_feedback_zip(record, pages, course.feedback_zip)
    write(course.report, report_page(record))
    return record


def _settled(course: Course, settings: Settings) -> ClassRecord:
    register, submitters = register_of(course), course.submitters()
    stored = {student: known for student in submitters if (known := current(course, student))}
    for student, known in stored.items():
        show_on_terms(course, student, known, settings.edition)
    names = {student: entry.name for student, entry in register.students.items()}
    with open_gradebook(course) as book:
        book.enrol(dict.fromkeys(submitters, "") | names)
        standings = settle(course, settings, register, book, stored)
        return class_record(course, settings, register, book, stored, standings)


def _write_feedback(course: Course, student: str, page: str) -> None:
    """With the two files that `nbgrader release_feedback` reads beside every page."""
    index, submitted = course.feedback(student), course.submitted(student)
    write(index, page)
    time, secret = (
        path.read_bytes().strip() if path.is_file() else b""
        for path in (submitted / TIMESTAMP, submitted / _SECRET)
    )
    write(index.with_name(TIMESTAMP), time if time.isascii() else b"")
    if secret.isalnum():  # the work came through nbgrader's exchange
        write(index.with_name(_SECRET), secret)
        write(index.with_stem(FETCHED_AS), page)
    elif not index.with_name(_SECRET).exists():
        write(index.with_name(_SECRET), secrets.token_hex())
