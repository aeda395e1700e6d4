"""Stand-ins for what grading lacks, so that code which only draws or prints with it goes on."""

import ast
import builtins
import dis
import re
import sys
from functools import partial
from types import FrameType
from typing import Any, NoReturn, Self

from grader.judging.errors import describe
from grader.running.inside.obstacles import Obstacles, Unavailable

_real_import = builtins.__import__
_SHOWS = re.compile(r"print$|display$|(plt|ax\w*)\b")


class StandIn:
    """Whatever is done with it gives it back, until a real value is needed of it."""

    def __init__(self, cause: str) -> None:
        self._cause = cause

    def __repr__(self) -> str:
        return "…"

    def __format__(self, spec: str) -> str:
        return repr(self._absorb())

    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            return []
        # Libraries probe for such names to learn what kind of object they have.
        if name.startswith("_") and name != "__version__":
            raise AttributeError(name)
        return self._absorb()

    def __mro_entries__(self, bases: object) -> tuple[()]:
        return ()

    def __exit__(self, *error: object) -> None:
        pass

    def __instancecheck__(self, value: object) -> bool:
        return False

    def _absorb(self, /, *args: object, **kwargs: object) -> Self:
        Obstacles.current.meet(self._cause)
        return self

    def _refuse(self, /, *args: object, **kwargs: object) -> NoReturn:
        raise Unavailable(self._absorb()._cause)

    __call__ = __getitem__ = __setitem__ = __enter__ = _absorb
    __neg__ = __abs__ = __invert__ = __round__ = __lt__ = __le__ = __gt__ = __ge__ = _absorb
    __add__ = __sub__ = __mul__ = __truediv__ = __pow__ = __matmul__ = _absorb
    __and__ = __or__ = __radd__ = __rsub__ = __rmul__ = __rtruediv__ = __rpow__ = __rmatmul__ = (
        _absorb
    )
    __bool__ = __len__ = __iter__ = __index__ = __int__ = __float__ = __array__ = _refuse
    __eq__ = __ne__ = _absorb  # type: ignore[assignment]
    __hash__ = object.__hash__


class Shows(ast.NodeTransformer):
    """Lets a loop or a function go on when it only fails to print or plot a stand-in."""

    def visit_Expr(self, node: ast.Expr) -> ast.stmt:
        if not (isinstance(node.value, ast.Call) and _SHOWS.match(ast.unparse(node.value.func))):
            return node
        handler = ast.ExceptHandler(ast.Name("__Unavailable__"), body=[ast.Pass()])
        return ast.fix_missing_locations(ast.copy_location(ast.Try([node], [handler]), node))


def install(scratch: str) -> None:
    """For the notebook, and for the student's modules in `scratch`."""
    vars(builtins).update(__import__=partial(_import, scratch), input=_input)
    vars(builtins).update(__Unavailable__=Unavailable)


def _input(prompt: object = "") -> StandIn:
    Obstacles.current.meet("input()")
    return StandIn("input()")


def _import(scratch: str, /, *args: Any, **kwargs: Any) -> Any:
    try:
        return _real_import(*args, **kwargs)
    except ImportError as error:
        frame = sys._getframe().f_back
        if frame is None or not _is_the_students_import(frame, scratch):
            raise
        Obstacles.current.meet(error)
        if _is_in_a_try(frame):
            raise
        return StandIn(describe(error))


def _is_the_students_import(frame: FrameType, scratch: str) -> bool:
    """A library has to learn that an optional package of its own is missing."""
    code, module = frame.f_code, frame.f_globals.get("__name__")
    is_theirs = module == "__main__" or code.co_filename.startswith(scratch)
    return is_theirs and dis.opname[code.co_code[frame.f_lasti]] == "IMPORT_NAME"


def _is_in_a_try(frame: FrameType) -> bool:
    """Then the student has provided for its absence. `with` and `except` blocks have `lasti`."""
    handlers = dis.Bytecode(frame.f_code).exception_entries  # type: ignore[attr-defined]
    return any(one.start <= frame.f_lasti < one.end and not one.lasti for one in handlers)
