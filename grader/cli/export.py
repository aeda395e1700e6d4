"""logreg export"""

from argparse import Namespace

from grader.cli.changes import say_changes, say_doubts
from grader.cli.terminal import MAX_LISTED, say, say_list
from grader.course.layout import Course
from grader.course.opening import opened
from grader.course.publishing import publish
from grader.course.receiving import update_from
from grader.errors import UserError
from grader.lms.roster import read_roster
from grader.lms.sheets import fill_sheet
from grader.records import ClassRecord, State
from lessonlib.i18n import _


def run(options: Namespace) -> None:
    course, out = Course(options.course.resolve()), options.out.resolve()
    if out in course.own_files() or course.root in out.parent.parents:
        message = _("{path} belongs to the course. Give --out another name.")
        raise UserError(message.format(path=options.out))
    with opened(course, say) as settings:
        # Moodle's worksheet has the times that its zip lacks. A spreadsheet may have spoilt them.
        try:
            roster = read_roster(options.file, encoding=options.encoding, lang=settings.lang)
        except UserError as error:
            unread = [error]
        else:
            unread = []
            update_from(course, roster.entries)
        record = publish(course)
    if waiting := _ids(record, State.NOT_GRADED):
        message = _("Not graded yet: {students}. Run `logreg grade` again first.")
        raise UserError(message.format(students=", ".join(waiting)))
    filled = fill_sheet(options.file, record, options.out, options.column, options.encoding)
    say("\n".join(filled.lines()))
    say_changes(record)
    say_list(_("The times and extensions in the table were not read:"), unread)
    for heading, state in (
        (_("“In your own words” is not marked yet, and counts 0:"), State.WORDS_WAITING),
        (_("No known time of handing in, and so no late penalty:"), State.TIME_UNKNOWN),
    ):
        say_list(heading, _ids(record, state), MAX_LISTED)
    say_doubts(record)
    say()
    say(_("Upload {path}").format(path=options.out))


def _ids(record: ClassRecord, state: State) -> list[str]:
    return [student.id for student in record.those(state)]
