"""Taking a download and a roster into the course. An outdated one undoes nothing."""

from grader.course.layout import Course
from grader.course.register import Register, register_of
from grader.course.submitted import contents_of, put_in_place, read_all, set_time, time_of
from grader.exercises.draws import same_id
from grader.lms.hand_in import Download
from grader.lms.roster import RosterEntry
from grader.lms.systems import is_another_person
from grader.results import Note
from grader.storage import save
from lessonlib.i18n import N_

_OUTDATED = N_(
    "The download has an earlier copy than the course, and was passed over. "
    "To grade it all the same, use --force."
)
_OTHER_NAME = N_("The roster gives this id to {name}, so its row was passed over.")


def receive(course: Course, download: Download, roster: list[RosterEntry], *, force: bool) -> None:
    register = register_of(course)
    register.strays += [note for note in download.strays if note not in register.strays]
    listed_times = {same_id(listed.student_id): listed.time for listed in roster}
    ids = _by_folded_id(course, register)
    for hand_in in download.hand_ins:
        student = ids.get(same_id(hand_in.student_id), hand_in.student_id)
        entry, folder = register.entry(student), course.submitted(student)
        entry.name = hand_in.name or entry.name
        if not hand_in.files:
            continue
        (contents, unread), present = read_all(hand_in.files), contents_of(folder)
        if unread and present and contents.items() <= present.items():
            contents = present  # the same work again, from a damaged download
        known, listed = time_of(folder), listed_times.get(same_id(student))
        if known and hand_in.time:
            is_outdated = hand_in.time < known
        elif contents == present or (known and listed and listed > known):
            is_outdated = False
        else:  # Moodle and Canvas tell no time, but an old download repeats what was replaced
            is_outdated = download.from_lms and contents in map(
                contents_of, course.replaced(student)
            )
        if is_outdated and not force:
            entry.add(Note(_OUTDATED, needs_a_look=True, for_student=False))
            continue
        entry.moodle_folder = hand_in.moodle_folder or entry.moodle_folder
        entry.late, entry.notes = hand_in.late, [*hand_in.notes, *unread]
        if contents != present:
            put_in_place(course, student, contents)
        set_time(folder, hand_in.time)
    _enrol(course, roster, register, force)
    save(course.register, register)


def _enrol(course: Course, roster: list[RosterEntry], register: Register, force: bool) -> None:
    ids = _by_folded_id(course, register)
    for listed in roster:
        student = ids.get(same_id(listed.student_id), listed.student_id)
        entry, folder = register.entry(student), course.submitted(student)
        entry.notes = [note for note in entry.notes if note.message != _OTHER_NAME]
        if is_another_person(entry.moodle_folder, listed.name):
            entry.add(
                Note(_OTHER_NAME, {"name": listed.name}, needs_a_look=True, for_student=False)
            )
            continue
        entry.name = listed.name or entry.name
        known = time_of(folder)
        if folder.exists() and listed.time and (force or not known or listed.time > known):
            set_time(folder, listed.time)


def learn_times(course: Course, roster: list[RosterEntry]) -> list[str]:
    """Fill in the times that are not known. Returns who has handed in again since theirs."""
    register, again = register_of(course), []
    for listed in roster:
        folder, entry = course.submitted(listed.student_id), register.entry(listed.student_id)
        if (
            listed.time
            and folder.exists()
            and not is_another_person(entry.moodle_folder, listed.name)
        ):
            if (known := time_of(folder)) is None:
                set_time(folder, listed.time)
            elif listed.time > known:
                again.append(listed.student_id)
    return again


def _by_folded_id(course: Course, register: Register) -> dict[str, str]:
    """An id typed in another letter case is the same student's."""
    return {same_id(student): student for student in [*register.students, *course.submitters()]}
