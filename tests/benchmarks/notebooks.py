"""What a student waits for: the first cell, Run All, check() and progress()."""

import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from jupyter_client.manager import run_kernel

from grader.building import LESSONS, build, write_notebooks
from grader.edition import Edition
from grader.exercises import EXERCISES

BARE_IMPORT = "import numpy, matplotlib.pyplot, ipywidgets"
REPEATS = 7


@contextmanager
def kernel(folder):
    """A fresh kernel, as a function that runs a cell and returns the seconds until its reply."""

    def run(code):
        began = time.perf_counter()
        reply = client.execute_interactive(code, output_hook=lambda _message: None)
        assert reply["content"]["status"] == "ok", reply["content"]
        return time.perf_counter() - began

    with run_kernel(kernel_name="python3", cwd=folder) as client:
        yield run


def code_cells(lesson, form, lang="en"):
    cells = build(lesson, Edition(lang), form)["cells"]
    return [cell["source"] for cell in cells if cell["cell_type"] == "code"]


def first_cell(folder):
    codes = [BARE_IMPORT, *(code_cells(LESSONS[0], "student", lang)[0] for lang in ("en", "ru"))]
    times = {code: [] for code in codes}
    for code in codes * REPEATS:
        with kernel(folder) as run:
            times[code].append(run(code))
    bare, english, russian = map(median, times.values())
    yield "Bare import of numpy, matplotlib.pyplot and ipywidgets", f"{bare:.2f} s"
    yield "First cell, English", f"{english:.2f} s, {english / bare:.2f} times the bare import"
    yield "First cell, Russian", f"{russian:.2f} s, {russian / bare:.2f} times the bare import"


def run_all_and_checks(folder):
    checks = {}
    for lesson in LESSONS:
        with kernel(folder) as run:
            yield (
                f"Run All, {lesson}, solved",
                f"{sum(map(run, code_cells(lesson, 'solved'))):.1f} s",
            )
            for number, exercise in EXERCISES.items():
                if exercise.notebook == lesson:
                    checks[number] = median(run(f"check({number})") for _ in range(REPEATS))
    for number in EXERCISES:
        yield f"check({number}), warm", f"{1000 * checks[number]:.0f} ms"


def progress(folder, form):
    write_notebooks(Path(folder) / form, Edition(), form)
    with kernel(Path(folder) / form) as run:
        run(code_cells(LESSONS[0], form)[0])
        yield f"progress(), {form} notebooks", f"{run('progress()'):.1f} s"


def main():
    print("| In a real kernel | Time |\n|---|---|")
    with TemporaryDirectory() as folder:
        write_notebooks(Path(folder) / "run", Edition(), "solved")
        for rows in (
            first_cell(folder),
            run_all_and_checks(Path(folder) / "run"),
            progress(folder, "student"),
            progress(folder, "solved"),
        ):
            for row in rows:
                print("| {} | {} |".format(*row), flush=True)
