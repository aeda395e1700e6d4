"""The headings of the lessons, and where their exercises stand."""

import re
from functools import cache

from grader.building.sources import read
from grader.exercises import EXERCISES


@cache
def lesson_title(lesson: str, lang: str) -> str:
    first = next(block for block in read(lesson) if block.lang == lang)
    return first.text.splitlines()[0].removeprefix("# ")


def exercises_in(lesson: str) -> list[int]:
    """In the order in which the reader meets them."""
    return [block.exercise for block in read(lesson) if block.exercise is not None]


@cache
def section_title(number: int, lang: str) -> str:
    """The heading of the section that prepares an exercise: the last one before it."""
    blocks = read(EXERCISES[number].notebook)
    place = [block.exercise for block in blocks].index(number)
    text = "\n".join(block.text for block in blocks[:place] if block.lang == lang)
    return str(re.findall(r"^##? (.+)", text, re.MULTILINE)[-1])
