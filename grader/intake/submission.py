"""One student's files, read and recognised."""

from dataclasses import dataclass, replace

from grader.exercises import EXERCISES
from grader.intake.reading import read_notebook
from grader.intake.recognising import Work, recognise
from grader.intake.unpacking import unpack
from grader.lms.files import HandedFile
from grader.results import Note
from lessonlib.i18n import N_

_NO_NOTEBOOK = N_("No notebook of this course could be read among the files.")


@dataclass(frozen=True)
class Submission:
    works: list[Work]
    files: dict[str, HandedFile]
    notes: list[Note]
    assigned: tuple[int, ...]


def read_submission(files: list[HandedFile], student: str | None = None) -> Submission:
    """`student` gives the numbers where no notebook tells any longer whose it has."""
    unpacked = unpack(files)
    works, notes = [], list(unpacked.notes)
    for path in unpacked.notebooks:  # one at a time, as each may be large
        notebook = read_notebook(path, unpacked.files[path])
        if isinstance(notebook, Note):
            notes.append(notebook)
        else:
            works.append(recognise(notebook))
    notes += [note for work in works for note in work.notes]

    student = next((work.student for work in works if work.declares_numbers), student)
    works = [work if work.declares_numbers else replace(work, student=student) for work in works]

    assigned = tuple(sorted(set().union(*(work.assigned for work in works)) or EXERCISES))
    if not any(work.lessons for work in works):
        notes.append(Note(_NO_NOTEBOOK, needs_a_look=True))
    return Submission(works, unpacked.files, notes, assigned)
