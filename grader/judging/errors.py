"""An error in a student's code, in one short line."""

import ast
import re

from grader.judging.plain import shorten
from lessonlib.i18n import N_, _

_IN_PLAIN_WORDS = {
    r"was never closed": N_("a bracket is opened and never closed"),
    r"unmatched|does not match opening": N_("a closing bracket has no opening one to match"),
    r"unterminated": N_("a quotation mark is opened and never closed"),
    r"indent|tabs": N_("the indentation is wrong"),
    r"expected ':'": N_("a colon is missing"),
    r"invalid (non-printable )?character": N_("there is a character that Python does not know"),
    r"": N_("Python cannot read it"),
}


def describe(error: BaseException) -> str:
    try:
        return shorten(f"{type(error).__name__}: {error}")
    except Exception, SystemExit:  # the student's own __str__
        return type(error).__name__


def describe_syntax(python: str) -> str | None:
    """What keeps Python from reading this code, and where; None if nothing does."""
    try:
        ast.parse(python)
    except SyntaxError as error:
        known = (words for sign, words in _IN_PLAIN_WORDS.items() if re.search(sign, error.msg))
        message = _("SyntaxError in line {line}, {what}: {code}")
        what = _(next(known))
        return shorten(
            message.format(line=error.lineno, what=what, code=(error.text or "").strip())
        )
    except RecursionError, MemoryError, ValueError:
        pass
    return None
