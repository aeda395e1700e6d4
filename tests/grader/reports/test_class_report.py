import re
from dataclasses import replace

import numpy as np
import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import pearsonr

from grader.building import section_title
from grader.exercises import EXERCISES
from grader.judging.slips import slip
from grader.records import Mark, State, StudentRecord
from grader.reports import report_page, statistics
from grader.results import Note
from lessonlib.widgets.titles import TITLES
from tests.classroom.notebooks import FULL
from tests.grader.reports.samples import random_class, record, student


def page(made):
    return BeautifulSoup(report_page(made), "html.parser")


def text(element):
    return " ".join(element.get_text().split())


@given(st.lists(st.integers(0, 400)))
def test_the_histogram_against_numpy(quarters):
    totals = np.array(quarters) / 4
    assert statistics.histogram(totals, 100) == list(np.histogram(totals, 10, (0, 100))[0])


def test_a_total_falls_where_its_printed_value_does():
    assert statistics.histogram([2.1 - 1e-12, 7, 9], 7) == [0, 0, 0, 1, 0, 0, 0, 0, 0, 2]


def test_difficulty_and_discrimination_against_scipy():
    made = random_class(80)
    marks = np.array([[s.marks[n].points for n in made.exercises] for s in made.students])
    for item, own in zip(statistics.items(made.students, made.exercises), marks.T, strict=True):
        assert item.score == pytest.approx(own.mean() / EXERCISES[item.number].points)
        expected = pearsonr(own, marks.sum(axis=1) - own).statistic
        assert item.discrimination == pytest.approx(expected, abs=1e-4)


def test_no_discrimination_where_it_has_no_meaning():
    students = [student(str(n), verdicts={"ex02_p": None} if n < 2 else {}) for n in range(8)]
    first, second = statistics.items(students, [1, 2])
    assert (first.discrimination, second.discrimination, second.unanswered) == (None, None, 0.25)
    few = random_class(4)
    assert {i.discrimination for i in statistics.items(few.students, few.exercises)} == {None}


def test_the_commonest_mistake_comes_first_with_its_section_and_widget():
    rare = next(iter(EXERCISES[4].task().answers["ex04_loss"].diagnoses))
    students = [
        student("1", verdicts={"ex02_p": "sign_of_z", "ex04_loss": rare}),
        student("2", verdicts={"ex02_p": "sign_of_z"}, lang="ru", personal=True),
        student("3", verdicts={name: slip("decimal_comma") for name in ("ex03_z", "ex03_p")}),
    ]
    found = page(record(students))
    first, second = map(text, found(class_="mistake"))
    assert first.startswith("2 students Exercise 2.") and second.startswith("1 student Exercise 4.")
    assert students[0].result.exercises[2].verdicts["ex02_p"].message in first
    assert section_title(2, "en") in first and TITLES[EXERCISES[2].widget] in first
    assert re.search(r"could not be read 3\. .*, 1 student\. In Python a comma", text(found))


def test_who_needs_a_look_and_who_handed_in_nothing():
    blank = {name: None for exercise in EXERCISES.values() for name in exercise.names}
    wrote = student("wrote")
    wrote.result.exercises[17] = replace(wrote.result.exercises[17], words="Because.")
    students = [
        student("Пётр Ёж", notes=[Note("Odd.", needs_a_look=True), Note("Mended.")]),
        student("zero", verdicts=blank),
        replace(wrote, words_marks={17: Mark(0, 2, waits=True)}, state=State.WORDS_WAITING),
        replace(wrote, id="marked", words_marks={17: Mark(0, 2, by_hand=True)}),
        StudentRecord("away", "No Work"),
    ]
    found = page(record(students, strays=[Note("lost.ipynb")]))
    assert [text(big) for big in found(class_="big")] == [
        "4 / 5",
        f"{0.75 * FULL:g} / {FULL}",
        f"{FULL} / {FULL}",
        "4",
    ]
    doubts = found.find(class_="notes")
    assert [text(link) for link in doubts("a")] == ["Пётр Ёж", "zero"]
    assert doubts.a["href"] == "feedback/%D0%9F%D1%91%D1%82%D1%80%20%D0%81%D0%B6/logreg/index.html"
    assert [text(people) for people in found(class_="people")] == ["wrote", "No Work (away)"]
    assert "lost.ipynb" in text(found) and "Mended." not in text(found)


def test_work_that_waits_to_be_graded_is_not_called_missing():
    notes = [Note("Not graded yet.", needs_a_look=True)]
    found = page(record([StudentRecord("7", notes=notes, state=State.NOT_GRADED)]))
    assert text(found.find(class_="big")) == "1 / 1"
    assert "Not graded yet." in text(found) and "Handed in nothing" not in text(found)


@pytest.mark.parametrize(("size", "lang"), [(0, "en"), (1, "ru"), (1000, "en")])
def test_classes_of_any_size(size, lang):
    made = random_class(size, lang=lang)
    found = page(made)
    assert found.html["lang"] == lang
    assert sum(int(count.string) for count in found("text", class_="count")) == size
    assert len(found("a", href=re.compile("^feedback/"))) >= size
    assert len(found.select(".items tr td:first-child")) == (len(EXERCISES) if size else 0)
