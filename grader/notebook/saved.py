"""Noticing an answer cell that was edited but not run.

A kernel cannot see the editor. It can see the saved file, which JupyterLab also saves by itself.
"""

import json
import os
import re
from pathlib import Path

from grader.exercises import EXERCISES
from grader.notebook import session


def edited_but_not_run(number: int) -> bool:
    binds = re.compile(rf"^(def +)?ex{number:02}_", re.MULTILINE)
    runs = [run for run in session.current.runs if binds.search(run.source)]
    path = _this_notebook(number)
    try:
        saved_at = path.stat().st_mtime
        cells = json.loads(path.read_text(encoding="utf-8-sig"))["cells"]
        saved = [(c.get("id"), "".join(c["source"])) for c in cells if c["cell_type"] == "code"]
    except OSError, ValueError, LookupError, TypeError, AttributeError:
        return False  # no readable file, so it cannot be known
    if not runs or saved_at < runs[-1].time:
        return False  # the verdict says "unanswered" itself, or the file is older than the run
    for cell_id, source in saved:
        of_this_cell = [run for run in runs if run.cell_id and run.cell_id == cell_id]
        as_run = [run.source.split() for run in of_this_cell[-1:] or runs]
        if binds.search(source) and source.split() not in as_run:
            return True
    return False


def _this_notebook(number: int) -> Path:
    name = os.environ.get("JPY_SESSION_NAME", "")  # set by Jupyter's server, not by other editors
    return session.current.folder / (Path(name).name or f"{EXERCISES[number].notebook}.ipynb")
