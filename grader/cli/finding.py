"""Finding the notebooks that a student already has, so that they do not get a blank set."""

import json
from contextlib import suppress
from pathlib import Path

from grader.errors import UserError
from grader.storage import load
from grader.workspace import ASSIGNMENT_FILE, Assignment, notebooks_in
from lessonlib.i18n import _

_WORK = Path("work")


def find_workspace(named: Path | None) -> Path:
    """The folder to open, given the one that the user named, if any."""
    here = Path()
    if named is None:
        return _near(here) or _WORK
    if not named.exists() and Path.cwd().parts[-1:] == named.parts and _is_workspace(here):
        return here  # `logreg lab work`, from inside it
    is_fresh = not named.is_dir() or not any(named.iterdir())
    return named if is_fresh or notebooks_in(named) else _near(named) or named


def _near(folder: Path) -> Path | None:
    """The folder or its `work`, the one workspace directly in it, or the nearest above it."""
    # An unpacked download may have a second set in `work`, and the answers in either.
    if usual := list(filter(notebooks_in, (folder, folder / _WORK))):
        return max(usual, key=_answered_cells)
    if _is_workspace(folder):
        return folder
    children = (child for child in sorted(folder.iterdir()) if not child.name.startswith("."))
    inside = list(filter(_is_workspace, children))
    if len(inside) > 1:
        message = _(
            "Several folders here hold notebooks of the course: {folders}. Name the one to open."
        )
        raise UserError(message.format(folders=", ".join(map(str, inside))))
    return next(filter(_is_workspace, (*inside, *folder.resolve().parents)), None)


def _is_workspace(folder: Path) -> bool:
    """One stray notebook, as in a Downloads folder, does not make it one."""
    with suppress(UserError, OSError):  # another program's file may have the same name
        if load(folder / ASSIGNMENT_FILE, Assignment):
            return True
    return len(notebooks_in(folder)) > 1


def _answered_cells(folder: Path) -> int:
    count = 0
    for path in notebooks_in(folder):
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
            count += sum(
                cell["metadata"].get("logreg", {}).get("role") == "answer"
                and "..." not in "".join(cell["source"])
                for cell in json.loads(path.read_bytes())["cells"]
            )
    return count
