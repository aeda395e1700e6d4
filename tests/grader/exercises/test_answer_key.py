"""The declarations against answers.json, which was computed at 30 digits without them."""

import pytest
import sympy

from grader.exercises import EXERCISES
from grader.judging.kinds.formula import Formula
from grader.judging.kinds.number import Number
from tests.grader.exercises.answering import KEY, by_hand, task_of, verdict

MISTAKES = [(name, *pair) for name, entry in KEY.items() for pair in entry["mistakes"].items()]


def as_sympy(text):
    return sympy.sympify(text, locals={letter: sympy.Symbol(letter) for letter in "SCL"})


def test_the_key_covers_every_number_and_formula():
    answers = {n: a for e in EXERCISES.values() for n, a in e.task(None).answers.items()}
    covered = {name for name, answer in answers.items() if isinstance(answer, Number | Formula)}
    assert {name for name in covered if int(name[2:4]) <= 30} == set(KEY)
    assert len(MISTAKES) == 102


def test_the_lessons_exercises_have_their_points_and_words():
    lesson = [EXERCISES[number] for number in range(1, 31)]
    assert [e.points for e in lesson] == [2] * 10 + [3] * 10 + [5] * 10
    assert [e.number for e in lesson if e.own_words] == [17, 18, 19, 24, 26, 27, 30]


@pytest.mark.parametrize("name", KEY)
def test_the_key_is_right_exactly_and_by_hand(name):
    entry = KEY[name]
    if isinstance(entry["value"], str):
        assert verdict(name, as_sympy(entry["value"])).status == "right"
    else:
        assert task_of(name).answers[name].reference == pytest.approx(entry["value"], rel=1e-10)
    assert verdict(name, entry["value"]).status == "right"
    assert verdict(name, entry.get("by_hand", by_hand(entry["value"]))).status == "right"


@pytest.mark.parametrize(("name", "mistake", "value"), MISTAKES)
def test_a_known_mistake_is_recognised_exactly_and_by_hand(name, mistake, value):
    rounded = str(sympy.N(as_sympy(value), 3)) if isinstance(value, str) else by_hand(value)
    for given in (value, rounded):
        result = verdict(name, given)
        assert (result.status, result.mistake) == ("wrong", mistake)
        assert result.message.startswith(task_of(name).answers[name].explain(mistake))
