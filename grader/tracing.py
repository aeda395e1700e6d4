"""Which statements a value is computed from, as far as their source tells."""

import ast
import builtins
import dis
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from types import CodeType

from IPython.core.inputtransformer2 import TransformerManager

# The names under which a kernel keeps earlier inputs and outputs, such as Out, _ and _5.
HISTORY = re.compile(r"Out|In|_{1,3}|_(\d+|i\d+|i{1,3}|[io]h)")

_ANSWER = re.compile(r"ex\d+_\w+")
_RUNS_ITS_BODY = re.compile(r"\A\s*%%(time|capture)\b.*")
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
        """The names whose values it changes in place."""
        return {name for node in ast.walk(self.node) if (name := _changed_by(node))}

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


def as_python(cell: str) -> str:
    """With its magics turned into calls. Lines are numbered as in the kernel's tracebacks."""
    with suppress(Exception):
        return str(TransformerManager().transform_cell(_RUNS_ITS_BODY.sub("pass", cell)))
    return cell


@lru_cache(maxsize=1024)
def statements_in(cell: str) -> list[Statement]:
    """None at all if the cell cannot be parsed."""
    with suppress(Exception):
        return list(map(Statement, ast.parse(as_python(cell)).body))
    return []


def trace(names: set[str], statements: Sequence[Statement]) -> tuple[list[int], set[str]]:
    """The places of the statements that give these names their values, once all have run.

    Also returns the names that they need and that none of them binds.
    """
    places: set[int] = set()
    unbound: set[str] = set()
    waiting = [(name, len(statements)) for name in names]
    seen = set(waiting)
    while waiting:
        name, moment = waiting.pop()
        sources, is_bound = _sources(name, statements, moment)
        if not is_bound:
            unbound.add(name)
        for place in sources:
            places.add(place)
            needs = {(other, place) for other in statements[place].reads}
            needs |= {(other, moment) for other in statements[place].reads_later}
            waiting += needs - seen
            seen |= needs
    return sorted(places), unbound


def _sources(name: str, statements: Sequence[Statement], moment: int) -> tuple[list[int], bool]:
    """The statement that last bound the name, and the latest one that has changed it since.

    That one reads the name, and so leads to any earlier changes.
    """
    changes: list[int] = []
    for place in reversed(range(moment)):
        if name in statements[place].binds:
            return [place, *([] if statements[place].is_import else changes[:1])], True
        if name in statements[place].changes:
            changes.append(place)
    if name in vars(builtins) or HISTORY.fullmatch(name):
        return [], False
    return [place for place in range(moment) if statements[place].is_opaque], False
