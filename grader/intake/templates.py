"""The notebooks as they were handed out, to tell a student's work from ours."""

import hashlib
import re
from dataclasses import dataclass
from functools import cache

from grader.building import LESSONS, build
from grader.edition import Edition
from grader.intake.reading import SavedCell, tidy
from grader.intake.setup import start_in
from lessonlib.i18n import LANGUAGES

_POINTS = re.compile(r"\A(\*\*[^*\n]{1,40}\*\*) \([^)\n]{1,40}\)")
# Code that an earlier release had in a graded lesson, by its digest, and the cell that it is now.
_EARLIER_CODE = {"1483c9d1182fecc9": "04_gradient_descent-22"}


@dataclass(frozen=True)
class Template:
    """One cell. Its role is "setup", "lesson", "statement", "answer", "check" or "words"."""

    lesson: str
    role: str
    is_code: bool
    source: str
    id: str


def template_of(source: str, languages: tuple[str, ...] = LANGUAGES) -> Template | None:
    key = _in_any_edition(source)
    if now := _EARLIER_CODE.get(hashlib.sha256(key.encode()).hexdigest()[:16]):
        return next(template for template in templates(languages[0]) if template.id == now)
    return next(filter(None, (_by_source(lang).get(key) for lang in languages)), None)


def is_statement(cell: SavedCell) -> bool:
    """By its heading, which personal numbers and edits leave as it is, or by its label."""
    heading = cell.source.partition("\n")[0]
    is_labelled = cell.role == "statement" and heading.startswith("### ")
    return is_labelled or _headings().get(heading) == "statement"


def is_our_text(cell: SavedCell) -> bool:
    """Even if it has been edited, or comes from a release that worded it differently."""
    return cell.role in ("lesson", "statement") or cell.source.partition("\n")[0] in _headings()


def added_to_our_text(source: str) -> str:
    """What was typed around a text that is otherwise just as we hand it out."""
    ours = [cell.source for cell in _text_cells() if cell.source in source]
    return source.replace(max(ours, key=len), "").strip() if ours else ""


def after_a_prompt(source: str) -> tuple[str, str] | None:
    """The id of the "in your own words" prompt that the text starts with, and what follows it.

    A prompt is one line, so one from another release is known by its label. Its id is then empty.
    """
    plain = _POINTS.sub(r"\1", source)
    for text, prompt in _prompts().items():
        if plain.startswith(text):
            return prompt.id, plain.removeprefix(text).strip()
    if (label := _POINTS.match(source)) and any(text.startswith(label[1]) for text in _prompts()):
        return "", source.partition("\n")[2].strip()
    return None


@cache
def _text_cells() -> list[Template]:
    return [cell for lang in LANGUAGES for cell in templates(lang) if not cell.is_code]


@cache
def _prompts() -> dict[str, Template]:
    prompts = (cell for cell in _text_cells() if cell.id.endswith("_prompt"))
    return {_in_any_edition(prompt.source): prompt for prompt in prompts}


@cache
def _headings() -> dict[str, str]:
    """Each with the role of its cell."""
    return {c.source.partition("\n")[0]: c.role for c in _text_cells() if c.source[0] == "#"}


@cache
def lesson_code(lesson: str, lang: str) -> list[str]:
    return [
        template.source
        for template in templates(lang)
        if template.lesson == lesson and template.is_code and template.role in ("setup", "lesson")
    ]


@cache
def templates(lang: str) -> list[Template]:
    return [
        Template(
            lesson,
            cell["metadata"]["logreg"]["role"],
            cell["cell_type"] == "code",
            tidy(cell["source"]),
            cell["id"],
        )
        for lesson in LESSONS
        for cell in build(lesson, Edition(lang))["cells"]
    ]


@cache
def _by_source(lang: str) -> dict[str, Template]:
    return {_in_any_edition(template.source): template for template in templates(lang)}


def _in_any_edition(source: str) -> str:
    """Without the arguments of the setup cell, and the points of an "in your own words" prompt."""
    if start := start_in(source):
        source = source.replace(start.text, "start()")
    return _POINTS.sub(r"\1", source)
