"""Answering as a student does: the whole way from a value or a cell to its verdict."""

import json
from pathlib import Path

import numpy as np

import lessonlib
from grader.building.sources import exercise_file, joined, render
from grader.exercises import EXERCISES
from grader.judging.collect import CellRun, collect
from grader.judging.judge import judge
from lessonlib.i18n import language

KEY = json.loads((Path(__file__).parents[2] / "answers.json").read_text("utf-8"))["answers"]


def task_of(name, student=None):
    return EXERCISES[int(name[2:4])].task(student)


def verdict_in(namespace, name, student=None, seed=0, cells=()):
    task = task_of(name, student)
    reading = json.dumps(collect(task, name, namespace, seed, cells), allow_nan=False)
    return judge(task, name, json.loads(reading), seed)


def verdict(name, value, student=None, seed=0):
    return verdict_in({name: value}, name, student, seed)


def run(*sources):
    """The namespace that these cells leave, errors skipped, and their history."""
    namespace, cells = {"np": np, "ll": lessonlib, "__name__": "__main__"}, []
    for source in sources:
        try:
            exec(source, namespace)
            cells.append(CellRun(source, None))
        except Exception as error:
            cells.append(CellRun.of(source, error))
    return namespace, cells


def verdict_after(name, *sources, student=None, seed=0):
    namespace, cells = run(*sources)
    return verdict_in(namespace, name, student, seed, cells)


def part(number, name, student=None, lang="en"):
    with language(lang):
        parameters = EXERCISES[number].task(student).parameters
        return joined(render(exercise_file(number), lang, parameters, (name,)), name)


def by_hand(value):
    """A number or vector rounded to three significant digits; a formula as it is."""
    if isinstance(value, str):
        return value
    return [by_hand(item) for item in value] if np.ndim(value) else float(f"{value:.3g}")


def answers_of(kind, student=None):
    tasks = [exercise.task(student) for exercise in EXERCISES.values()]
    return {n: a for task in tasks for n, a in task.answers.items() if isinstance(a, kind)}
