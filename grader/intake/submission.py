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
    others: dict[str, HandedFile]
    notes: list[Note]
    assigned: tuple[int, ...]


def read_submission(files: list[HandedFile], student: str | None = None) -> Submission:
    """`student` gives the numbers where no notebook tells any longer whose it has."""
    unpacked = unpack(files)
    read = [read_notebook(path, data) for path, data in unpacked.notebooks.items()]
    works = [recognise(notebook) for notebook in read if not isinstance(notebook, Note)]
    notes = unpacked.notes + [note for note in read if isinstance(note, Note)]
    notes += [note for work in works for note in work.notes]

    student = next((work.student for work in works if work.declares_numbers), student)
    works = [work if work.declares_numbers else replace(work, student=student) for work in works]

    assigned = tuple(sorted(set().union(*(work.assigned for work in works)) or EXERCISES))
    if not any(work.lessons for work in works):
        notes.append(Note(_NO_NOTEBOOK, needs_a_look=True))
    return Submission(works, unpacked.others, notes, assigned)
