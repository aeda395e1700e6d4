"""`logreg grade` against `nbgrader autograde` in its default configuration, in one run.

Students are generated afresh, no two alike, with their pictures saved in the notebooks. Ours is
the whole command into a course that does not exist yet: making it, confinement, the gradebook,
feedback and the report. nbgrader gets a ready course and writes no feedback. It grades the first
few of the same students, and both must give the marks that the generator expects.
"""

import random
import secrets
import shutil
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL

import psutil

from tests.classroom.commands import SCRIPTS, environment, make_plain, nbgraders_totals, run, totals
from tests.classroom.students import varied_student
from tests.lms_samples import Student, moodle_worksheet

SIZES = (5, 10, 100, 1000)
TIMED_UNDER_NBGRADER = 3


def measure(program, *arguments, cwd):
    """(seconds, the most memory that all its processes held together, in MB)"""
    command = [SCRIPTS / program, *map(str, arguments)]
    started, peak = time.perf_counter(), 0
    process = psutil.Popen(command, cwd=cwd, env=environment(), stdout=DEVNULL, stderr=DEVNULL)
    while True:
        with suppress(psutil.TimeoutExpired):
            assert process.wait(1) == 0, command
            return time.perf_counter() - started, peak / 2**20
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_full_info().pss for member in family))


def generate(folder, size, seed):
    rng, expected = random.Random(seed), {}
    for number in range(1, size + 1):
        work, total = varied_student(rng)
        work.write(folder / str(number) / "logreg")
        expected[str(number)] = round(total, 2)
    return expected


def nbgrader_alone(folder, seed):
    run("logreg", "release", folder)
    make_plain(folder)
    expected = generate(folder / "submitted", TIMED_UNDER_NBGRADER, seed)
    seconds, _ = measure("nbgrader", "autograde", "logreg", cwd=folder)
    assert nbgraders_totals(folder) == expected
    return seconds / TIMED_UNDER_NBGRADER


def ours(folder, size, seed):
    expected = generate(folder / "class", size, seed)
    grade = ("logreg", "grade", "class", "--course=course")
    seconds, memory = measure(*grade, cwd=folder)
    assert totals(folder / "course") == expected
    (folder / "sheet.csv").write_bytes(moodle_worksheet([Student(i, "Sample") for i in expected]))
    afterwards = [
        measure(*command, cwd=folder)[0]
        for command in (
            grade,
            ("logreg", "export", "sheet.csv", "--course=course", "--out=filled.csv"),
            ("logreg", "release", "course", "--words-points=1"),
        )
    ]
    shutil.rmtree(folder)
    return seconds, memory, afterwards


def main(sizes=SIZES):
    seed = secrets.randbits(32)
    with tempfile.TemporaryDirectory() as name:
        baseline = nbgrader_alone(Path(name, "plain"), seed)
        print(f"nbgrader alone: {baseline:.1f} s a student (seed {seed})\n")
        print("| Students | grade, s | s a student | Times faster | Memory, MB ", end="")
        print("| grade again, s | export, s | release new terms, s |")
        print("|--:" * 8 + "|")
        for size in sizes:
            seconds, memory, afterwards = ours(Path(name, str(size)), size, seed)
            each = seconds / size
            figures = f"{size} | {seconds:.1f} | {each:.3f} | {baseline / each:.0f} | {memory:.0f}"
            print(f"| {figures} | {' | '.join(f'{s:.1f}' for s in afterwards)} |", flush=True)
