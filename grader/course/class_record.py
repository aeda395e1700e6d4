"""The class as it stands: the results, the gradebook's marks and the course's remarks."""

from dataclasses import replace
from functools import reduce
from operator import or_

from grader.course import remarks
from grader.course.borrowed import borrowed
from grader.course.layout import Course
from grader.course.marking import Stored
from grader.course.marks import marks, maxima
from grader.course.register import Register
from grader.course.settings import Settings
from grader.course.settling import Standing
from grader.exercises import EXERCISES
from grader.records import ClassRecord, State, StudentRecord
from grader.scoring import missing_notebooks
lazy from grader.course.gradebook.tables import Gradebook


def class_record(
    course: Course,
    settings: Settings,
    register: Register,
    book: Gradebook,
    stored: dict[str, Stored],
    standings: dict[str, Standing],
) -> ClassRecord:
    edition, due, graded_before = settings.edition, book.due, book.submitters()
    numbers, worth = tuple(filter(edition.sets, EXERCISES)), maxima(edition)
    results = {student: known.result for student, known in stored.items()}
    flags = borrowed(results) if settings.personal else {}
    students = []
    for student, name in sorted(book.names().items()):
        entry = register.entry(student)
        if entry.duplicate_of and not course.submitted(student).is_dir():
            continue
        record = StudentRecord(student, entry.name or name, moodle_folder=entry.moodle_folder)
        notes, said = [*entry.notes], [*remarks.on_receiving(entry)]
        if result := results.get(student):
            standing = standings[student]
            said += remarks.on_being_a_duplicate(standing, entry)
            said += remarks.on_marking(standing, worth)
            said += remarks.on_handing_in(course, standing, entry)
            said += remarks.on_lateness(course, standing, entry, due)
            notes += [*result.notes, *missing_notebooks(result, numbers), *flags.get(student, [])]
            record = replace(
                record,
                result=result,
                marks=marks(standing.row, edition, "check"),
                words_marks=marks(standing.row, edition, "words"),
                late_penalty=sum(standing.row.penalties.values()),
                state=State.JUST_FELL if standing.has_fallen else State.NONE,
                fall=standing.history.fall,
            )
        else:
            has_files, was_graded = course.submitted(student).is_dir(), student in graded_before
            said += remarks.on_having_no_result(entry, has_files=has_files, was_graded=was_graded)
        state = reduce(or_, (state for _note, state in said), record.state)
        students.append(replace(record, notes=notes + [note for note, _state in said], state=state))
    return ClassRecord(students, numbers, sum(worth.values()), settings.lang, register.strays)
