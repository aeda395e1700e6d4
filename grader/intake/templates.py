"""The notebooks as they were handed out, to tell a student's work from ours."""

import re
from dataclasses import dataclass
from functools import cache

from grader.building import LESSONS, build
from grader.edition import Edition
from grader.intake.reading import SavedCell, tidy
from lessonlib.i18n import LANGUAGES

START = re.compile(r"^start\((.{0,1000})\)$", re.MULTILINE)
_POINTS = re.compile(r"\A(\*\*[^*\n]{1,40}\*\*) \([^)\n]{1,40}\)")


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
    return next(filter(None, (_by_source(lang).get(key) for lang in languages)), None)


def is_statement(cell: SavedCell) -> bool:
    """By its heading, which personal numbers and edits leave as it is."""
    return cell.source.partition("\n")[0] in _statement_headings()


def after_a_prompt(source: str) -> tuple[Template, str] | None:
    """The "in your own words" prompt that the text starts with, and whatever follows it."""
    source = _in_any_edition(source)
    for text, prompt in _prompts().items():
        if source.startswith(text):
            return prompt, source.removeprefix(text).strip()
    return None


@cache
def _prompts() -> dict[str, Template]:
    cells = (cell for lang in LANGUAGES for cell in _by_source(lang).items())
    return {text: template for text, template in cells if template.id.endswith("_prompt")}


@cache
def _statement_headings() -> set[str]:
    cells = (template for lang in LANGUAGES for template in templates(lang))
    return {cell.source.partition("\n")[0] for cell in cells if cell.id.endswith("_statement")}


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
    return _POINTS.sub(r"\1", START.sub("start()", source) if "start(" in source else source)
