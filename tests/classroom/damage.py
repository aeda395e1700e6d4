"""Harmless edits: each changes `Notebooks` in place, and none should cost a point."""

import ast
import copy
import json

from tests.classroom.notebooks import code_cell
from tests.lms_samples import zipped


def _pick(work, rng, *roles):
    """(the cells of a notebook, a place among them) for a cell with one of these roles."""
    places = [
        (notebook["cells"], place)
        for notebook in work.notebooks()
        for place, cell in enumerate(notebook["cells"])
        if cell.get("role", cell["metadata"].get("logreg", {}).get("role")) in roles
    ]
    return rng.choice(places)


def _remember_roles(work):
    """Outside the metadata, so that later edits still find their cells once that is stripped."""
    for cell in work.cells():
        cell.setdefault("role", cell["metadata"].get("logreg", {}).get("role"))


def copy_an_answer(work, rng):
    cells, place = _pick(work, rng, "answer")
    cells.insert(place, copy.deepcopy(cells[place]))


def split_an_answer(work, rng):
    cells, place = _pick(work, rng, "answer")
    lines = cells[place]["source"].splitlines()
    starts = [statement.lineno - 1 for statement in ast.parse(cells[place]["source"]).body]
    cut = rng.choice(starts[1:] or [len(lines)])
    halves = ("\n".join(lines[:cut]), "\n".join(lines[cut:]) or "# the rest")
    cells[place : place + 1] = [copy.deepcopy(cells[place]) | {"source": half} for half in halves]


def retype_an_answer(work, rng):
    cells, place = _pick(work, rng, "answer")
    cells[place] = code_cell(cells[place]["source"]) | {"role": "answer"}


def turn_an_answer_into_markdown(work, rng):
    cells, place = _pick(work, rng, "answer")
    cells[place]["cell_type"] = rng.choice(["markdown", "raw"])


def delete_one_of_ours(work, rng):
    cells, place = _pick(work, rng, rng.choice(["check", "lesson", "setup"]))
    del cells[place]


def move_one_of_ours(work, rng):
    cells, place = _pick(work, rng, rng.choice(["check", "lesson", "setup"]))
    cells.insert(rng.randrange(len(cells)), cells.pop(place))


def break_one_of_ours(work, rng):
    cells, place = _pick(work, rng, rng.choice(["check", "lesson", "setup"]))
    cells[place]["source"] = f"import nummpy\n{cells[place]['source']}"


def retag_a_check(work, rng):
    cells, place = _pick(work, rng, "check")
    _remember_roles(work)
    nbgrader = {"grade_id": "ex01", "solution": True, "points": 50, "schema_version": 3}
    cells[place]["metadata"] = {"nbgrader": nbgrader, "tags": ["skip-execution"]}


def use_an_old_schema(work, rng):
    for cell in work.cells():
        cell["metadata"].get("nbgrader", {})["schema_version"] = 1


def strip_metadata(work, rng):
    _remember_roles(work)
    for part in [*work.notebooks(), *work.cells()]:
        part["metadata"] = {}
        part.pop("id", None)


def save_in_colab(work, rng):
    for notebook in work.notebooks():
        notebook["nbformat_minor"] = 0
        notebook["metadata"]["widgets"] = {"application/vnd.jupyter.widget-state+json": {"a": {}}}
    for cell in work.cells():
        cell.pop("id", None)
        cell["metadata"]["id"] = f"{rng.getrandbits(48):x}"


def rename(work, rng):
    name = rng.choice(sorted(work))
    folder = rng.choice(["", "homework/", "Мои работы/final/"])
    suffix = rng.choice([".ipynb", " (1).IPYNB", ".ipynb.txt", ".json"])
    work[f"{folder}Untitled{rng.getrandbits(32)}{suffix}"] = work.pop(name)


def merge(work, rng):
    names = sorted(name for name in work if isinstance(work[name], dict))
    first, *others = rng.sample(names, rng.randint(1, len(names)))
    for name in others:
        work[first]["cells"] += work.pop(name)["cells"]


def copy_a_notebook(work, rng):
    work[f"Copy{rng.getrandbits(32)}.ipynb"] = copy.deepcopy(rng.choice(work.notebooks()))


EDITS = [
    *(copy_an_answer, split_an_answer, retype_an_answer, turn_an_answer_into_markdown),
    *(delete_one_of_ours, move_one_of_ours, break_one_of_ours, retag_a_check),
    *(use_an_old_schema, strip_metadata, save_in_colab, rename, merge, copy_a_notebook),
]


def saved_on_windows(work):
    """With a BOM, and CRLF both between the lines of the file and inside the cells."""
    for cell in work.cells():
        cell["source"] = cell["source"].replace("\n", "\r\n").splitlines(keepends=True)
    return {
        name: json.dumps(notebook, indent=1, ensure_ascii=False)
        .replace("\n", "\r\n")
        .encode("utf-8-sig")
        for name, notebook in work.items()
    }


def zipped_on_a_mac(work):
    files = {f"homework/{name}": content for name, content in work.files().items()}
    debris = {f"__MACOSX/homework/._{name}": b"\0\5\26\7" for name in work}
    return {"homework.zip": zipped(files | debris | {"homework/notes.pdf": b"%PDF-1.7"})}
