"""What the course has to say about a student: each remark is a note and a state."""

from collections.abc import Iterator
from datetime import datetime

from grader.course.gradebook.rows import ByHand
from grader.course.layout import Course
from grader.course.marks import exercise_of
from grader.course.register import Entry
from grader.course.settling import Standing
from grader.course.submitted import has_old_time
from grader.records import State
from grader.results import Note
from grader.text import points
from lessonlib.i18n import N_

type Remark = tuple[Note, State]

_NOT_GRADED = N_("Handed in, but not graded yet. Run `logreg grade` again.")
_FILES_GONE = N_("This student was graded before, but their files are no longer in submitted/.")
_OUTDATED = N_(
    "The download has an earlier copy than the course, and was passed over. "
    "To grade it all the same, use --force."
)
_OTHER_NAME = N_("The roster or download gives this id to {name}, and was passed over.")
_NO_FILES = N_("The roster says that work was handed in at {time}. Download it, and grade again.")
_NEWER = N_(
    "The roster says that work was handed in at {time}, but the course has earlier files, and "
    "the mark is theirs. Download the new ones, and grade again. If they are the same, put "
    "that time in timestamp.txt."
)
_SAME_FILES = N_(
    "The roster gives a later time, {time}, for the same files, and they keep the earlier one. "
    "To take the roster's, use --force or correct timestamp.txt."
)
_DATED_EARLIER = N_(
    "The late penalty rests on the roster's time, but the dates of the files do not bear it out. "
    "Grade a fresh zip, confirm the time with --force, or correct timestamp.txt."
)
_DUPLICATE = N_(
    "This is student {id}, whom an earlier version filed under a wrong id. Marks by hand that "
    "{id} does not get: {marks}. Enter them there, and delete submitted/{folder}."
)
_REOPENED = N_("The attempt has been reopened. The mark is for what was handed in before.")
_DRAFT = N_("The LMS has this as a draft that was not submitted. It was graded all the same.")
_RESUBMITTED = N_("This replaces an earlier submission.")
_TIME_UNKNOWN = N_("The time of handing in is not known, so there is no late penalty.")
_LATE_BY_LMS = N_("The LMS calls this late but gives no time, so there is no late penalty.")
_LATE = N_("Handed in {hours} h after the due date.")
_EXTENDED = N_("The due date was extended to {time}.")
_OLD_TIME = N_("The files are new but their time is not. Give a fresh worksheet as --roster.")
_ODD_MARK = N_("A mark made by hand is below zero or above the points that its cell is worth.")
_WORDS_WAITING = N_("“In your own words” waits for your mark in exercises {numbers}.")
_ANSWER_CHANGED = N_(
    "The answer to exercise {number} has changed since you marked it, and waits to be marked "
    "again. It had: {mark}"
)
_WORDS_CHANGED = N_(
    "“In your own words” in exercise {number} has changed since you marked it, and waits to be "
    "marked again. It had: {mark}"
)
_FEWER_POINTS = N_("These exercises earn fewer points than they once did: {exercises}.")


def on_receiving(entry: Entry) -> Iterator[Remark]:
    if entry.passed_over:
        yield _to_look_at(_OUTDATED)
    if entry.other_name:
        yield _to_look_at(_OTHER_NAME, name=entry.other_name)


def on_having_no_result(entry: Entry, *, has_files: bool, was_graded: bool) -> Iterator[Remark]:
    if has_files:
        yield _to_look_at(_NOT_GRADED, State.NOT_GRADED)
    elif was_graded:
        yield _to_look_at(_FILES_GONE, State.WORK_MISSING)
    elif entry.listed_time and entry.status != "reopened":
        yield _to_look_at(_NO_FILES, State.WORK_MISSING, time=_shown(entry.listed_time))


def on_handing_in(course: Course, standing: Standing, entry: Entry) -> Iterator[Remark]:
    time, listed = standing.row.time, entry.listed_time
    if course.earlier(standing.row.id).exists():
        yield Note(_RESUBMITTED), State.NONE
    if entry.status == "reopened":
        yield _to_look_at(_REOPENED)
    elif listed and (time is None or listed > time) and not entry.was_newest_at(listed):
        yield _to_look_at(_NEWER, State.WORK_MISSING, time=_shown(listed))
    elif entry.status == "draft":
        yield _to_look_at(_DRAFT, State.DRAFT)


