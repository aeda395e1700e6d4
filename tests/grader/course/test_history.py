"""A mark by hand belongs to its answer, and no score goes down unnamed."""

import shutil
from dataclasses import replace

import pytest
from nbgrader.api import Gradebook

from grader.course import marking
from tests.classroom.commands import feedback_of, mark_by_hand, nbgraders_totals, notes_on, totals
from tests.classroom.notebooks import Notebooks

LESSON = "03_cross_entropy"


@pytest.fixture
def hand_in(logreg, tmp_path):
    """Exercise 4 is worth 2, and exercise 17 is worth 3 and 2 for its words."""
    logreg("release", "--exercises=4,17", "--words-points=2")

    def hand_in(answer, words, *options):
        work = Notebooks().only(3).answer(4, answer)
        work.cell("ex17_words")["source"] = words
        work.write(tmp_path / "class/a")
        return logreg("grade", tmp_path / "class", *options)

    return hand_in


def waits_in_formgrader(course):
    with Gradebook(f"sqlite:///{course}/gradebook.db") as book:
        return book.find_submission("logreg", "a").needs_manual_grade


def test_a_changed_answer_waits_to_be_marked_again(course, logreg, hand_in):
    hand_in("ex04_loss = 0", "Mine.")
    mark_by_hand(course, "a", LESSON, "ex04_check", 1.5, "Nearly")
    mark_by_hand(course, "a", LESSON, "ex17_words", 1, "Say why")
    said = hand_in("ex04_loss = 1", "Mine.\n")
    assert "Mark it again:\n  a" in said and "5.5 / 7 → 4 / 7" in said
    assert "exercise 4 has changed" in said and "1.5 “Nearly”" in notes_on(course, "a")
    assert totals(course) == nbgraders_totals(course) == {"a": 4}
    assert "Nearly" not in feedback_of(course, "a") and "Say why" in feedback_of(course, "a")
    assert waits_in_formgrader(course)

    mark_by_hand(course, "a", LESSON, "ex04_check", 0.5)
    assert "has changed" not in logreg("grade")
    assert not waits_in_formgrader(course)

    assert "exercise 17 has changed" in hand_in("ex04_loss = 0", "Better.")
    assert totals(course) == {"a": 4.5}
    assert "Nearly" in feedback_of(course, "a") and "Say why" not in feedback_of(course, "a")


def test_a_notebook_left_out_of_a_resubmission_is_named(course, logreg, tmp_path):
    Notebooks().only(2, 3).write(tmp_path / "first/a")
    Notebooks().only(1, 2).write(tmp_path / "second/a")
    logreg("release", "--exercises=1-4,16")
    logreg("grade", tmp_path / "first")
    said = logreg("grade", tmp_path / "second")
    assert totals(course) == {"a": 9}  # more than before, and still something is lost
    for text in (said, feedback_of(course, "a"), notes_on(course, "a")):
        assert "once did: 4 (2 → 0)." in text and f"not found: {LESSON}." in text
    mark_by_hand(course, "a", LESSON, "ex04_check", 2)
    assert "once did" not in logreg("grade")


def test_a_new_grader_keeps_marks_and_names_what_it_lowers(course, logreg, hand_in, monkeypatch):
    def score(*arguments, score=marking.score):
        result = score(*arguments)
        for number, answer in result.exercises.items():
            verdicts = {name: replace(v, status="wrong") for name, v in answer.verdicts.items()}
            result.exercises[number] = replace(answer, verdicts=verdicts, code="read otherwise")
        return result

    hand_in("ex04_loss = 0", "")
    mark_by_hand(course, "a", LESSON, "ex04_check", 1.5)
    monkeypatch.setattr(marking, "score", score)
    monkeypatch.setattr(marking, "_digest_of_grader", lambda personal: "another")
    said = logreg("grade")
    assert "4.5 / 7 → 1.5 / 7" in said and "once did: 17 (3 → 0)." in said
    assert "Mark it again" not in said


def test_new_terms_name_the_totals_that_they_lower(course, logreg, hand_in):
    hand_in("ex04_loss = 0", "Mine.")
    mark_by_hand(course, "a", LESSON, "ex17_words", 2)
    assert "5 / 7 → 4 / 6" in logreg("release", "--words-points=1")
    assert "went down" not in logreg("grade")
    assert "went down from 5 / 7 to 4 / 6" in notes_on(course, "a")
    assert "5 / 7 → 4 / 6" in (course / "report.html").read_text("utf-8")
    mark_by_hand(course, "a", LESSON, "ex17_words", 0)
    assert "went down" not in logreg("grade") + notes_on(course, "a")


def test_deleted_files_are_not_called_nothing_handed_in(course, logreg, hand_in):
    hand_in("ex04_loss = 0", "")
    shutil.rmtree(course / "submitted/a")
    said = logreg("grade")
    assert "no longer in submitted/" in said and "Handed in nothing" not in said
