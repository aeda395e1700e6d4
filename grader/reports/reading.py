"""Where in the course an exercise is taught."""

from dataclasses import dataclass
from functools import cache

from markupsafe import Markup

from grader.building import section_title
from grader.exercises import EXERCISES
from grader.reports.typesetting import typeset
from lessonlib.i18n import _, language
from lessonlib.widgets.titles import TITLES


@dataclass(frozen=True)
class Reading:
    notebook: str
    section: Markup
    widget: str


@cache
def reading(number: int, lang: str) -> Reading:
    exercise = EXERCISES[number]
    heading = typeset(f"# {section_title(number, lang)}").strip()
    section = Markup(heading.removeprefix("<h1>").removesuffix("</h1>"))
    with language(lang):
        return Reading(f"{exercise.notebook}.ipynb", section, _(TITLES[exercise.widget]))
