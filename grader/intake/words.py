"""What the student wrote "in your own words"."""

import re

from grader.exercises import EXERCISES
from grader.intake.reading import SavedCell
from grader.intake.templates import Template, after_a_prompt, is_statement

_PROMPT_OR_WORDS = re.compile(r"ex(\d{2,3})_(prompt|words)")


def own_words(cells: list[tuple[SavedCell, Template | None]]) -> dict[int, str]:
    """Each words cell, with any text typed between the start of its prompt and our next cell."""
    texts: dict[int, list[str]] = {number: [] for number in EXERCISES}
    number = 0
    for cell, template in cells:
        label, text = cell.grade_id or cell.id, "" if template else cell.source
        if prompt := after_a_prompt(cell.source):
            label, text = prompt[0].id, prompt[1]
        if found := _PROMPT_OR_WORDS.fullmatch(label):
            number = int(found[1])
        elif (template and template.role != "words") or is_statement(cell) or _is_code(cell):
            number = 0
        if text and number in texts and text not in texts[number]:
            texts[number].append(text)
    return {number: "\n\n".join(parts) for number, parts in texts.items() if parts}


def _is_code(cell: SavedCell) -> bool:
    """A code cell with nothing but comments is text."""
    return cell.is_code and not all(line[:1] in "#" for line in cell.source.splitlines())
