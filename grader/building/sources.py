"""Reading the authored files: jupytext Markdown whose cells are Jinja templates."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined, Template

# Not imported: in a kernel, a student's own solutions.py would be found first.
FOLDER = Path(__file__).parents[2] / "solutions"
LESSONS = tuple(path.stem for path in sorted(FOLDER.glob("[0-9][0-9]_*.md")))

# The two kinds of cell that we write. Importing jupytext would add over a second to each grading
# worker and to a student's first solution(); a test holds this reader to what jupytext reads.
_CELL = re.compile(
    r"^(?:(```python)|<!-- #region)([^\n]*)\n(.*?)^(?(1)```|<!-- #endregion -->) *$",
    re.MULTILINE | re.DOTALL,
)


@dataclass(frozen=True)
class Block:
    """One cell of an authored file."""

    kind: str  # "markdown" or "code"
    text: str
    lang: str | None = None  # None: it stands in every language
    part: str | None = None
    exercise: int | None = None  # in a lesson, the place of that exercise


@cache
def read(name: str) -> tuple[Block, ...]:
    """The cells of solutions/<name>.md, in every language and not yet filled in."""
    text = (FOLDER / f"{name}.md").read_text(encoding="utf-8")
    if stray := _CELL.sub("", text).strip():
        raise ValueError(f"{name}.md has text outside any region or code cell: {stray[:80]!r}")
    return tuple(_block(*match) for match in _CELL.findall(text))


def _block(opening: str, options: str, text: str) -> Block:
    metadata = dict(re.findall(r'(\w+)="([^"]*)"', options))
    return Block(
        kind="code" if opening else "markdown",
        text=text.removesuffix("\n"),
        lang=metadata.get("lang"),
        part=metadata.get("part"),
        exercise=int(metadata["exercise"]) if "exercise" in metadata else None,
    )


def exercise_file(number: int) -> str:
    return f"exercises/ex{number:02}"


def render(
    name: str, lang: str, variables: Mapping[str, Any], parts: tuple[str, ...] | None = None
) -> list[Block]:
    """The cells of a file in one language, filled in; all of them, or those of some parts."""
    variables = {**variables, "tr": lambda en, ru: {"en": en, "ru": ru}[lang]}
    return [
        replace(block, text=_fill(block.text, variables))
        for block in read(name)
        if block.lang in (None, lang) and (parts is None or block.part in parts)
    ]


def joined(blocks: list[Block], part: str) -> str:
    return "\n\n".join(block.text for block in blocks if block.part == part)


def _fill(text: str, variables: Mapping[str, Any]) -> str:
    is_template = "<<" in text or "<%" in text  # most prose is not, and compiling takes time
    return (_template(text).render(variables) if is_template else text).strip()


@cache
def _template(text: str) -> Template:
    return _JINJA.from_string(text)


def _as_written(value: Any) -> Any:
    """Whole numbers lose their ".0", also inside lists and tuples."""
    if isinstance(value, float):
        return int(value) if value.is_integer() else float(value)
    if isinstance(value, list | tuple):
        items = [_as_written(item) for item in value]
        return items if isinstance(value, list) else tuple(items)
    return value


# Jinja's own delimiters are braces, which LaTeX is full of.
_JINJA = Environment(
    variable_start_string="<<",
    variable_end_string=">>",
    block_start_string="<%",
    block_end_string="%>",
    comment_start_string="<#",
    comment_end_string="#>",
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=StrictUndefined,
    finalize=_as_written,
)
