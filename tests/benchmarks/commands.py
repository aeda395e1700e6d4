"""The commands that start from nothing, each the median of a few runs."""

import random
import statistics
import tempfile
import time
from pathlib import Path

from tests.classroom.commands import run
from tests.classroom.notebooks import Notebooks
from tests.classroom.students import varied_student

COMMANDS = [
    "--help",
    "notebooks fresh-{run}",
    "check untouched",
    "check one",
    "check worked",
    "submit worked --student sample",
    "release course-{run}",
]


def seconds(command, folder, lang):
    started = time.perf_counter()
    run("logreg", *command.split(), cwd=folder, LANGUAGE=lang)
    return time.perf_counter() - started


def main():
    print("| `logreg …` | English, s | Russian, s |\n|---|--:|--:|")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        Notebooks("student").write(folder / "untouched")
        Notebooks("student").answer(2, "ex02_p = 0.881").write(folder / "one")
        varied_student(random.Random())[0].write(folder / "worked")
        for command in COMMANDS:
            medians = (
                statistics.median(
                    seconds(command.format(run=f"{lang}{n}"), folder, lang) for n in range(3)
                )
                for lang in ("en", "ru")
            )
            label = command.removesuffix("-{run}")
            print(f"| `{label}` | {' | '.join(f'{s:.2f}' for s in medians)} |", flush=True)
