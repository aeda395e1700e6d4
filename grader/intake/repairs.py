"""Naming the damage that grading got round. None of it costs points."""

from collections import Counter
from pathlib import PurePosixPath

from grader.intake.reading import SavedNotebook
from grader.results import Note
from lessonlib.i18n import N_

_RENAMED = N_("{file} was recognised by its content as {lessons}.")
_FOREIGN = N_("{file} holds nothing of this course.")
_REPEATED = N_("{file}: cells were copied or split (exercises: {numbers}). All were run, in order.")
_LOST = N_(
    "{file}: cells were replaced, edited or stripped of their metadata (exercises: {numbers}). "
    "The answers were found by their names."
)


def repairs(notebook: SavedNotebook, lessons: list[str], answered: set[int]) -> list[Note]:
    file = {"file": notebook.path}
    notes = []
    if not lessons:
        notes.append(Note(_FOREIGN, file))
    elif lessons != [PurePosixPath(notebook.path).stem]:
        notes.append(Note(_RENAMED, file | {"lessons": ", ".join(lessons)}))
    found = Counter(
        cell.grade_id
        for cell in notebook.cells
        if cell.is_code and (not cell.grade_id.endswith("_check") or "check(" in cell.source)
    )
    counts = {n: (found[f"ex{n:02}"], found[f"ex{n:02}_check"]) for n in sorted(answered)}
    for message, numbers in (
        (_REPEATED, [str(number) for number, pair in counts.items() if max(pair) > 1]),
        (_LOST, [str(number) for number, pair in counts.items() if min(pair) == 0]),
    ):
        if numbers:
            notes.append(Note(message, file | {"numbers": ", ".join(numbers)}))
    return notes
