"""What no command that touches the marks may leave unsaid."""

from grader.cli.terminal import MAX_LISTED, say_list
from grader.records import ClassRecord, State
from lessonlib.i18n import _


def say_changes(record: ClassRecord) -> None:
    fallen = [(student, student.fall) for student in record.those(State.JUST_FELL)]
    say_list(
        _("Totals that went down (the report has them all):"),
        (f"{s.id} {s.name}: {fall[0]} → {fall[1]}" for s, fall in fallen if fall),
        MAX_LISTED,
    )
    for heading, state in (
        (_("An answer has changed since it was marked by hand. Mark it again:"), State.MARK_AGAIN),
        (_("Handed in work that the course does not have:"), State.WORK_MISSING),
        (_("Graded on a draft that was not submitted:"), State.DRAFT),
    ):
        say_list(heading, (f"{student.id} {student.name}" for student in record.those(state)))


def say_doubts(record: ClassRecord) -> None:
    doubts = (
        f"{student.id} {student.name}: {note}"
        for student in record.students
        for note in student.notes
        if note.needs_a_look
    )
    say_list(_("Worth a look (the report has them all):"), doubts, 2 * MAX_LISTED)
