"""The committed notebooks: the student form with the lesson's outputs, to be read on GitHub."""

import re
from base64 import b64decode, b64encode
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from nbclient import NotebookClient
from PIL import Image

from grader.building.cells import Cell, Notebook
from grader.building.lessons import as_file, build
from grader.building.sources import LESSONS
from grader.edition import Edition
from lessonlib.i18n import LANGUAGES

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
PICTURE_WIDTH = 1200  # pixels: a compromise between sharpness and the size of the repository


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
    page = re.sub(r'(?<=image/jpeg;base64,)[^"]+', _lighter, output["data"]["text/html"])
    data = {"text/html": page, "text/plain": output["data"]["text/plain"]}
    return {"data": data, "metadata": {}, "output_type": "display_data"}


def _lighter(encoded: re.Match[str]) -> str:
    picture, lighter = Image.open(BytesIO(b64decode(encoded[0]))), BytesIO()
    picture.thumbnail((PICTURE_WIDTH, PICTURE_WIDTH))
    picture.save(lighter, "JPEG", quality=70, optimize=True)
    return b64encode(lighter.getvalue()).decode("ascii")
