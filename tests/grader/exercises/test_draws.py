"""Personal numbers: fair, varied, easy on paper, and the same for ever."""

import hashlib
from itertools import product

import numpy as np
import pytest

from grader.exercises import EXERCISES
from grader.exercises.declaration import Problem, exercise
from grader.exercises.draws import Given
from grader.judging.answer import Mistake
from grader.judging.judge import judge
from grader.judging.kinds.choice import Choice
from grader.judging.kinds.formula import Formula
from grader.judging.kinds.number import Number
from tests.grader.exercises.answering import answers_of, by_hand, part

NUMERIC = [number for number, declared in EXERCISES.items() if declared.given]
STUDENTS = [f"student{index}" for index in range(250)]


def reading(value):
    return {"data": value if isinstance(value, str) else np.ravel(value).astype(float).tolist()}


def possible_draws(declared):
    """Every combination of options that a student can be given."""
    for values in product(*(given.options for given in declared.given.values())):
        problem = declared.pose(**dict(zip(declared.given, values, strict=True)))
        if problem.suitable and all(answer.is_fair() for answer in problem.answers.values()):
            yield values


def test_every_exercise_with_a_number_has_personal_ones():
    assert {int(name[2:4]) for name in answers_of(Number)} <= set(NUMERIC)


@pytest.mark.parametrize("number", NUMERIC)
def test_in_every_draw_the_answer_passes_and_each_mistake_is_named(number):
    """Thousands of draws in all, judged as they would be written on paper."""
    tasks = [EXERCISES[number].task(student) for student in STUDENTS]
    distinct = {tuple(task.drawn.values()): task for task in tasks}
    assert len(distinct) >= 25
    assert tuple(EXERCISES[number].task(None).drawn.values()) not in distinct
    for task in distinct.values():
        assert all(
            len(f"{abs(value):g}".replace(".", "").strip("0")) <= 3 for value in task.drawn.values()
        )
        for name, answer in task.answers.items():
            if not isinstance(answer, Number | Formula):
                continue
            assert judge(task, name, reading(by_hand(answer.reference)), 0).status == "right"
            required = [mistake for mistake in answer.mistakes if not mistake.optional]
            for mistake, form in product(required, (by_hand, lambda exact: exact)):
                result = judge(task, name, reading(form(mistake.value)), 0)
                assert (result.status, result.mistake) == ("wrong", mistake.id), task.drawn


@pytest.mark.parametrize("number", NUMERIC)
def test_the_statement_shows_the_personal_numbers(number):
    students = {tuple(EXERCISES[number].task(s).drawn.values()): s for s in STUDENTS[:20]}
    for lang in ("en", "ru"):
        # Without the shuffled lists, which would differ anyway.
        statements = {
            part(number, "statement", s, lang).split("- **A")[0] for s in students.values()
        }
        assert len(statements) == len(students)


@pytest.mark.parametrize("number", NUMERIC)
def test_the_hints_follow_the_draw(number):
    assert len({EXERCISES[number].task(student).hints for student in STUDENTS[:20]}) > 1


@pytest.mark.parametrize("name", answers_of(Choice))
def test_steps_and_claims_come_in_a_personal_order(name):
    tasks = [EXERCISES[int(name[2:4])].task(student) for student in STUDENTS[:40]]
    assert len({tuple(task.parameters[name[5:]]) for task in tasks}) >= 35
    assert len({tuple(task.answers[name].key()) for task in tasks}) >= 12


@pytest.mark.parametrize(
    ("one", "other"),
    [("ivanov", "  IVANOV\t"), ("пётр й", "ПЕ\u0308ТР И\u0306 "), (None, " ")],
)
def test_ids_compare_ignoring_case_and_surrounding_space(one, other):
    assert all(e.task(one).parameters == e.task(other).parameters for e in EXERCISES.values())


def test_any_text_is_an_id():
    assert EXERCISES[2].task("\ud800\0" * 1000).drawn["z"] in EXERCISES[2].given["z"].options


def test_draws_never_change():
    """Notebooks that students already hold depend on them. A failure here is not for updating."""
    assert EXERCISES[3].task("ivanov").drawn == {"w0": -2, "w1": 1, "x": 5}
    assert EXERCISES[22].task("Иванова").drawn == {"a": 2, "b": -3, "c": 4, "rate": 0.1}
    assert EXERCISES[18].task("ivanov").parameters["key"]["proof"] == ["B", "H", "A", "D", "C"]
    assert EXERCISES[18].task(None).parameters["key"]["proof"] == ["F", "C", "D", "E", "H"]
    everything = (
        [list(possible_draws(EXERCISES[n])) for n in NUMERIC if n <= 30],
        [EXERCISES[n].task(s).drawn for n in range(1, 31) for s in STUDENTS[:5]],
        [
            a.labels
            for s in [None, *STUDENTS[:5]]
            for n, a in answers_of(Choice, s).items()
            if int(n[2:4]) <= 30
        ],
    )
    assert hashlib.sha256(repr(everything).encode()).hexdigest()[:16] == "336c94d4d9d8524d"


def test_a_declaration_whose_mistake_is_always_the_answer_is_refused():
    @exercise("01_sigmoid", "Title", points=1, widget="sigmoid_curve", z=Given(1, [2, 3]))
    def ex99(z):
        return Problem({"z": Number(z, Mistake("same", z + 0.001, "Same."))}, ("a", "b", "c"))

    with pytest.raises(ValueError, match="Exercise 99"):
        ex99.task("anyone")
