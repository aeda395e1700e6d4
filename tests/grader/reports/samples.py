"""Class records for the tests of what is made from them."""

import random

from grader.exercises import EXERCISES
from grader.judging.verdict import Verdict
from grader.records import ClassRecord, Mark, StudentRecord
from grader.results import ExerciseResult, Result
from lessonlib.i18n import language


def student(student_id, name="", *, verdicts=None, lang="en", numbers=None, personal=False, **more):
    """Right in every answer but those in `verdicts`: {name: Verdict, mistake's id or None}."""
    draw = student_id if personal else None
    with language(lang):
        results = {
            number: ExerciseResult(
                {n: _verdict(exercise, n, verdicts or {}) for n in exercise.names}, lang, draw
            )
            for number, exercise in EXERCISES.items()
        }
    marks = {
        number: Mark(results[number].share * EXERCISES[number].points, EXERCISES[number].points)
        for number in numbers or EXERCISES
    }
    return StudentRecord(student_id, name, Result(results, lang), marks, **more)


def _verdict(exercise, name, verdicts):
    verdict = verdicts.get(name, Verdict("right", "")) or Verdict("unanswered", "")
    return exercise.task().answers[name].diagnose(verdict) if isinstance(verdict, str) else verdict


def record(students, *, numbers=None, **more):
    numbers = tuple(numbers or EXERCISES)
    return ClassRecord(students, numbers, sum(EXERCISES[n].points for n in numbers), **more)


def random_class(size, *, lang="en", personal=False, seed=0):
    """Sample students of differing ability, who make the known mistakes."""
    draw = random.Random(seed)
    answers = [pair for exercise in EXERCISES.values() for pair in exercise.task().answers.items()]
    students = []
    for index in range(size):
        ability = draw.betavariate(5, 1.8)
        verdicts = {
            name: draw.choice([None, *answer.diagnoses][:3])
            for place, (name, answer) in enumerate(answers)
            if draw.random() > ability ** (0.3 + 2 * place / len(answers))
        }
        name = f"{'Студент' if lang == 'ru' else 'Sample'} {index + 1}"
        students.append(
            student(str(101 + index), name, verdicts=verdicts, lang=lang, personal=personal)
        )
    return record(students, lang=lang)
