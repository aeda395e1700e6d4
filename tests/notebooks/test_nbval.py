"""nbval runs every notebook in a real kernel.

It has a pytest of its own, because xdist would deal one notebook's cells out to several workers.
"""

import re
import subprocess
import sys

import pytest

from grader.building import LESSONS, build
from grader.building.cells import new_cell
from grader.building.lessons import as_file
from grader.building.showcase import shows_output
from grader.edition import Edition
from grader.exercises import EXERCISES
from lessonlib.i18n import LANGUAGES
from tests.notebooks.committed import STALE, committed

IGNORE_PIXELS = '[pixels]\nregex: base64,[^"]*\nreplace: PIXELS\n'
WATCH = """\
import warnings
warned = []
warnings.simplefilter("always")
warnings.showwarning = lambda message, *where: warned.append(f"{message!r} at {where[1:3]}")"""
MARKS = """\
import os
os.environ["NBGRADER_EXECUTION"] = "validate"
marks = {{number: check(number) for number in {expected}}}
assert marks == {expected}, marks
assert not warned, warned"""


def expect_marks(notebook, share):
    """The notebook must earn this share of its points, and no cell of it may warn."""
    notebook["cells"].insert(0, new_cell("code", "watch", WATCH, "lesson"))
    lesson = notebook["metadata"]["logreg"]["lesson"]
    expected = {n: share * e.points for n, e in EXERCISES.items() if e.notebook == lesson}
    notebook["cells"].append(new_cell("code", "marks", MARKS.format(expected=expected), "lesson"))


def nbval(folder, notebooks):
    for notebook in notebooks:
        (folder / f"{notebook['metadata']['logreg']['lesson']}.ipynb").write_bytes(
            as_file(notebook)
        )
    (folder / "sanitize.cfg").write_text(IGNORE_PIXELS, encoding="utf-8")
    options = ["--nbval-lax", "--nbval-current-env", "--nbval-sanitize-with=sanitize.cfg"]
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", "--color=no", *options],
        cwd=folder,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    assert run.returncode == 0, f"{run.stdout}{run.stderr}\nIf outputs differ, {STALE}"
    code_cells = sum(cell["cell_type"] == "code" for n in notebooks for cell in n["cells"])
    assert f" {code_cells} passed" in run.stdout


@pytest.mark.parametrize("lang", LANGUAGES)
def test_untouched_notebooks_run_to_the_end_and_show_what_is_committed(lang, tmp_path):
    notebooks = [committed(lang, lesson) for lesson in LESSONS]
    for notebook in notebooks:
        for cell in filter(shows_output, notebook["cells"]):
            cell["execution_count"] = 1  # nbval compares only cells that were run
            cell["metadata"]["tags"] = ["nbval-check-output"]
        expect_marks(notebook, 0)
    nbval(tmp_path, notebooks)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_solved_notebooks_run_to_the_end_and_earn_full_marks(lang, tmp_path):
    notebooks = [build(lesson, Edition(lang), "solved") for lesson in LESSONS]
    for notebook in notebooks:
        # A widget that takes nothing of the student's is the same as in the untouched notebook.
        cells = notebook["cells"]
        cells[:] = [cell for cell in cells if not re.fullmatch(r"widgets\.\w+\(\)", cell["source"])]
        expect_marks(notebook, 1)
    nbval(tmp_path, notebooks)
