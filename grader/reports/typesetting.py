"""The course's own Markdown as HTML, with formulas in MathML, which needs no script or font.

The converter escapes nothing, so a student's formula may only go through `typeset_answer`.
"""

import re
from contextlib import suppress
from functools import lru_cache

import mistune
from latex2mathml.converter import convert
from markupsafe import Markup

_CODE_OR_FORMULA = re.compile(r"(`+).+?\1|(\$\$?)(.+?)\2", re.DOTALL)
_PLACE = "\ue000"  # holds a formula's place, so that Markdown leaves its * and _ alone

_COMMANDS = "frac|sqrt|cdot|left|right|ln|log|exp|lambda|sigma|operatorname"
_ARITHMETIC = re.compile(rf"(?:[A-Za-z0-9 .,+*/^_(){{}}|-]|\\(?:{_COMMANDS})(?![A-Za-z])){{1,200}}")

_PARAGRAPH_OR_BULLET = re.compile(r"\n\n+(?=\S)|\n(?=- )")

# Personal tasks differ in their formulas and their order of bullets, so the pieces repeat.
_markdown = lru_cache(maxsize=4096)(mistune.create_markdown(plugins=["table", "speedup"]))


def typeset(text: str) -> Markup:
    formulas = []

    def take_out(found: re.Match[str]) -> str:
        if found[1]:
            return found[0]
        formulas.append(_mathml(found[3], "block" if found[2] == "$$" else "inline"))
        return _PLACE

    text = _CODE_OR_FORMULA.sub(take_out, text)
    blocks = [text] if "```" in text else _PARAGRAPH_OR_BULLET.split(text)
    html = "".join(str(_markdown(block)) for block in blocks).replace("</ul>\n<ul>\n", "")
    pieces = html.split(_PLACE)
    return Markup("".join(map("".join, zip(pieces, [*formulas, ""], strict=True))))


def typeset_answer(latex: str) -> Markup | None:
    """A student's formula, if it is short and plain arithmetic, in which no markup can hide."""
    if _ARITHMETIC.fullmatch(latex):
        with suppress(Exception):  # the converter's errors share no base class
            return Markup(_mathml(rf"\displaystyle {latex}", "inline"))
    return None


@lru_cache(maxsize=4096)
def _mathml(latex: str, display: str) -> str:
    mathml = convert(latex, display=display)
    mathml = re.sub(r"<mi>(ln|log|exp)</mi>(?=<m[ni])", r'\g<0><mspace width=".17em"/>', mathml)
    return mathml.replace(' xmlns="http://www.w3.org/1998/Math/MathML"', "")
