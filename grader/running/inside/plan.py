"""Choosing the cells to run: all that the student wrote, and what it needs of the lesson."""

import ast
import builtins
import re
import symtable
from dataclasses import dataclass
from typing import NamedTuple

from IPython.core.inputtransformer2 import TransformerManager

from grader.running.job import Job

# With these, code can reach a name without spelling it.
_DYNAMIC = {"eval", "exec", "globals", "locals", "vars", "_"}
_BUILT_IN = frozenset(vars(builtins)) - _DYNAMIC
_UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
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
        cell.source if cell.kind == "lesson" else _without_placeholders(cell.source)
        for cell in job.cells
    ]
    names = {source: _names(source) for source in {*sources, *job.lesson_code}}
    chosen = {place for place, cell in enumerate(job.cells) if cell.kind == "own"}
    needed = set().union(*(names[sources[place]].read for place in chosen))

    # A text cell is taken for code only where it gives a name that no code cell gives.
    given = set().union(*(names[sources[place]].bound for place in chosen))
    texts = [place for place, cell in enumerate(job.cells) if cell.kind == "text"]
    while wanted := [
        place
        for place in texts
        if place not in chosen and names[sources[place]].bound & ((needed | answers) - given)
    ]:
        chosen.update(wanted)
        needed.update(*(names[sources[place]].read for place in wanted))

    lessons = [place for place, cell in enumerate(job.cells) if cell.kind == "lesson"]
    useful = _useful([*job.lesson_code, *(sources[place] for place in lessons)], names, needed)
    chosen.update(place for place in lessons if sources[place] in useful)
    return [
        *(Planned(None, source) for source in job.lesson_code if source in useful),
        *(Planned(place, sources[place]) for place in sorted(chosen)),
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


def _names(source: str) -> Names:
    try:
        return _names_in(symtable.symtable(source, "cell", "exec"))
    except _UNPARSABLE:
        pass
    try:  # perhaps it has magics, which may read any word in them
        python = TransformerManager().transform_cell(source)
        bound = _names_in(symtable.symtable(python, "cell", "exec")).bound
    except _UNPARSABLE:
        bound = frozenset()
    return Names(frozenset(re.findall(r"\w+", source)) - _BUILT_IN, bound)


def _names_in(module: symtable.SymbolTable) -> Names:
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


def _without_placeholders(source: str) -> str:
    """Drop what is left of the stubs, so that `ex02_p = ...` undoes no answer typed elsewhere."""
    if "..." not in source:
        return source
    try:
        statements = ast.parse(source).body
    except _UNPARSABLE:
        return source
    kept = [statement for statement in statements if not _is_placeholder(statement)]
    return source if len(kept) == len(statements) else ast.unparse(ast.Module(kept, []))


def _is_placeholder(statement: ast.stmt) -> bool:
    match statement:
        case ast.Assign([ast.Name(name)], ast.Constant(value)):
            return value is ... and bool(_ANSWER.fullmatch(name))
        case ast.FunctionDef(name=name, body=body) if _ANSWER.fullmatch(name):
            return all(isinstance(s, ast.Expr) and isinstance(s.value, ast.Constant) for s in body)
    return False
