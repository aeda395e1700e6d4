"""Which statements a value is computed from, as far as their source tells."""

import ast
import builtins
import dis
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from types import CodeType

from IPython.core.inputtransformer2 import TransformerManager

# The names under which a kernel keeps earlier inputs and outputs, such as Out, _ and _5.
HISTORY = re.compile(r"Out|In|_{1,3}|_(\d+|i\d+|i{1,3}|[io]h)")

_ANSWER = re.compile(r"ex\d+_\w+")
_TIMED = re.compile(r"(^[ \t]*|= )%time +", re.MULTILINE)
_OPAQUE = re.compile(r"import \*|_magic\('(run'|pylab'|store', '-r)|run_cell_magic|\bexec\(")
_LOADS = ("LOAD_NAME", "LOAD_GLOBAL")
_CHANGE_IN_PLACE = {
    *("add", "append", "clear", "extend", "fill", "fit", "insert", "partial_fit", "pop"),
    *("remove", "reverse", "set_params", "setdefault", "sort", "update"),
}


class Statement:
    """One top-level statement, and the global names that it uses."""

    def __init__(self, node: ast.stmt) -> None:
        self.node = node

    @cached_property
    def text(self) -> str:
        """Without comments, and whatever its layout was."""
        with suppress(RecursionError):
            return ast.unparse(self.node)
        return ""

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, ast.Import | ast.ImportFrom)

    @property
    def is_opaque(self) -> bool:
        """Whether it can bind names that it does not spell."""
        return bool(_OPAQUE.search(self.text))

    @property
    def is_placeholder(self) -> bool:
        """What is left of a stub: `ex02_p = ...` must undo no answer typed elsewhere."""
        match self.node:
            case ast.Assign([ast.Name(name)], ast.Constant(value)):
                return value is ... and bool(_ANSWER.fullmatch(name))
            case ast.FunctionDef(name=name, body=body) if _ANSWER.fullmatch(name):
                return all(isinstance(s, ast.Expr) and type(s.value) is ast.Constant for s in body)
        return False

    @property
    def binds(self) -> set[str]:
        return self._names[0]

    @property
    def reads(self) -> set[str]:
        """What it needs as it runs."""
        return self._names[1] | (set() if self._defines else self._names[2])

    @property
    def reads_later(self) -> set[str]:
        """What the function or class that it defines needs when that is called."""
        return self._names[2] if self._defines else set()

    @cached_property
    def changes(self) -> set[str]:
        """The names whose values it changes in place, or from within a function."""
        nodes = list(ast.walk(self.node))
        declared = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
        return declared | ((self.reads | self.reads_later) & set(map(_changed_by, nodes)))

    @property
    def _defines(self) -> bool:
        value = self.node.value if isinstance(self.node, ast.Assign) else self.node
        return isinstance(value, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef | ast.Lambda)

    @cached_property
    def _names(self) -> tuple[set[str], set[str], set[str]]:
        """The names that it binds, those it reads before binding them, and those of inner scopes.

        Bytecode has settled the scopes, and lists loads and stores in the order that they happen.
        """
        bound: set[str] = set()
        read: set[str] = set()
        inner: set[str] = set()
        with suppress(SyntaxError, RecursionError):
            module = ast.Module([self.node], [])
            code = compile(module, "cell", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
            for step in dis.get_instructions(code):
                if step.opname in ("STORE_NAME", "STORE_GLOBAL"):
                    bound.add(step.argval)
                elif step.opname in (*_LOADS, "DELETE_NAME") and step.argval not in bound:
                    read.add(step.argval)
            inner.update(_read_inside(code))
        return bound, read, inner - bound


def _read_inside(code: CodeType) -> Iterator[str]:
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            steps = dis.get_instructions(inner)
            yield from (s.argval for s in steps if s.opname in _LOADS)
            yield from _read_inside(inner)


def _changed_by(node: ast.AST) -> str | None:
    match node:
        case ast.Expr(ast.Call(ast.Attribute(owner, method))) if method in _CHANGE_IN_PLACE:
            pass
        case ast.Attribute(owner, ctx=ast.Store()) | ast.Subscript(owner, ctx=ast.Store()):
            pass
        case _:
            return None
    while isinstance(owner, ast.Attribute | ast.Subscript):
        owner = owner.value
    return owner.id if isinstance(owner, ast.Name) else None


def untimed(cell: str, magics: str = "time") -> str:
    """Without the magics that only wrap ordinary code."""
    return _TIMED.sub(r"\1", re.sub(rf"\A\s*%%({magics})\b.*", "pass", cell))


def one_by_one(nodes: list[ast.stmt]) -> list[Statement]:
    """`import pandas, math` counts as two statements, as each can work without the other."""
    statements = []
    for node in nodes:
        parts = [ast.Import([one]) for one in node.names] if type(node) is ast.Import else [node]
        statements += [Statement(ast.copy_location(part, node)) for part in parts]
    return statements


def as_python(cell: str) -> str:
    """With its magics turned into calls. Lines are numbered as in the kernel's tracebacks."""
    with suppress(Exception):
        return str(TransformerManager().transform_cell(untimed(cell, "time|capture")))
    return cell


@lru_cache(maxsize=1024)
def statements_in(cell: str) -> list[Statement]:
    """None at all if the cell cannot be parsed."""
    with suppress(Exception):
        return one_by_one(ast.parse(as_python(cell)).body)
    return []


class Program:
    """Statements in the order in which they run."""

    def __init__(self, statements: Iterable[Statement] = ()) -> None:
        self.statements = list(statements)
        self._indexed = 0  # how many of them; most notebooks never need it
        self._binding: dict[str, list[int]] = defaultdict(list)
        self._changing: dict[str, list[int]] = defaultdict(list)
        self._opaque: list[int] = []

    def trace(self, names: set[str]) -> tuple[list[int], set[str]]:
        """The places of the statements that give these names their values, once all have run.

        Also returns the names that they need and that none of them binds.
        """
        self._index()
        places: set[int] = set()
        unbound: set[str] = set()
        waiting = [(name, len(self.statements)) for name in names]
        seen = set(waiting)
        while waiting:
            name, moment = waiting.pop()
            if not _last_before(moment, self._binding[name]):
                unbound.add(name)
            for place in self._sources(name, moment):
                places.add(place)
                needs = {(other, place) for other in self.statements[place].reads}
                needs |= {(other, moment) for other in self.statements[place].reads_later}
                waiting += needs - seen
                seen |= needs
        return sorted(places), unbound

    def _sources(self, name: str, moment: int) -> list[int]:
        """The statement that last bound the name, and the latest one that has changed it since.

        That one reads the name, and so leads to any earlier changes.
        """
        changed = _last_before(moment, self._changing[name])
        if bound := _last_before(moment, self._binding[name]):
            is_module = self.statements[bound[0]].is_import  # np.sort(x) changes nothing
            return bound + (changed if changed > bound and not is_module else [])
        if name in vars(builtins) or HISTORY.fullmatch(name):
            return []
        return changed + [place for place in self._opaque if place < moment]

    def _index(self) -> None:
        for place, statement in enumerate(self.statements[self._indexed :], self._indexed):
            for name in statement.binds:
                self._binding[name].append(place)
            for name in statement.changes:
                self._changing[name].append(place)
            if statement.is_opaque:
                self._opaque.append(place)
        self._indexed = len(self.statements)


def _last_before(moment: int, places: list[int]) -> list[int]:
    """A list of one place, or of none."""
    end = bisect_left(places, moment)
    return places[max(end - 1, 0) : end]
