"""A whole notebook, as a chain of small transforms of its authored file."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from grader.building.cells import Cell, Form, Notebook, new_cell
from grader.building.exercises import exercise_cells
from grader.building.outline import lesson_title
from grader.building.sources import LESSONS, Block, render
from grader.edition import Edition
from lessonlib.i18n import _, language

# By its cell's id, since JupyterLab does not follow a link to a Cyrillic heading.
PROGRESS = "00_start.ipynb#cell-id=00_start-09"

SETUP = """\
# {comment}
import matplotlib.pyplot as plt
import numpy as np

import lessonlib as ll
from grader.notebook import check, hint, practice, progress, solution, start
from lessonlib import widgets

start({arguments})"""


def build(lesson: str, edition: Edition, form: Form = "student") -> Notebook:
    with language(edition.lang):
        blocks = render(lesson, edition.lang, {"edition": edition})
        opening, *body = _cells(
            _merge_prose(_stub_or_solution(blocks, form)), lesson, edition, form
        )
        cells = [opening, _setup(lesson, edition), *body, _links(lesson, edition.lang)]
    return new_notebook(cells, lesson, edition)


def new_notebook(cells: list[Cell], lesson: str, edition: Edition) -> Notebook:
    metadata = {
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python"},
        "logreg": {"lang": edition.lang, "lesson": lesson, "student": edition.student},
    }
    return {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}


def write_notebooks(folder: Path, edition: Edition, form: Form = "student") -> list[Path]:
    """Write the notebooks that the folder lacks, and return those."""
    folder.mkdir(parents=True, exist_ok=True)
    written = []
    for lesson in LESSONS:
        path = folder / f"{lesson}.ipynb"
        content = as_file(build(lesson, edition, form))
        try:
            with path.open("xb") as file:
                file.write(content)
        except FileExistsError:
            continue
        except OSError:  # half a notebook would never be replaced
            path.unlink(missing_ok=True)
            raise
        written.append(path)
    return written


def as_file(notebook: Notebook) -> bytes:
    return f"{json.dumps(notebook, ensure_ascii=False, indent=1)}\n".encode()


def _stub_or_solution(blocks: Iterable[Block], form: Form) -> Iterator[Block]:
    """Keep one cell of each ungraded pair."""
    dropped = "stub" if form == "solved" else "solution"
    return (block for block in blocks if block.part != dropped)


def _merge_prose(blocks: Iterable[Block]) -> list[Block]:
    """Join neighbouring Markdown cells, up to the next heading."""
    merged: list[Block] = []
    for block in blocks:
        if merged and _is_prose(merged[-1]) and _is_prose(block) and block.text[:1] != "#":
            merged[-1] = replace(merged[-1], text=f"{merged[-1].text}\n\n{block.text}")
        else:
            merged.append(block)
    return merged


def _is_prose(block: Block) -> bool:
    return block.kind == "markdown" and block.exercise is None


def _cells(blocks: list[Block], lesson: str, edition: Edition, form: Form) -> Iterator[Cell]:
    for place, block in enumerate(blocks):
        if block.exercise is None:
            yield new_cell(block.kind, f"{lesson}-{place:02}", block.text, "lesson")
        else:
            yield from exercise_cells(block.exercise, edition, form)


def _setup(lesson: str, edition: Edition) -> Cell:
    arguments = [f"lang={_literal(edition.lang)}"]
    if edition.student is not None:
        arguments.append(f"student={_literal(edition.student)}")
    if edition.exercises is not None:
        arguments.append(f"exercises={list(edition.exercises)}")
    if not edition.solutions:
        arguments.append("solutions=False")
    comment = _("Run this cell first (Shift+Enter), and again after each restart of the kernel.")
    code = SETUP.format(comment=comment, arguments=", ".join(arguments))
    return new_cell("code", f"{lesson}-setup", code, "setup")


def _literal(text: str) -> str:
    """Any text as a Python string on one line, in double quotes where it holds none."""
    return repr(text) if '"' in text else f'"{repr(text)[1:-1]}"'


def _links(lesson: str, lang: str) -> Cell:
    def link(to: str) -> str:
        return f"[{lesson_title(to, lang)}]({to}.ipynb)"

    place = LESSONS.index(lesson)
    links = [f"← {link(previous)}" for previous in LESSONS[:place][-1:]]
    if place:
        links.append("[" + _("Your progress") + f"]({PROGRESS})")
    links += [f"{link(following)} →" for following in LESSONS[place + 1 :][:1]]
    return new_cell("markdown", f"{lesson}-links", "---\n\n" + " | ".join(links), "lesson")
