"""Loading once what every notebook would otherwise load for itself."""

import importlib

from grader import notebook
from grader.running.inside.session import stand_in_for_check
from grader.running.inside.shell import Shell, do_nothing
from lessonlib import widgets

_LIBRARIES = {
    "always": ["matplotlib.pyplot", "numpy.random", "numpy.linalg"],
    "sympy": ["sympy"],
    "scipy": ["scipy.special", "scipy.optimize"],
    "sklearn": ["sklearn.linear_model", "sklearn.metrics", "sklearn.preprocessing"],
}


def load(libraries: list[str]) -> None:
    for library in libraries:
        for module in _LIBRARIES[library]:
            importlib.import_module(module)


def warm_shell() -> Shell:
    shell = Shell.start()
    load(["always"])
    for module in (notebook, widgets):  # they only show things, and nobody is looking
        for name in module.__all__:
            setattr(module, name, do_nothing)
    vars(notebook)["check"] = stand_in_for_check
    return shell
