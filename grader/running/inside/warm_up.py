"""Loading once what every notebook would otherwise load for itself."""

import importlib
import os
import shutil
import sys
from functools import cache
from pathlib import Path

from grader import notebook
from grader.exercises import EXERCISES
from grader.exercises.fits import lenient
from grader.judging import GRADING_SEED
from grader.running.inside.session import Session, stand_in_for_check, stand_in_for_practice
from grader.running.inside.shell import Shell, do_nothing
from grader.running.inside.steps import Steps
from grader.running.job import Cell, Job
from lessonlib import widgets
from lessonlib.i18n import LANGUAGES, _, language

_LIBRARIES = {
    "always": ["matplotlib.pyplot", "numpy.random", "numpy.linalg"],
    "sympy": ["sympy"],
    "scipy": ["scipy.special", "scipy.optimize"],
    "sklearn": ["sklearn.linear_model", "sklearn.metrics", "sklearn.preprocessing"],
}
_REHEARSAL = """
import matplotlib.pyplot as plt
from grader.notebook import check
from lessonlib.i18n import _
plt.plot([0, 1], label=_("anything")), plt.legend(), plt.close("all")
"""
_REHEARSAL_OF_A_FIT = """
from sklearn.linear_model import LogisticRegression
for solver in ("lbfgs", "newton-cg", "saga"):
    LogisticRegression(solver=solver).fit([[0], [1]], [0, 1]).predict_proba([[0]])
"""


@cache
def load(library: str) -> None:
    if library in LANGUAGES:  # compiling its messages reads files that a notebook may not
        with language(library):
            _(library)
        return
    modules = list(map(importlib.import_module, _LIBRARIES[library]))
    if library == "sklearn":  # the student's may be older than ours
        model = modules[0].LogisticRegression
        model.__init__ = lenient(model.__init__, set())


def warm_shell() -> Shell:
    shell = Shell.start()
    load("always")
    for module in (notebook, widgets):  # they only show things, and nobody is looking
        for name in module.__all__:
            setattr(module, name, do_nothing)
    vars(notebook).update(check=stand_in_for_check, practice=stand_in_for_practice)
    vars(sys.modules["matplotlib"])["use"] = do_nothing  # there is no screen
    vars(shutil).update(copymode=do_nothing, copystat=do_nothing)  # no file's mode can be changed
    return shell


def rehearse(shell: Shell, scratch: Path) -> None:
    """Fill the caches that the libraries fill on first use, and leave no name behind."""
    fits = [_REHEARSAL_OF_A_FIT] if "sklearn" in sys.modules else []
    cells = [Cell("own", source) for source in (_REHEARSAL, *fits)]
    with Path(os.devnull).open("wb") as nowhere:
        for lang in LANGUAGES:
            job = Job(cells, [], list(EXERCISES), lang, None, GRADING_SEED, scratch=str(scratch))
            Session(job, shell, Steps(job, nowhere.fileno())).run()
    shell.reset()
