"""This notebook's code cells as they are on disk.

A kernel cannot see the editor. It can see the saved file, which JupyterLab also saves by itself.
"""

import json
import os
import re
from dataclasses import dataclass
from pathlib import Path

from grader.exercises import EXERCISES
from grader.notebook import session
from grader.tracing import statements_in


@dataclass(frozen=True)
class Saved:
    cells: list[tuple[str | None, str]]  # each id and source
    time: float


def saved_notebook(number: int) -> Saved | None:
    """None if no readable file is known to be the one in which this exercise is being done."""
    # Set by Jupyter's server and by VS Code. Other editors leave the lesson's name to go by.
    name = os.environ.get("JPY_SESSION_NAME") or session.namespace().get("__vsc_ipynb_file__", "")
    path = session.current.folder / (Path(name).name or f"{EXERCISES[number].notebook}.ipynb")
    try:
        time = path.stat().st_mtime - 0.5  # the editor took its text a moment before it was written
        cells = json.loads(path.read_bytes())["cells"]
        code = [(c.get("id"), "".join(c["source"])) for c in cells if c["cell_type"] == "code"]
    except OSError, ValueError, LookupError, TypeError, AttributeError:
        return None
    return Saved(code, time) if code else None


def is_edited_but_not_run(number: int, saved: Saved) -> bool:
    runs = [run for run in session.current.runs if _answers(number, run.source)]
    if not runs or saved.time < runs[-1].time:
        return False  # the verdict says "unanswered" itself, or the file is older than the run
    for cell_id, source in saved.cells:
        of_this_cell = [run for run in runs if run.cell_id and run.cell_id == cell_id]
        as_run = [run.source.split() for run in of_this_cell[-1:] or runs]
        if _is_filled_in(number, source) and source.split() not in as_run:
            return True
        if f"check({number})" in source:
            break
    return False


def cells_in_order(number: int, saved: Saved) -> list[str]:
    """The notebook from top to bottom, with what has been typed and run since it was saved."""
    ids, sources = [one[0] for one in saved.cells], [one[1] for one in saved.cells]
    answering = (place for place, source in enumerate(sources) if _answers(number, source))
    answer = next(answering, len(sources) - 1)
    known = {source.strip() for source in sources}
    added: dict[str, str] = {}
    for run in (run for run in session.current.runs if run.time > saved.time):
        if run.cell_id and run.cell_id in ids:
            sources[ids.index(run.cell_id)] = run.source
        elif not run.cell_id and _answers(number, run.source):
            sources[answer] = run.source
        elif run.source.strip() not in known:
            added[run.cell_id or run.source] = run.source
    # Where a new cell stands is not known yet, so it gets the benefit of the doubt.
    sources[answer + 1 : answer + 1] = [new for new in added.values() if _answers(number, new)]
    sources[answer:answer] = [new for new in added.values() if not _answers(number, new)]
    return sources


def _answers(number: int, source: str) -> bool:
    return bool(re.search(rf"(?m)^(def +ex{number:02}_|ex{number:02}_[\w ,:]+=(?!=))", source))


def _is_filled_in(number: int, source: str) -> bool:
    """Running a stub would only erase an answer that is typed elsewhere."""
    statements = statements_in(source)
    answers = [one for one in statements if _answers(number, one.text) and not one.is_placeholder]
    return bool(answers) if statements else _answers(number, source)
