"""The exercises. A file `exNN.py` here that declares `exNN` is all it takes to add one."""

import pkgutil
from importlib import import_module

from grader.exercises.declaration import Exercise
from grader.judging.task import Task

_declared: list[Exercise] = [
    getattr(import_module(f"{__name__}.{module.name}"), module.name)
    for module in pkgutil.iter_modules(__path__)
    if module.name.removeprefix("ex").isdigit()
]

EXERCISES = {exercise.number: exercise for exercise in sorted(_declared, key=lambda e: e.number)}

__all__ = ["EXERCISES", "Exercise", "Task"]
