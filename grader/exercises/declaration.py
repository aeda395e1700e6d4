"""How an exercise is declared, and how a declaration becomes one student's task."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, partial
from typing import Any

from grader.exercises.draws import Given, lot, same_id
from grader.judging.answer import Answer
from grader.judging.kinds.choice import Choice
from grader.judging.task import Task

MAX_ATTEMPTS = 200


@dataclass(frozen=True)
class Problem:
    """What a declaration makes of its parameters."""

    answers: Mapping[str, Answer]  # by short name: "p" is handed in as exNN_p
    hints: tuple[str, str, str]  # marked with N_; may show a {parameter}
    working: Mapping[str, float] = field(default_factory=dict)  # for hints and the worked solution
    suitable: bool = True  # False throws a personal draw away


@dataclass(frozen=True, eq=False)
class Exercise:
    number: int
    notebook: str
    title: str  # marked with N_
    points: int
    widget: str  # the one that helps most with it
    own_words: bool
    given: Mapping[str, Given]
    pose: Callable[..., Problem]

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(self.task(None).answers)

    def task(self, student: str | None = None) -> Task:
        """With the lesson's numbers, or with the personal ones of a student's id."""
        return _task(self, same_id(student))


def exercise(
    notebook: str, title: str, *, points: int, widget: str, own_words: bool = False, **given: Given
) -> Callable[[Callable[..., Problem]], Exercise]:
    """Declare an exercise: decorates a function `exNN` from the parameters to a Problem."""

    def declare(pose: Callable[..., Problem]) -> Exercise:
        number = int(pose.__name__.removeprefix("ex"))
        return Exercise(number, notebook, title, points, widget, own_words, given, pose)

    return declare


@lru_cache(maxsize=1024)
def _task(exercise: Exercise, student: str) -> Task:
    drawn, problem = _draw(exercise, student)
    parameters = drawn | {name: _four_digits(value) for name, value in problem.working.items()}
    for name, answer in problem.answers.items():
        if isinstance(answer, Choice):
            parameters[name] = answer.shuffle(partial(lot, student, exercise.number, name))
    parameters["key"] = {name: answer.key() for name, answer in problem.answers.items()}
    answers = {f"ex{exercise.number:02}_{name}": answer for name, answer in problem.answers.items()}
    return Task(exercise, drawn, parameters, answers, problem.hints)


def _draw(exercise: Exercise, student: str) -> tuple[dict[str, Any], Problem]:
    lesson = {name: given.default for name, given in exercise.given.items()}
    if not student or not lesson:
        return lesson, exercise.pose(**lesson)
    for attempt in range(MAX_ATTEMPTS):
        drawn = {
            name: given.options[lot(student, exercise.number, name, attempt) % len(given.options)]
            for name, given in exercise.given.items()
        }
        problem = exercise.pose(**drawn)
        fair = problem.suitable and all(answer.is_fair() for answer in problem.answers.values())
        if fair and drawn != lesson:
            return drawn, problem
    raise ValueError(f"Exercise {exercise.number} has no draw that tells its mistakes apart.")


def _four_digits(value: float) -> float:
    rounded = float(f"{value:.4g}")
    return int(rounded) if rounded.is_integer() else rounded
