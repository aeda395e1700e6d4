"""The instructor's page: how the class did, what to teach again, and what to look at."""

from statistics import fmean, median

from grader.exercises import EXERCISES
from grader.records import ClassRecord, State, StudentRecord
from grader.reports import statistics
from grader.reports.pages import render
from grader.reports.reading import reading
from lessonlib.i18n import _, language

MISTAKES_SHOWN = 10
DIFFICULT_BELOW = 0.5
WEAK_BELOW = 0.2  # the usual line below which an item is said not to discriminate


def report_page(record: ClassRecord) -> str:
    """In the instructor's language. It links to feedback/<id>/logreg/index.html beside it."""
    graded = [student for student in record.students if student.result]
    totals = [student.total or 0 for student in graded]
    with language(record.lang):
        mistakes = statistics.mistakes(graded, record.exercises)
        doubts = [(student, found) for student in record.students if (found := _doubts(student))]
        unmarked = record.those(State.WORDS_WAITING)
        looked_at = {student.id for student in unmarked} | {
            student.id for student, _found in doubts
        }
        return render(
            "report.html",
            record=record,
            graded=graded,
            absent=[student for student in record.students if student.handed_in_nothing],
            doubts=doubts,
            unmarked=unmarked,
            to_look_at=len(looked_at) + len(record.strays),
            fallen=[student for student in graded if student.fall],
            mean=fmean(totals) if totals else None,
            median=median(totals) if totals else None,
            counts=statistics.histogram(totals, record.max_total),
            items=statistics.items(graded, record.exercises),
            mistakes=[mistake for mistake in mistakes if not mistake.of_form][:MISTAKES_SHOWN],
            slips=[mistake for mistake in mistakes if mistake.of_form][:MISTAKES_SHOWN],
            titles={number: _(EXERCISES[number].title) for number in record.exercises},
            reading=lambda number: reading(number, record.lang),
            difficult_below=DIFFICULT_BELOW,
            weak_below=WEAK_BELOW,
            fewest=statistics.FEWEST_TO_CORRELATE,
        )


def _doubts(student: StudentRecord) -> list[str]:
    doubts = [str(note) for note in student.notes if note.needs_a_look]
    marks = [*student.marks.values(), *student.words_marks.values()]
    if student.result and not any(mark.points or mark.by_hand for mark in marks):
        doubts.append(_("No answer earned a point. Are these the right files?"))
    return doubts