def on_lateness(
    course: Course, standing: Standing, entry: Entry, usual_due: datetime | None
) -> Iterator[Remark]:
    time, due = standing.row.time, standing.due
    # A roster gives no seconds, so a date that differs by less than a minute is the usual one.
    if due and usual_due and (due - usual_due).total_seconds() >= 60:
        yield Note(_EXTENDED, {"time": _shown(due)}), State.NONE
    if due and has_old_time(course, standing.row.id):
        yield _to_look_at(_OLD_TIME)
    if time and due:
        yield from _on_doubtful_time(entry, time, due)
    if time and due and time > due:
        hours = max((time - due).total_seconds() / 3600, 0.1)
        yield Note(_LATE, {"hours": f"{hours:.1f}"}), State.NONE
    elif time is None and entry.late:
        yield _to_look_at(_LATE_BY_LMS)
    elif time is None and due:
        yield Note(_TIME_UNKNOWN, for_student=False), State.TIME_UNKNOWN


def _on_doubtful_time(entry: Entry, time: datetime, due: datetime) -> Iterator[Remark]:
    listed = None if entry.status == "reopened" else entry.listed_time
    is_doubted = time == entry.doubted_time
    if listed and listed > max(time, due) and entry.was_newest_at(listed):
        details = {"time": _shown(listed)}
        yield Note(_SAME_FILES, details, needs_a_look=is_doubted, for_student=False), State.NONE
    elif is_doubted and time > due and not entry.was_newest_at(time):
        yield _to_look_at(_DATED_EARLIER)


def on_being_a_duplicate(standing: Standing, entry: Entry) -> Iterator[Remark]:
    if entry.duplicate_of:
        by_hand = {cell: standing.row.by_hand(cell) for cell in standing.row.grades}
        marks = [f"{cell}: {text}" for cell, mark in by_hand.items() if (text := _as_entered(mark))]
        listed = "; ".join(marks) or "—"
        yield _to_look_at(_DUPLICATE, id=entry.duplicate_of, marks=listed, folder=standing.row.id)


def on_marking(standing: Standing, worth: dict[str, float]) -> Iterator[Remark]:
    grades, history = {cell: standing.row.grades[cell] for cell in worth}, standing.history
    if any(not 0 <= (grades[cell].manual or 0) <= most for cell, most in worth.items()):
        yield _to_look_at(_ODD_MARK)
    for cell, mark in history.waiting().items():
        if cell in worth:
            message = _WORDS_CHANGED if cell.endswith("_words") else _ANSWER_CHANGED
            number = str(exercise_of(cell))
            yield _to_look_at(message, State.MARK_AGAIN, number=number, mark=_as_entered(mark))
    unmarked = {cell: grade.auto for cell, grade in grades.items() if grade.manual is None}
    if words := [str(exercise_of(cell)) for cell, auto in unmarked.items() if auto is None]:
        note = Note(_WORDS_WAITING, {"numbers": ", ".join(words)}, for_student=False)
        yield note, State.WORDS_WAITING
    fewer = [
        f"{exercise_of(cell)} ({points(best)} → {points(auto)})"
        for cell, auto in unmarked.items()
        if cell.endswith("_check") and auto is not None
        if auto < (best := history.best.get(exercise_of(cell), 0))
    ]
    if fewer:
        yield Note(_FEWER_POINTS, {"exercises": ", ".join(fewer)}, needs_a_look=True), State.NONE


def _to_look_at(message: str, state: State = State.NONE, **details: str) -> Remark:
    return Note(message, details, needs_a_look=True, for_student=False), state


def _shown(time: datetime) -> str:
    return f"{time.astimezone():%Y-%m-%d %H:%M %Z}"


def _as_entered(mark: ByHand) -> str:
    parts = [points(mark.points)] if mark.points is not None else []
    parts += [f"+{points(mark.extra)}"] if mark.extra else []
    return " ".join([*parts, f"“{mark.comment}”"] if mark.comment else parts)
