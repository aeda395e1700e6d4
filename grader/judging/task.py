"""An exercise with its numbers filled in."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from grader.judging.answer import Answer
from lessonlib.i18n import _
lazy from grader.exercises.declaration import Exercise


@dataclass(frozen=True, eq=False)
class Task:
    exercise: Exercise
    drawn: Mapping[str, Any]  # the numbers that differ from one student to the next
    parameters: Mapping[str, Any]  # those, and all else that the templates and hints may show
    answers: Mapping[str, Answer]  # by full name, such as "ex03_z"
    hint_templates: tuple[str, str, str]

    @property
    def hints(self) -> tuple[str, ...]:
        """Three hints of rising strength, in the current language."""
        return tuple(_(hint).format_map(self.parameters) for hint in self.hint_templates)
