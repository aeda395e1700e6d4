"""This notebook's code cells as they are on disk.

A kernel cannot see the editor. It can see the saved file, which JupyterLab also saves by itself.
"""

import json
import os
from dataclasses import dataclass
from pathlib import Path

from grader.exercises import EXERCISES
from grader.notebook import session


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
