"""Why an answer may fare worse in grading than it does in this kernel.

Grading runs the saved cells from the top, on another machine, with nobody at the keyboard.
"""

import ast
import re
import sys
from collections import Counter
from collections.abc import Iterator

from grader.judging.plain import shorten
from grader.notebook import session
from grader.notebook.saved import Saved, saved_notebook
from grader.running.limits import Limits
from grader.tracing import HISTORY, Statement, statements_in, trace
from lessonlib.i18n import _

_IN_GRADING = {
    *sys.stdlib_module_names - {"getpass", "multiprocessing", "socket", "tkinter", "urllib"},
    *("IPython", "grader", "ipywidgets", "joblib", "lessonlib", "matplotlib", "mpl_toolkits"),
    *("mpmath", "numpy", "scipy", "sklearn", "sympy", "tqdm"),
}
_ELSEWHERE = re.compile(r"""(?<=['"])(/\w+/|~/|\.\.[/\\]|[A-Za-z]:[/\\]|https?://)[^'"]*""")


def warnings_on(number: int, right: list[str]) -> list[str]:
    """`right` names the answers that have something to lose."""
    saved = saved_notebook(number)
    if saved and _is_edited_but_not_run(number, saved):
        return [
            _(
                "The saved answer cell has not been run as it now stands, so this verdict does not "
                "see it. Run that cell (Shift+Enter), then check again."
            )
        ]
    if not right:
        return []
    as_run = [statement for run in session.current.runs for statement in run.finished]
    layout = _layout(number, saved) if saved else None
    warnings = (next(_warnings_on(name, number, as_run, layout), None) for name in right)
    return list(filter(None, warnings))


def _warnings_on(
    name: str, number: int, as_run: list[Statement], layout: list[Statement] | None
) -> Iterator[str]:
    places, unbound = trace({name}, as_run)
    behind = [as_run[place] for place in places]
    unsteady = sorted(filter(HISTORY.fullmatch, unbound))
    if layout is not None:
        up_to_check, set_again = _up_to_check(name, number, layout)
        afresh = [up_to_check[place] for place in trace({name}, up_to_check)[0]]
        differences = _differences(behind, afresh)
        if differences and set_again:
            yield _(
                "A cell further down sets {name} again, and the last value is the one that is "
                "graded: {code}"
            ).format(name=name, code=_first_line(set_again.text))
        unsteady += differences
    for code in unsteady:
        yield _(
            "{name} may not survive a restart, which is how it is graded: it depends on “{code}”. "
            "Put all that it needs in its own cell, or above it. Then choose Kernel → Restart "
            "Kernel and Run All Cells."
        ).format(name=name, code=_first_line(code))
    for what in _foreign(behind, unbound):
        yield _(
            "{name} depends on “{what}”, which grading may lack or not allow. Work it out with "
            "the course's own libraries, from files beside the notebook."
        ).format(name=name, what=shorten(what))
    slow = [run for run in session.current.runs if run.seconds > Limits.step_seconds]
    if any(statement in behind for run in slow for statement in run.finished):
        message = _("{name} is slow to work out. Grading stops a statement after {seconds} s.")
        yield message.format(name=name, seconds=Limits.step_seconds)


def _is_edited_but_not_run(number: int, saved: Saved) -> bool:
    runs = [run for run in session.current.runs if _answers(number, run.source)]
    if not runs or saved.time < runs[-1].time:
        return False  # the verdict says "unanswered" itself, or the file is older than the run
    for cell_id, source in saved.cells:
        of_this_cell = [run for run in runs if run.cell_id and run.cell_id == cell_id]
        as_run = [run.source.split() for run in of_this_cell[-1:] or runs]
        if _answers(number, source) and source.split() not in as_run:
            return True
        if _calls("check", number, source):
            break
    return False


def _layout(number: int, saved: Saved) -> list[Statement]:
    """The notebook from top to bottom, with what has been typed and run since it was saved."""
    ids, sources = [one[0] for one in saved.cells], [one[1] for one in saved.cells]
    answering = (place for place, source in enumerate(sources) if _answers(number, source))
    answer = next(answering, len(sources) - 1)
    known = {source.strip() for source in sources}
    added: dict[str, str] = {}
    for run in (run for run in session.current.runs if run.time > saved.time):
        if run.cell_id and run.cell_id in ids:
            sources[ids.index(run.cell_id)] = run.source
        elif not run.cell_id and _answers(number, run.source):
            sources[answer] = run.source
        elif run.source.strip() not in known:
            added[run.cell_id or run.source] = run.source
    # Where a new cell stands is not known yet, so it gets the benefit of the doubt.
    sources[answer + 1 : answer + 1] = [new for new in added.values() if _answers(number, new)]
    sources[answer:answer] = [new for new in added.values() if not _answers(number, new)]
    statements = (statement for source in sources for statement in statements_in(source))
    return [statement for statement in statements if not statement.is_placeholder]


def _up_to_check(
    name: str, number: int, layout: list[Statement]
) -> tuple[list[Statement], Statement | None]:
    """What runs before the name's last definition is checked, and that one if it is a late one."""
    end = next((p for p, s in enumerate(layout) if _calls("practice", number, s.text)), len(layout))
    last = max((p for p, s in enumerate(layout[:end]) if name in s.binds), default=-1)
    checks = [p for p, s in enumerate(layout) if _calls("check", number, s.text)]
    if later := [place for place in checks if place > last]:
        return layout[: later[0]], None
    return (layout[: last + 1], layout[last]) if checks else (layout, None)


def _differences(behind: list[Statement], afresh: list[Statement]) -> list[str]:
    """The statements that only one side has. A step such as `w -= 1` counts each time it runs."""

    def count(statements: list[Statement]) -> Counter[str]:
        once = Counter({one.text for one in statements})
        return once | Counter(one.text for one in statements if one.binds & one.reads)

    now, then = count(behind), count(afresh)
    return [*(now - then), *(then - now)]


def _foreign(behind: list[Statement], unbound: set[str]) -> Iterator[str]:
    if "input" in unbound:
        yield "input()"
    for statement in behind:
        yield from (found[0] for found in _ELSEWHERE.finditer(statement.text))
        for node in ast.walk(statement.node):
            match node:
                case ast.Import(aliases):
                    yield from filter(_is_foreign, (alias.name for alias in aliases))
                case ast.ImportFrom(str(module)) if _is_foreign(module):
                    yield module


def _is_foreign(module: str) -> bool:
    package = module.partition(".")[0]
    beside = session.current.folder / package
    return not (package in _IN_GRADING or beside.is_dir() or beside.with_suffix(".py").is_file())


def _answers(number: int, source: str) -> bool:
    return bool(re.search(rf"(?m)^(def +)?ex{number:02}_", source))


def _calls(function: str, number: int, code: str) -> bool:
    return f"{function}({number})" in code


def _first_line(code: str) -> str:
    return shorten(code.partition("\n")[0])
