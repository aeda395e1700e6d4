"""logreg export"""

from argparse import Namespace

from grader.cli.terminal import say, say_list
from grader.course.class_record import NOT_GRADED, WORDS_WAITING
from grader.course.layout import Course
from grader.course.publishing import publish
from grader.course.settings import settings_of
from grader.errors import UserError
from grader.lms.sheets import fill_sheet
from grader.records import ClassRecord
from lessonlib.i18n import _


def run(options: Namespace) -> None:
    course = Course(options.course.resolve())
    settings_of(course)
    with course.locked():
        record = publish(course)
    if waiting := _noted(record, NOT_GRADED):
        message = _("Not graded yet: {students}. Run `logreg grade` again first.")
        raise UserError(message.format(students=", ".join(waiting)))
    filled = fill_sheet(options.file, record, options.out, options.column)
    say("\n".join(filled.lines()))
    say_list(
        _("“In your own words” is not marked yet, and counts 0:"), _noted(record, WORDS_WAITING)
    )
    say(_("Upload {path}").format(path=options.out))


def _noted(record: ClassRecord, message: str) -> list[str]:
    return [s.id for s in record.students if any(note.message == message for note in s.notes)]
