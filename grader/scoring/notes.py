"""What the student and the instructor are told about how a notebook ran."""

from grader.intake.recognising import Work
from grader.judging.plain import shorten
from grader.results import ExerciseResult, Note
from grader.running.runner import Run
from lessonlib.i18n import N_

MAX_CELLS_NAMED = 5  # for their errors, in each notebook

_CELL_STOPPED = N_("{file}: the cell that starts with “{line}” was stopped, because {reason}.")
_CELL_FAILED = N_("{file}: the cell that starts with “{line}” raised an error: {error}")
_CELL_WENT_ON = N_(
    "{file}: the cell that starts with “{line}” went on without something that grading lacks "
    "or does not allow: {error}"
)
_ANSWER_STOPPED = N_("{file}: {name} was stopped, because {reason}.")
_HINDERED = N_(
    "{file}: {name} may be right, but depends on something that grading lacks or does not "
    "allow: {error}"
)
_WAS_RIGHT = N_(
    "{file}: the saved notebook shows {name} as right, but running it afresh does not. The "
    "answer was changed after its check, or depends on something outside the saved cells."
)
_UNFINISHED = N_("{file} could not be run to its end: time ran out, or Python kept crashing.")
_REVIVED = N_("{file}: the text cell that starts with “{line}” was run as code.")
_RESTORED = N_("{file}: lesson cells were missing or changed, so the original ones were run first.")


def notes_on(work: Work, run: Run) -> list[Note]:
    file, transcript = {"file": work.path}, run.transcript
    cells = {
        str(place): file | {"line": cell.source.partition("\n")[0][:60]}
        for place, cell in enumerate(work.cells)
    }
    revived = dict.fromkeys(map(str, transcript.revived))
    notes = [Note(_REVIVED, cells[place]) for place in revived if place in cells]
    if transcript.restored:
        notes.append(Note(_RESTORED, file))
    notes += [
        Note(_CELL_STOPPED, cells.pop(place) | {"reason": reason}, needs_a_look=True)
        for place, reason in run.reasons.items()
        if place in cells
    ]
    troubles = ((_CELL_FAILED, transcript.errors), (_CELL_WENT_ON, transcript.obstacles))
    notes += [
        Note(message, cells[str(place)] | {"error": shorten(error)})
        for message, errors in troubles
        for place, error in errors.items()
        if str(place) in cells
    ][:MAX_CELLS_NAMED]
    if transcript.failure:
        notes.append(Note(_UNFINISHED, file, needs_a_look=True))
    return notes


def doubts_about(attempt: ExerciseResult, work: Work, run: Run) -> dict[str, Note]:
    """By the answer's name: why it may lose its points to grading, and not to a mistake."""
    notes = {}
    for name in attempt.verdicts:
        about = {"file": work.path, "name": name}
        if reason := run.reasons.get(name):
            notes[name] = Note(_ANSWER_STOPPED, about | {"reason": reason}, needs_a_look=True)
        elif obstacle := run.transcript.hindered.get(name):
            notes[name] = Note(_HINDERED, about | {"error": shorten(obstacle)}, needs_a_look=True)
        elif name in work.shown_right:
            notes[name] = Note(_WAS_RIGHT, about, needs_a_look=True)
    return notes
