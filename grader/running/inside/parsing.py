"""What a cell's source reads and binds, and which of it is meant to run."""

import ast
import builtins
import re
import symtable
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from IPython.core.inputtransformer2 import TransformerManager

from grader.running.job import Cell

# With these, code can reach a name without spelling it.
DYNAMIC = {"eval", "exec", "get_ipython", "globals", "locals", "vars"}
_BUILT_IN = frozenset(vars(builtins)) - DYNAMIC
_MAX_LINES_OF_PROSE = 10
_ANSWER = re.compile(r"ex\d+_\w+")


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


def code_of(cell: Cell) -> str:
    source = _without_prose(cell.source) if cell.kind == "text" else cell.source
    return (
        _without(_is_placeholder, source) if cell.kind != "lesson" and "..." in source else source
    )


def _without_prose(text: str) -> str:
    """The text without the few lines that are not Python."""
    lines = text.splitlines()
    with suppress(Exception):
        for _ in range(_MAX_LINES_OF_PROSE):
            try:
                ast.parse(TransformerManager().transform_cell("\n".join(lines)))
                return "\n".join(lines)
            except SyntaxError as error:
                del lines[(error.lineno or 1) - 1]
    return text


def _without(is_unwanted: Callable[[ast.stmt], bool], source: str) -> str:
    with suppress(Exception):
        statements = ast.parse(TransformerManager().transform_cell(source)).body
        kept = [statement for statement in statements if not is_unwanted(statement)]
        if len(kept) < len(statements):
            return ast.unparse(ast.Module(kept, []))
    return source


def without_binding(names: set[str], source: str) -> str:
    return _without(lambda s: bool(_names_in(ast.unparse(s)).bound & names), source)


def _is_placeholder(statement: ast.stmt) -> bool:
    """What is left of a stub: `ex02_p = ...` must undo no answer typed elsewhere."""
    match statement:
        case ast.Assign([ast.Name(name)], ast.Constant(value)):
            return value is ... and bool(_ANSWER.fullmatch(name))
        case ast.FunctionDef(name=name, body=body) if _ANSWER.fullmatch(name):
            return all(isinstance(s, ast.Expr) and isinstance(s.value, ast.Constant) for s in body)
    return False
