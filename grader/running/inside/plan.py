"""Choosing the cells to run: all that the student wrote, and what it needs of the lesson."""

import ast
import builtins
import re
import symtable
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from IPython.core.inputtransformer2 import TransformerManager

from grader.running.job import Job

# With these, code can reach a name without spelling it.
_DYNAMIC = {"eval", "exec", "get_ipython", "globals", "locals", "vars"}
_BUILT_IN = frozenset(vars(builtins)) - _DYNAMIC
_ANSWER = re.compile(r"ex\d+_\w+")


class Planned(NamedTuple):
    place: int | None  # in the job's cells; None for a lesson cell that is run beforehand
    source: str


@dataclass(frozen=True)
class Names:
    """The global names of a cell."""

    read: frozenset[str] = frozenset()
    bound: frozenset[str] = frozenset()


def plan(job: Job, answers: set[str]) -> list[Planned]:
    sources = [
        _without(_is_placeholder, cell.source)
        if cell.kind != "lesson" and "..." in cell.source
        else cell.source
        for cell in job.cells
    ]
    names = _NamesBySource()
    chosen = {place for place, cell in enumerate(job.cells) if cell.kind == "own"}
    needed = set().union(*(names[sources[place]].read for place in chosen))

    # A text cell is taken for code only where it gives a name that no code cell gives.
    code = [*job.lesson_code, *(sources[place] for place in chosen)]
    given = set().union(*(names[source].bound for source in code))
    texts = [place for place, cell in enumerate(job.cells) if cell.kind == "text"]
    while wanted := [
        place
        for place in texts
        if place not in chosen and names[sources[place]].bound & ((needed | answers) - given)
    ]:
        for place in wanted:
            sources[place] = _without(partial(_binds, answers & given), sources[place])
        chosen.update(wanted)
        needed.update(*(names[sources[place]].read for place in wanted))

    lessons = [place for place, cell in enumerate(job.cells) if cell.kind == "lesson"]
    useful = _useful([*job.lesson_code, *(sources[place] for place in lessons)], names, needed)
    chosen.update(place for place in lessons if sources[place] in useful)
    return [
        *(Planned(None, source) for source in job.lesson_code if source in useful),
        *(Planned(place, sources[place]) for place in sorted(chosen)),
    ]


def everything(job: Job) -> list[Planned]:
    """For a notebook that brings down even the parser."""
    return [
        Planned(place, source) for place, (kind, source) in enumerate(job.cells) if kind != "text"
    ]


def _useful(lesson_code: list[str], names: dict[str, Names], needed: set[str]) -> set[str]:
    """The lesson cells that give a needed name, directly or through one another."""
    if needed & _DYNAMIC:
        return set(lesson_code)
    useful: set[str] = set()
    while more := {s for s in lesson_code if s not in useful and names[s].bound & needed}:
        useful |= more
        needed = needed.union(*(names[source].read for source in more))
    return useful


class _NamesBySource(dict[str, Names]):
    # Any error at all is the cell's own, and running the cell will report it.
    def __missing__(self, source: str) -> Names:
        with suppress(Exception):
            return self.setdefault(source, _names_in(source))
        bound: frozenset[str] = frozenset()
        with suppress(Exception):  # perhaps it has magics, which may read any word in them
            bound = _names_in(TransformerManager().transform_cell(source)).bound
        words = frozenset(re.findall(r"\w+", source))
        return self.setdefault(source, Names(words - _BUILT_IN, bound))


def _names_in(source: str) -> Names:
    module = symtable.symtable(source, "cell", "exec")
    symbols = module.get_symbols()
    imported = {symbol.get_name() for symbol in symbols if symbol.is_imported()}
    assigned = {symbol.get_name() for symbol in symbols if symbol.is_assigned()}
    # `total += 1` reads `total` too, though the table does not say so.
    read = {symbol.get_name() for symbol in symbols}
    scopes = module.get_children()
    while scopes:
        scope = scopes.pop()
        read.update(symbol.get_name() for symbol in scope.get_symbols() if symbol.is_global())
        scopes += scope.get_children()
    return Names(frozenset(read - imported - _BUILT_IN), frozenset(assigned | imported))


def _without(is_unwanted: Callable[[ast.stmt], bool], source: str) -> str:
    with suppress(Exception):
        statements = ast.parse(TransformerManager().transform_cell(source)).body
        kept = [statement for statement in statements if not is_unwanted(statement)]
        if len(kept) < len(statements):
            return ast.unparse(ast.Module(kept, []))
    return source


def _binds(names: set[str], statement: ast.stmt) -> bool:
    return bool(_names_in(ast.unparse(statement)).bound & names)


def _is_placeholder(statement: ast.stmt) -> bool:
    """What is left of a stub: `ex02_p = ...` must undo no answer typed elsewhere."""
    match statement:
        case ast.Assign([ast.Name(name)], ast.Constant(value)):
            return value is ... and bool(_ANSWER.fullmatch(name))
        case ast.FunctionDef(name=name, body=body) if _ANSWER.fullmatch(name):
            return all(isinstance(s, ast.Expr) and isinstance(s.value, ast.Constant) for s in body)
    return False
