"""What the student wrote "in your own words"."""

import re

from grader.exercises import EXERCISES
from grader.intake.reading import SavedCell
from grader.intake.templates import Template, added_to_our_text, after_a_prompt, is_our_text

_OF_AN_EXERCISE = re.compile(r"ex(\d{2,3})_(check|prompt|words)")


def own_words(cells: list[tuple[SavedCell, Template | None]]) -> dict[int, str]:
    """Each words cell, with any text typed between the start of its prompt and our next cell."""
    texts: dict[int, list[str]] = {number: [] for number in EXERCISES}
    number, is_open = 0, False
    for cell, template in cells:
        label, text = cell.grade_id or cell.id, "" if template else cell.source
        if template and template.role == "check":
            label = template.id
        if prompt := after_a_prompt(cell.source):
            label, text = prompt[0] or label, prompt[1]
        found = _OF_AN_EXERCISE.fullmatch(label)
        number = int(found[1]) if found else number
        closes = False
        if prompt or (found and found[2] != "check"):
            is_open = True
        elif _is_code(cell) or (template and template.role != "words"):
            is_open = False
        elif is_open and is_our_text(cell):
            text, closes = added_to_our_text(cell.source), True
        if is_open and text and number in texts and text not in texts[number]:
            texts[number].append(text)
        is_open = is_open and not closes
    return {number: "\n\n".join(parts) for number, parts in texts.items() if parts}


def _is_code(cell: SavedCell) -> bool:
    """A code cell with nothing but comments is text."""
    return cell.is_code and not all(line[:1] in "#" for line in cell.source.splitlines())
