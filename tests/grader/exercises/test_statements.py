"""The authored files against the declarations, and what the student is told."""

import re
import subprocess
import sys

import numpy as np
import pytest

from grader.building import LESSONS
from grader.exercises import EXERCISES
from grader.judging import GRADING_SEED
from grader.judging.digits import close
from grader.judging.kinds.formula import Formula
from grader.judging.kinds.function import Function
from grader.judging.kinds.number import Number
from grader.judging.slips import SLIPS
from lessonlib import widgets
from lessonlib.i18n import language
from tests.grader.exercises.answering import answers_of, part, run, verdict, verdict_in

STUDENTS = [None, *(f"student{index}" for index in range(12))]
each_exercise = pytest.mark.parametrize("number", EXERCISES)
each_language = pytest.mark.parametrize("lang", ["en", "ru"])


def statuses(number, source, student=None):
    namespace, cells = run(source)
    assert cells[0].error is None
    names = EXERCISES[number].names
    return {verdict_in(namespace, name, student, GRADING_SEED, cells).status for name in names}


@each_exercise
def test_the_solution_is_right_on_any_draw(number):
    for student in STUDENTS:
        assert statuses(number, part(number, "solution", student), student) == {"right"}


@each_exercise
@each_language
@pytest.mark.filterwarnings("error")
def test_no_solution_or_hint_warns(number, lang):
    """check() hides warnings, so the functions are called directly, as a student would."""
    task = EXERCISES[number].task("student0")
    namespace, cells = run(part(number, "solution", "student0", lang))
    assert cells[0].error is None
    for name in set(task.answers) & set(answers_of(Function)):
        for case in task.answers[name].inputs(0):
            namespace[name](*case.values())
    with language(lang):
        for model in re.findall(r"`(LogisticRegression\(.*?\))`", " ".join(task.hints)):
            eval(model, namespace).fit([[0], [1]], [0, 1])


@each_exercise
@each_language
def test_the_stub_is_unanswered(number, lang):
    assert statuses(number, part(number, "stub", lang=lang)) == {"unanswered"}


@each_exercise
@each_language
def test_an_exercise_has_all_its_parts(number, lang):
    declared = EXERCISES[number]
    assert declared.notebook in LESSONS
    assert declared.widget in widgets.__all__
    for name in declared.names:
        assert f"`{name}" in part(number, "statement", lang=lang)
        assert name in part(number, "stub", lang=lang)
    assert bool(part(number, "words", lang=lang)) == declared.own_words
    for student in STUDENTS[:4]:
        with language(lang):
            assert len(set(declared.task(student).hints)) == 3
        worked = part(number, "worked", student, lang)
        assert worked
        assert not re.search(r"\d{7}|np\.float|\d\s*[-+]\s*-\d|--\d", worked)


@each_exercise
def test_the_example_of_the_form_is_readable_and_not_an_answer(number):
    examples = re.findall(r'`"([^`]*)"`', part(number, "statement"))
    for name in set(EXERCISES[number].names) & set(answers_of(Formula)):
        assert {verdict(name, example).status for example in examples} == {"wrong"}


@each_exercise
@each_language
def test_no_diagnosis_gives_the_answer_away(number, lang):
    for student in STUDENTS[:4]:
        for answer in EXERCISES[number].task(student).answers.values():
            with language(lang):
                messages = [answer.explain(mistake) for mistake in answer.diagnoses]
            for message in messages:
                # 0 and 1 name the classes.
                assert not re.search(r"\d", re.sub(r"\b[01]\b(?!\.\d)", "", message))
                if isinstance(answer, Formula) and len(answer.reference) > 1:
                    assert answer.reference.replace(" ", "") not in message.replace(" ", "")


@each_exercise
def test_no_hint_works_the_lessons_number_out(number):
    task = EXERCISES[number].task(None)
    shown = [float(text) for text in re.findall(r"\d+\.\d+", " ".join(task.hints))]
    for answer in task.answers.values():
        if isinstance(answer, Number):
            values = np.abs(np.ravel(answer.reference))
            assert not any(close(x, value) for x in shown for value in values)


def test_the_class_report_can_explain_any_draws_mistakes():
    for student in STUDENTS:
        for declared in EXERCISES.values():
            for name, answer in declared.task(student).answers.items():
                lesson = declared.task(None).answers[name]
                assert answer.diagnoses == lesson.diagnoses
                assert not set(answer.diagnoses) & set(SLIPS)
    assert "percentage" in lesson.explain("percent")


def test_checking_loads_no_heavy_library():
    code = """
import sys
from grader.exercises import EXERCISES
from grader.judging.collect import collect
from grader.judging.judge import judge
for task in (exercise.task("id") for exercise in EXERCISES.values()):
    for name in task.answers.keys() - {"ex20_fit", "ex26_weights"}:  # their cells import sklearn
        for value in ("1/2", lambda *arguments: [len(arguments)]):
            judge(task, name, collect(task, name, {name: value}, 0), 0)
print(sorted({"sympy", "scipy", "sklearn", "matplotlib"} & set(sys.modules)))
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert (done.stdout, done.stderr) == ("[]\n", "")
