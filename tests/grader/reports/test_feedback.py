import re
from dataclasses import replace

import mistune
import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from grader.building import section_title
from grader.exercises import EXERCISES
from grader.judging import GRADING_SEED
from grader.judging.collect import collect
from grader.judging.judge import judge
from grader.judging.verdict import Verdict
from grader.records import Mark
from grader.reports import feedback_page, report_page
from grader.reports.typesetting import typeset, typeset_answer
from grader.results import Note
from lessonlib.widgets.titles import TITLES
from tests.classroom.notebooks import FULL
from tests.grader.reports.samples import record, student

BLANK = {name: None for exercise in EXERCISES.values() for name in exercise.names}


def page(who, *, numbers=None, **options):
    return BeautifulSoup(
        feedback_page(who, record([who], numbers=numbers), **options), "html.parser"
    )


def text(element):
    return " ".join(element.get_text().split())


def judged(number, name, value):
    task = EXERCISES[number].task()
    return judge(task, name, collect(task, name, {name: value}, GRADING_SEED, []), GRADING_SEED)


def with_result(who, number, **changes):
    exercises = who.result.exercises | {number: replace(who.result.exercises[number], **changes)}
    return replace(who, result=replace(who.result, exercises=exercises))


def test_a_mistake_is_shown_with_its_diagnosis_and_what_to_reread():
    verdict = judged(2, "ex02_p", 0.119)
    found = page(student("7", verdicts={"ex02_p": verdict}))
    card = text(found.find(id="ex2"))
    assert (
        verdict.mistake == "sign_of_z" and text(found.find(class_="big")) == f"{FULL - 2} / {FULL}"
    )
    for part in ["0 / 2", "ex02_p = 0.119", verdict.message, section_title(2, "en")]:
        assert part in card
    assert "01_sigmoid.ipynb" in card and TITLES[EXERCISES[2].widget] in card
    assert "Reread" not in text(found.find(id="ex1"))


def test_what_the_instructor_did_is_shown():
    notes = [Note("A file was mended."), Note("Same as Bob.", for_student=False)]
    who = student("7", verdicts={"ex02_p": None}, late_penalty=3, notes=notes)
    who = with_result(with_result(who, 17, words="My view."), 18, words="Unread.")
    who = replace(
        who,
        marks=who.marks | {2: Mark(1.5, 2, True, "On paper.")},
        words_marks={17: Mark(1, 2, True, "Say more."), 18: Mark(0, 2, waits=True), 19: Mark(0, 0)},
    )
    found = page(who)
    assert text(found.find(class_="big")).startswith(f"{FULL - 2.5} /")
    assert re.search(r"1\.5 / 2.*by hand.*On paper\.", text(found.find(id="ex2")))
    assert re.search(r"1 / 2 My view\..*Say more\.", text(found.find(id="ex17")))
    assert "not marked yet" in text(found.find(id="ex18"))
    assert "own words" not in text(found.find(id="ex19"))
    assert "Late penalty: 3." in text(found) and "A file was mended." in text(found)
    assert "Bob" not in text(found)


@pytest.mark.parametrize(
    ("answers", "words", "shown", "meaning"),
    [
        (3, Mark(1, 2, True), "4 / 5", "some points"),
        (3, Mark(2, 2, True), "5 / 5", "full points"),
        (0, Mark(1.5, 2, True), "1.5 / 5", "some points"),
        (0, Mark(0, 2, True), "0 / 5", "no points"),
        (3, Mark(0, 2, waits=True), "3 / 5", "not marked yet"),
    ],
)
def test_an_exercises_points_include_its_words(answers, words, shown, meaning):
    who = with_result(student("7", verdicts={} if answers else BLANK), 17, words="My view.")
    found = page(replace(who, words_marks={17: words}))
    assert text(found.find(id="ex17").header.b) == shown
    assert found.find("a", href="#ex17")["title"] == meaning
    assert ("the total may change" in text(found)) == words.waits


def test_solutions_and_failing_inputs_only_when_asked():
    verdict = judged(25, "ex25_logsumexp", lambda z: 0.0)
    who = student("7", verdicts={"ex02_p": None, "ex25_logsumexp": verdict})
    who = with_result(who, 25, output="printed while grading")
    hidden, shown = page(who).get_text(), page(who, solutions=True).get_text()
    for secret in [verdict.example, "0.88", "Worked solution"]:
        assert secret in shown and secret not in hidden
    assert "printed while grading" not in hidden


def test_only_the_exercises_that_are_set():
    found = page(student("7", numbers=[3, 5]), numbers=[3, 5])
    assert [card["id"] for card in found("article")] == ["ex3", "ex5"]


def test_the_task_has_the_students_own_numbers():
    tasks = {
        text(page(student(who, verdicts=BLANK, personal=True), numbers=[3]).details)
        for who in ["ann", "bob", "eve"]
    }
    assert len(tasks) == 3


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_every_formula_is_typeset_in_the_notebooks_language(lang):
    found = page(student("7", verdicts=BLANK, lang=lang), solutions=True)
    assert found.html["lang"] == lang and ("Ваши баллы" in text(found)) == (lang == "ru")
    assert len(found("math")) > 100
    for code in found(["code", "style"]):
        code.decompose()
    assert not re.findall(r"\\[a-zA-Z]+|\$|\*\*", found.get_text())


def test_markdown_leaves_formulas_alone_and_formulas_leave_code_alone():
    found = BeautifulSoup(typeset("$a_1*b$, $c_1*d<e$ `$x$` <b>\n\n$$\n1\n$$"), "html.parser")
    assert [math.get_text().replace("∗", "*") for math in found("math")] == ["a1*b", "c1*d<e", "1"]
    assert found.code.string == "$x$" and not found.b and not found.em


def test_typesetting_piece_by_piece_changes_nothing():
    source = "Pick:\n\n- **A.** one\n  more\n- two\n\n| a |\n|---|\n| 1 |\n\n1. x\n2. y\n\nEnd"
    assert typeset(source) == mistune.html(source)


def test_a_wrong_formula_is_shown_as_it_was_read():
    verdict = judged(16, "ex16_x2", "2 - 2/3x1^2")
    assert page(student("7", verdicts={"ex16_x2": verdict})).find(class_="formula").mfrac


PIECES = r"\frac \sqrt \left \right \text{ \href{ \style{ <b> <b/> \" &#60; { } ( ) ^ _ x 2"


@given(st.lists(st.sampled_from(PIECES.split()), max_size=5).map(" ".join))
def test_a_students_formula_is_mathml_or_nothing(latex):
    for tag in BeautifulSoup(typeset_answer(latex) or "", "html.parser")(True):
        assert tag.name.startswith("m") and not {"href", "style"} & set(tag.attrs)


def test_a_students_text_stays_text_and_nothing_is_loaded():
    markup = '"><script>a</script><img src=x> $\\text{<i>}$ {x} {{ 1 }} \ud83d'
    verdict = Verdict("wrong", markup, None, markup, markup, markup)
    note = Note("{file}", {"file": markup}, needs_a_look=True)
    who = student(markup[:-1], markup, verdicts={"ex02_p": verdict}, notes=[note])
    who = with_result(who, 2, code=markup, words=markup, file=markup)
    who = replace(who, marks=who.marks | {2: Mark(0, 2, comment=markup)})
    made = record([who], strays=[note])
    for html, times in [(feedback_page(who, made, solutions=True), 10), (report_page(made), 6)]:
        found = BeautifulSoup(html.encode(), "html.parser")
        assert not found(["script", "img", "i", "link"]) and "http" not in html.replace("http-", "")
        assert found.get_text().count(markup[:-1]) == times
