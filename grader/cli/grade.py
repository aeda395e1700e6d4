"""logreg grade"""

import statistics
import time
from argparse import Namespace
from contextlib import ExitStack, suppress
from pathlib import Path

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from grader.cli.changes import say_changes, say_doubts
from grader.cli.terminal import MAX_LISTED, say, say_list
from grader.course.dating import when_saved
from grader.course.grading import Outcome, grade
from grader.course.layout import Course
from grader.course.opening import opened
from grader.course.receiving import receive
from grader.course.release import found
from grader.course.settings import Settings, settings_of
from grader.errors import UserError
from grader.lms.downloads import Download, open_download
from grader.lms.roster import Roster, read_roster
from grader.records import State
from grader.running.reach import require_confinement
from grader.text import points
from lessonlib.i18n import _, current_language


def run(options: Namespace) -> None:
    started = time.monotonic()
    course = Course(options.course.resolve())
    if options.workers is not None and options.workers < 1:
        raise UserError(_("--workers must be 1 or more."))
    if not options.trust_submissions:
        require_confinement(course.root, options.submissions or course.root)
    with ExitStack() as stack:
        download = _download(options.submissions, options.encoding, course, stack)
        if options.submissions and not course.exists():
            _read_roster(options, course, download, current_language())  # a bad one makes no course
            found(course, Settings(current_language()))
        settings = stack.enter_context(opened(course, say))
        roster = _read_roster(options, course, download, settings.lang)
        for note in download.notes + roster.notes:
            say(note)
        saved = when_saved(options.submissions, download)
        receive(course, download, roster.entries, saved=saved, force=options.force)
        outcome = _grade_with_progress(course, options)
    _tell(outcome, course, time.monotonic() - started)


def _download(
    path: Path | None, encoding: str | None, course: Course, stack: ExitStack
) -> Download:
    if path is None or path.resolve() == course.root / "submitted":
        return Download([], [])
    if course.root.is_relative_to(path.resolve()):
        message = _("The course would lie among the submissions. Keep it outside {path}.")
        raise UserError(message.format(path=path))
    lang = None
    with suppress(UserError):  # there may be no course yet
        lang = settings_of(course).lang
    return stack.enter_context(open_download(path, encoding=encoding, lang=lang))


def _read_roster(options: Namespace, course: Course, download: Download, lang: str) -> Roster:
    if not options.roster:
        return Roster()
    ids = [*course.submitters(), *(hand_in.student_id for hand_in in download.hand_ins)]
    return read_roster(options.roster, ids, encoding=options.encoding, lang=lang)


def _grade_with_progress(course: Course, options: Namespace) -> Outcome:
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), refresh_per_second=4) as progress:
        bar = progress.add_task(_("Grading"), total=None)
        return grade(
            course,
            course.submitters(),
            confined=not options.trust_submissions,
            force=options.force,
            workers=options.workers,
            on_progress=lambda done, total: progress.update(
                bar, completed=done, total=total, visible=total > 0
            ),
        )


def _tell(outcome: Outcome, course: Course, seconds: float) -> None:
    record = outcome.record
    counts = _("Graded: {graded}. Unchanged: {unchanged}. Time: {seconds:.1f} s.")
    say(counts.format(graded=outcome.graded, unchanged=outcome.unchanged, seconds=seconds))
    if totals := [student.total for student in record.students if student.total is not None]:
        figures = (statistics.median(totals), min(totals), max(totals), record.max_total)
        median, lowest, highest, most = map(points, figures)
        marks = _("Median {median}, lowest {lowest}, highest {highest}, out of {most}.")
        say(marks.format(median=median, lowest=lowest, highest=highest, most=most))
    absent = [s for s in record.students if s.handed_in_nothing]
    say_list(_("Handed in nothing:"), (f"{s.id} {s.name}" for s in absent), MAX_LISTED)
    say_changes(record)
    say_doubts(record)
    say_list(_("Given to no student:"), record.strays, MAX_LISTED)
    if untimed := len(record.those(State.TIME_UNKNOWN)):
        message = _(
            "Submissions with no known time, and so with no late penalty: {count}. "
            "For Moodle, give its grading worksheet as --roster."
        )
        say(f"\n{message.format(count=untimed)}")
    tables = (course.grades, course.grades_for_excel)
    outputs = (*tables, course.report, course.root / "feedback", course.feedback_zip)
    say_list(_("Written:"), (path for path in outputs if path.exists()))
    if outcome.failures:
        message = _("The grader itself failed on these, and did not grade them:")
        errors = (f"{student}\n{error}" for student, error in outcome.failures.items())
        raise UserError("\n".join([message, *errors]))
