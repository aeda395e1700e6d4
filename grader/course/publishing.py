"""Writing the grades, the feedback and the report from what the course holds now."""

from grader.course.class_record import class_record
from grader.course.gradebook import open_gradebook
from grader.course.layout import Course
from grader.course.release import finish_release
from grader.course.settings import settings_of
from grader.records import ClassRecord
from grader.reports import feedback_page, report_page, write_feedback_zip, write_grades
from grader.storage import write


def publish(course: Course) -> ClassRecord:
    settings = settings_of(course)
    finish_release(course)
    with open_gradebook(course) as book:
        record = class_record(course, settings, book)
    if not record.students:
        return record
    write_grades(record, course.grades)
    if settings.lang == "ru":  # a Russian Excel does not split lines at commas
        write_grades(record, course.grades_for_excel, semicolons=True)
    graded = [student for student in record.students if student.result]
    for student in graded:
        page = feedback_page(student, record, solutions=settings.show_solutions)
        write(course.feedback(student.id), page)
    if pages := {s.id: course.feedback(s.id) for s in graded if s.moodle_folder}:
        write_feedback_zip(record, pages, course.feedback_zip)
    write(course.report, report_page(record))
    return record
