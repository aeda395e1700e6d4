"""The committed notebooks: the student form with the lesson's outputs, to be read on GitHub."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from nbclient import NotebookClient

from grader.building.cells import Cell, Notebook
from grader.building.lessons import as_file, build
from grader.building.sources import LESSONS
from grader.edition import Edition
from lessonlib.i18n import LANGUAGES

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def write_showcase(folder: Path) -> None:
    for lang in LANGUAGES:
        (folder / lang).mkdir(parents=True, exist_ok=True)
        for lesson in LESSONS:
            path = folder / lang / f"{lesson}.ipynb"
            path.write_bytes(as_file(with_outputs(build(lesson, Edition(lang)))))
            print(path)


def shows_output(cell: Cell) -> bool:
    """The lesson's own code does. Exercises and progress() belong to the reader."""
    is_lesson = cell["metadata"]["logreg"]["role"] in ("setup", "lesson")
    return cell["cell_type"] == "code" and is_lesson and cell["source"] != "progress()"


def with_outputs(notebook: Notebook) -> Notebook:
    cells = [cell for cell in notebook["cells"] if shows_output(cell)]
    run = nbformat.from_dict(notebook | {"cells": cells})
    with TemporaryDirectory() as empty:
        NotebookClient(run, coalesce_streams=True).execute(cwd=empty)
    outputs = {cell.id: {"outputs": [_still(out) for out in cell.outputs]} for cell in run.cells}
    return notebook | {"cells": [cell | outputs.get(cell["id"], {}) for cell in notebook["cells"]]}


def _still(output: dict[str, Any]) -> dict[str, Any]:
    """Of a widget keep the HTML, which holds its picture and alt text, and the plain text."""
    if WIDGET_VIEW not in output.get("data", {}):
        return output
    data = {kind: output["data"][kind] for kind in ("text/html", "text/plain")}
    return {"data": data, "metadata": {}, "output_type": "display_data"}
