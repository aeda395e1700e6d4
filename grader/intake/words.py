"""What the student wrote "in your own words"."""

import re

from grader.exercises import EXERCISES
from grader.intake.reading import SavedCell
from grader.intake.templates import Template

_PROMPT_OR_WORDS = re.compile(r"ex(\d{2,3})_(prompt|words)")


def own_words(cells: list[tuple[SavedCell, Template | None]]) -> dict[int, str]:
    """Each words cell, with any text that stands between its prompt and our next cell."""
    texts: dict[int, list[str]] = {number: [] for number in EXERCISES}
    number = 0
    for cell, template in cells:
        is_placeholder = template and template.role == "words"
        label = template.id if template and not is_placeholder else cell.grade_id or cell.id
        if found := _PROMPT_OR_WORDS.fullmatch(label):
            number = int(found[1])
        elif not is_placeholder and (template or cell.is_code or cell.source.startswith("#")):
            number = 0
        is_ours = template or label.endswith("_prompt")
        if number in texts and not is_ours and cell.source not in texts[number]:
            texts[number].append(cell.source)
    return {number: "\n\n".join(parts) for number, parts in texts.items() if parts}
