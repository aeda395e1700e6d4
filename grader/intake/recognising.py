"""Recognising a notebook by its content: its lessons, its language, and whose numbers it has."""

import re
import textwrap
from collections import ChainMap, Counter
from collections.abc import Iterator
from dataclasses import dataclass

from grader.exercises import EXERCISES
from grader.intake.reading import SavedCell, SavedNotebook
from grader.intake.repairs import repairs
from grader.intake.setup import Start, start_in
from grader.intake.templates import Template, is_statement, template_of
from grader.intake.words import own_words
from grader.judging.names import latin
from grader.results import Note
from grader.running.job import Cell
from grader.text import readable
from lessonlib.i18n import LANGUAGES

_LIKE_AN_ANSWER = re.compile(r"\bex(\d{1,3})_(\w+)")
_COULD_BE_CODE = re.compile(r"^(\w[\w,: ]{0,200}=|def |class |import |from \w)", re.MULTILINE)
_FENCED = re.compile(r"^```\w*\n(.*?)^```", re.DOTALL | re.MULTILINE)
_ENOUGH_CELLS = 3  # to tell a lesson: a cell or two may be alike by chance


@dataclass(frozen=True)
class Work:
    path: str
    lessons: list[str]
    lang: str
    student: str | None  # whose numbers the notebook says it has
    declares_numbers: bool  # False once both the setup cell and the metadata are gone
    assigned: set[int]  # the exercises that its setup cell says are set; empty without that cell
    cells: list[Cell]  # all that may have to run
    exercises: list[int]  # those that it may answer; none if it is untouched
    words: dict[int, str]
    shown_right: set[str]
    notes: list[Note]

    @property
    def folder(self) -> str:
        """With a slash at its end, or empty."""
        return "".join(self.path.rpartition("/")[:2])


def recognise(notebook: SavedNotebook) -> Work:
    matched = [(cell, template_of(cell.source)) for cell in notebook.cells]
    cells = [cell for saved, template in matched if (cell := _to_run(saved, template))]
    written = [cell.source for cell in cells if cell.is_written]
    named = {number for source in written for number, is_answer in names_in(source) if is_answer}
    lessons = _lessons([template for _, template in matched if template], named)
    starts = [start for cell in notebook.cells if (start := start_in(cell.source))]
    declared = ChainMap(*(start.arguments for start in starts))
    given = declared.get("student")
    student = (readable(str(given)) if isinstance(given, str | int) else None) or notebook.student
    return Work(
        path=notebook.path,
        lessons=lessons,
        lang=_language(notebook, declared.get("lang")),
        student=student,
        declares_numbers=bool(starts or student),
        assigned=set().union(*map(_assigned, starts)),
        cells=cells,
        exercises=[n for n, e in EXERCISES.items() if written and e.notebook in lessons],
        words=own_words(matched),
        shown_right=notebook.shown_right,
        notes=repairs(notebook, lessons, named),
    )


def names_in(source: str) -> Iterator[tuple[int, bool]]:
    """For each name like `ex02_p`: its exercise, and whether it is, slips aside, an answer's."""
    text = (source if source.isascii() else latin(source)).lower()
    for digits, rest in _LIKE_AN_ANSWER.findall(text):
        if exercise := EXERCISES.get(int(digits)):
            name = f"ex{exercise.number:02}_{rest}"
            yield exercise.number, name in map(str.lower, exercise.names)


def _to_run(cell: SavedCell, template: Template | None) -> Cell | None:
    if template and template.is_code and template.role in ("setup", "lesson"):
        return Cell("lesson", template.source)
    if template:  # else prose, or a stub that nobody touched
        return Cell("check", template.source) if template.role == "check" else None
    if cell.is_code:
        return Cell("own", cell.source)
    if is_statement(cell):
        return None
    code = "\n".join(_FENCED.findall(cell.source)) or textwrap.dedent(cell.source).strip("`")
    return Cell("text", code) if _COULD_BE_CODE.search(code) else None


def _lessons(templates: list[Template], named: set[int]) -> list[str]:
    matches = Counter(t.lesson for t in set(templates) if t.role not in ("setup", "words"))
    lessons = {lesson for lesson, count in matches.items() if count >= _ENOUGH_CELLS}
    return sorted(lessons | {EXERCISES[number].notebook for number in named})


def _assigned(start: Start) -> set[int]:
    listed = start.arguments.get("exercises")
    if isinstance(listed, list | tuple | set):
        return {number for number in EXERCISES if number in listed}
    return set(EXERCISES)


def _language(notebook: SavedNotebook, declared: object) -> str:
    def matches(lang: str) -> int:
        return sum(bool(template_of(cell.source, (lang,))) for cell in notebook.cells)

    return str(declared) if declared in LANGUAGES else max(LANGUAGES, key=matches)
