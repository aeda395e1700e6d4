"""Notebook cells as plain nbformat 4.5 dictionaries."""

from typing import Any, Literal

Cell = dict[str, Any]
Notebook = dict[str, Any]
Form = Literal["student", "solved", "source"]
Role = Literal["setup", "lesson", "statement", "answer", "check", "words"]


def new_cell(kind: str, id: str, source: str, role: Role, exercise: int | None = None) -> Cell:
    ours = {"role": role} if exercise is None else {"role": role, "exercise": exercise}
    cell: Cell = {"cell_type": kind, "id": id, "metadata": {"logreg": ours}, "source": source}
    if kind == "code":
        cell |= {"execution_count": None, "outputs": []}
    return cell


def for_nbgrader(cell: Cell, *, solution: bool, points: float | None = None) -> Cell:
    """With nbgrader's metadata: graded if it has points, locked unless it is to be filled in."""
    nbgrader = {
        "grade": points is not None,
        "grade_id": cell["id"],
        "locked": not solution,
        "schema_version": 3,
        "solution": solution,
        "task": False,
    }
    if points is not None:
        nbgrader["points"] = points
    return cell | {"metadata": cell["metadata"] | {"nbgrader": nbgrader}}


def statement_id(number: int) -> str:
    return f"ex{number:02}_statement"
