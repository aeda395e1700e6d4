"""Why an answer may fare worse in grading than it does in this kernel.

Grading runs the saved cells from the top, on another machine, with nobody at the keyboard.
"""

import re
from collections import Counter
from collections.abc import Iterator

from grader.judging.plain import shorten
from grader.notebook import session
from grader.notebook.foreign import foreign_to_grading
from grader.notebook.saved import cells_in_order, is_edited_but_not_run, saved_notebook
from grader.running.limits import Limits
from grader.tracing import HISTORY, Program, Statement, statements_in
from lessonlib.i18n import _

_ACCUMULATES = re.compile(r"\.(append|extend|insert|pop|remove)\(|[-+*/]= ")


def warnings_on(number: int, right: list[str], seconds: float) -> list[str]:
    """`right` names the answers that have something to lose, and judging them took `seconds`."""
    saved = saved_notebook(number)
    if saved and is_edited_but_not_run(number, saved):
        return [
            _(
                "The saved answer cell has not been run as it now stands, so this verdict does not "
                "see it. Run that cell (Shift+Enter), then check again."
            )
        ]
    if not right:
        return []
    as_run = Program(statement for run in session.current.runs for statement in run.finished)
    cells = list(map(statements_in, cells_in_order(number, saved))) if saved else None
    warnings = (next(_warnings_on(name, number, as_run, cells, seconds), None) for name in right)
    return list(filter(None, warnings))


def _warnings_on(
    name: str, number: int, as_run: Program, cells: list[list[Statement]] | None, seconds: float
) -> Iterator[str]:
    places, unbound = as_run.trace({name})
    behind = [as_run.statements[place] for place in places]
    unsteady = sorted(filter(HISTORY.fullmatch, unbound))
    if cells is not None:
        layout = [statement for cell in cells for statement in cell if not statement.is_placeholder]
        up_to_check, set_again = _up_to_check(name, number, layout)
        afresh = [up_to_check[place] for place in Program(up_to_check).trace({name})[0]]
        differences = _differences(behind, afresh)
        if not any(name in one.binds or one.is_opaque for one in up_to_check):
            message = _("No cell sets {name} any more, so it will be gone after a restart.")
            yield message.format(name=name)
        if differences and set_again:
            yield _(
                "A cell further down sets {name} again, and the last value is the one that is "
                "graded: {code}"
            ).format(name=name, code=_first_line(set_again.text))
        unsteady += [*differences, *_in_the_way(afresh, cells, as_run)]
    for code in unsteady:
        yield _(
            "{name} may not survive a restart, which is how it is graded: it depends on “{code}”. "
            "Put all that it needs in its own cell, or above it. Then choose Kernel → Restart "
            "Kernel and Run All Cells."
        ).format(name=name, code=_first_line(code))
    for what in foreign_to_grading(behind):
        yield _(
            "{name} depends on “{what}”, which grading may lack or not allow. Work it out with "
            "the course's own libraries, from files beside the notebook."
        ).format(name=name, what=shorten(what))
    runs = [run for run in session.current.runs if "%timeit" not in run.source]
    times = [run.seconds for run in runs if not set(behind).isdisjoint(run.finished)]
    if max([*times, seconds * callable(session.namespace().get(name))]) > Limits.step_seconds:
        message = _("{name} is slow to work out. Grading stops a statement after {seconds} s.")
        yield message.format(name=name, seconds=Limits.step_seconds)


def _up_to_check(
    name: str, number: int, layout: list[Statement]
) -> tuple[list[Statement], Statement | None]:
    """What runs before the name's last definition is checked, and that one if it is a late one."""
    checks = [place for place, one in enumerate(layout) if f"check({number})" in one.text]
    practice = re.compile(rf"practice\({number}\)|\btry{number:02}_")
    later = range(checks[0] if checks else len(layout), len(layout))
    end = next((place for place in later if practice.search(layout[place].text)), len(layout))
    last = max((place for place in range(end) if name in layout[place].binds), default=-1)
    if following := [place for place in checks if place > last]:
        return layout[: following[0]], None
    return (layout[: last + 1], layout[last]) if checks else (layout, None)


def _differences(behind: list[Statement], afresh: list[Statement]) -> list[str]:
    """The statements that only one side has. A step such as `w -= 1` counts each time it runs."""

    def count(statements: list[Statement]) -> Counter[str]:
        steps = (s.text for s in statements if s.binds & s.reads or _ACCUMULATES.search(s.text))
        return Counter({statement.text for statement in statements}) | Counter(steps)

    now, then = count(behind), count(afresh)
    return [*(now - then), *(then - now)]


def _in_the_way(
    needed: list[Statement], cells: list[list[Statement]], as_run: Program
) -> Iterator[str]:
    """Names that will be undefined after a restart, and so end a needed cell early."""
    undefined = set().union(*(statement.binds for statement in as_run.statements))
    for cell in cells:
        for place, statement in enumerate(cell):
            if (missing := statement.reads & undefined) and set(needed) & set(cell[place:]):
                yield min(missing)
            undefined -= undefined if statement.is_opaque else statement.binds


def _first_line(code: str) -> str:
    return shorten(code.partition("\n")[0])
