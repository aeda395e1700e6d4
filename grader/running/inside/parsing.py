"""What a cell's source reads and binds, and which of it is meant to run."""

import ast
import builtins
import re
import symtable
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from grader.running.job import Cell
from grader.tracing import Statement, as_python, statements_in

# With these, code can reach a name without spelling it; `run` is the magic.
DYNAMIC = {"eval", "exec", "get_ipython", "globals", "locals", "run", "vars"}
_BUILT_IN = frozenset(vars(builtins)) - DYNAMIC
_MAX_LINES_OF_PROSE = 10


@dataclass(frozen=True)
class Names:
    """The global names of a cell."""

    read: frozenset[str] = frozenset()
    bound: frozenset[str] = frozenset()


class NamesBySource(dict[str, Names]):
    # Any error at all is the cell's own, and running the cell will report it.
    def __missing__(self, source: str) -> Names:
        with suppress(Exception):
            return self.setdefault(source, _names_in(source))
        bound: frozenset[str] = frozenset()
        with suppress(Exception):  # perhaps it has magics, which may read any word in them
            bound = _names_in(as_python(source)).bound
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


def code_of(cell: Cell) -> str:
    source = _without_prose(cell.source) if cell.kind == "text" else cell.source
    if cell.kind == "lesson" or "..." not in source:
        return source
    return _without(lambda statement: statement.is_placeholder, source)


def _without_prose(text: str) -> str:
    """The text without the few lines that are not Python."""
    lines = text.splitlines()
    with suppress(Exception):
        for _ in range(_MAX_LINES_OF_PROSE):
            try:
                ast.parse(as_python("\n".join(lines)))
                return "\n".join(lines)
            except SyntaxError as error:
                del lines[(error.lineno or 1) - 1]
    return text


def _without(is_unwanted: Callable[[Statement], bool], source: str) -> str:
    statements = statements_in(source)
    kept = [statement for statement in statements if not is_unwanted(statement)]
    return "\n".join(one.text for one in kept) if len(kept) < len(statements) else source


def without_binding(names: set[str], source: str) -> str:
    return _without(lambda statement: bool(statement.binds & names), source)
