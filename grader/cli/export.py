"""logreg export"""

from argparse import Namespace
from contextlib import suppress

from grader.cli.terminal import MAX_LISTED, say, say_list
from grader.course.class_record import NOT_GRADED, TIME_UNKNOWN, WORDS_WAITING
from grader.course.layout import Course
from grader.course.publishing import publish
from grader.course.receiving import learn_times
from grader.course.settings import settings_of
from grader.errors import UserError
from grader.lms.roster import read_roster
from grader.lms.sheets import fill_sheet
from grader.records import ClassRecord
from lessonlib.i18n import _


def run(options: Namespace) -> None:
    course, out = Course(options.course.resolve()), options.out.resolve()
    lang = settings_of(course).lang
    if out in course.own_files() or course.root in out.parent.parents:
        message = _("{path} belongs to the course. Give --out another name.")
        raise UserError(message.format(path=options.out))
    handed_in_again = []
    with course.locked():
        # Moodle's worksheet has the times that its zip lacks. A spreadsheet may have spoilt them.
        with suppress(UserError):
            roster = read_roster(options.file, encoding=options.encoding, lang=lang)
            handed_in_again = learn_times(course, roster.entries)
        record = publish(course)
    if waiting := _noted(record, NOT_GRADED):
        message = _("Not graded yet: {students}. Run `logreg grade` again first.")
        raise UserError(message.format(students=", ".join(waiting)))
    filled = fill_sheet(options.file, record, options.out, options.column, options.encoding)
    say("\n".join(filled.lines()))
    say_list(
        _("“In your own words” is not marked yet, and counts 0:"), _noted(record, WORDS_WAITING)
    )
    say_list(_("Handed in again since the download that was graded:"), handed_in_again)
    say_list(
        _("No known time of handing in, and so no late penalty:"),
        _noted(record, TIME_UNKNOWN),
        MAX_LISTED,
    )
    doubtful = [s.id for s in record.students if any(note.needs_a_look for note in s.notes)]
    say_list(_("Worth a look (the report has them all):"), doubtful, MAX_LISTED)
    say()
    say(_("Upload {path}").format(path=options.out))


def _noted(record: ClassRecord, message: str) -> list[str]:
    return [s.id for s in record.students if any(note.message == message for note in s.notes)]
