"""What in a student's code works on their machine, and may not in grading."""

import ast
import re
import sys
from collections.abc import Iterator

from grader.notebook import session
from grader.tracing import Program, Statement, statements_in

_IN_GRADING = {
    *sys.stdlib_module_names - {"getpass", "multiprocessing", "socket", "tkinter", "urllib"},
    *("IPython", "grader", "ipywidgets", "joblib", "lessonlib", "matplotlib", "mpl_toolkits"),
    *("mpmath", "numpy", "polars", "scipy", "sklearn", "sympy", "tqdm"),
}
_CALLS = {"ProcessPoolExecutor", "expanduser", "home", "import_module", "input"}
_ELSEWHERE = re.compile(r"/\w+/|(\w+ )?~/|\.\.([/\\]|$)|[A-Za-z]:[/\\]\w|https?://")


def foreign_to_grading(statements: list[Statement], follow: bool = True) -> Iterator[str]:
    """Packages, calls and places. `follow` also looks into the student's own modules."""
    for node in (node for statement in statements for node in ast.walk(statement.node)):
        match node:
            case ast.Import([ast.alias(module), *_]) | ast.ImportFrom(str(module)):
                yield from _in_module(module, follow)
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name)) if name in _CALLS:
                yield f"{name}()"
            case ast.Constant(str(text)) if _ELSEWHERE.match(text):
                yield text


def _in_module(module: str, follow: bool) -> Iterator[str]:
    package = module.partition(".")[0]
    folder = session.current.folder / package
    file = folder.with_suffix(".py")
    if not (package in _IN_GRADING or folder.is_dir() or file.is_file()):
        yield module
    elif follow and file.is_file():
        code = statements_in(file.read_text("utf-8", "replace"))
        given = set().union(*(one.binds for one in code if not one.is_import))
        used = [code[place] for place in Program(code).trace(given)[0]]
        yield from foreign_to_grading(used, follow=False)
