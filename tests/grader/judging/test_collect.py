"""Why an answer is missing, as the cells' history tells it."""

import pytest

from grader.judging.collect import CellRun
from grader.judging.names import latin
from lessonlib.i18n import language
from tests.grader.exercises.answering import verdict, verdict_after, verdict_in


@pytest.mark.parametrize(
    ("name", "cells", "status", "mistake"),
    [
        ("ex02_p", [], "unanswered", None),
        ("ex02_p", ["ex02_p = ..."], "unanswered", None),
        ("ex02_p", ["print(ex02_p, end='')", "# ex02_p = 1\n1/0"], "unanswered", None),
        ("ex14_probs", ["ex14_probs = [..., ..., ...]"], "unanswered", None),
        ("ex23_probs", ["def ex23_probs(z):\n 'Doc.'\n ..."], "unanswered", None),
        ("ex23_probs", ["def ex23_probs(z): pass"], "unanswered", None),
        ("ex23_probs", ["def ex23_probs(z): return 1"], "wrong", None),
        ("ex02_p", ["ex02_p = 0,881"], "unreadable", "decimal_comma"),
        ("ex02_p", ["ex02_p = 0,05"], "unreadable", "decimal_comma"),
        ("ex02_p", ["ex02_p = ...", "ex02_p = 0,05"], "unreadable", "decimal_comma"),
        ("ex02_p", ["ex02_p = 0.3", "ex02_p = 0,05"], "unreadable", "decimal_comma"),
        ("ex25_probs", ["ex25_probs = [0,665, 0,245, 0,09]"], "unreadable", "decimal_comma"),
        ("ex02_p", ["ex02_p = 0,05", "ex02_p = ..."], "unanswered", None),
        ("ex02_p", ["ex02_p = 0.881", "ex02_p = 0,05"], "right", None),
        ("ex02_p", ["ex02_p = 0.881\n1/0"], "right", None),
        ("ex02_p", ["ex02_p = 0.119\n1/0"], "wrong", "sign_of_z"),
        ("ex02_p", ["ex02_p: float = sigmod(2)"], "unreadable", "cell_failed"),
        ("ex03_p", ["ex03_z, ex03_p = 1/0"], "unreadable", "cell_failed"),
        ("ex23_probs", ["def ex23_probs(z):\nreturn z"], "unreadable", "cell_failed"),
        ("ex15_p1", ["ex15_p1 = exp(z1)"], "unreadable", "quotes_left_out"),
        ("ex16_x2", ["ex16_x2 = 2 - 2x1/3  # it's so"], "unreadable", "quotes_left_out"),
        ("ex18_proof", ["ex18_proof = [A, B]"], "unreadable", "quotes_left_out"),
        ("ex17_link", ["ex17_loss = ln(2)\nex17_link = 'L'"], "unreadable", "cell_failed"),
        ("ex17_link", ["ex17_loss = ln(2)\nex17_link = ..."], "unreadable", "cell_failed"),
        ("ex02_p", ["ех02_р = 0.881"], "unreadable", "cyrillic_name"),
        ("ex02_p", ["ex02_p = ...", "ex02_р = 0.881"], "unreadable", "cyrillic_name"),
        ("ex02_p", ["ex02_р = 0.3", "ex02_p = 0.881"], "right", None),
        ("ex02_p", ["ex2_p = 0.881"], "unreadable", "misspelt_name"),
        ("ex21_dL_dw", ["ex21_dl_dw = 'x'"], "unreadable", "misspelt_name"),
    ],
)
def test_the_cause_is_named(name, cells, status, mistake):
    result = verdict_after(name, *cells)
    assert (result.status, result.mistake) == (status, mistake)


def test_the_runners_reason_is_passed_on():
    cells = [CellRun("while True: pass\nex02_p = 0.881", "Stopped: the cell ran out of time.")]
    assert "ran out of time" in verdict_in({}, "ex02_p", cells=cells).message


@pytest.mark.parametrize("error", [RuntimeError, SystemExit, RecursionError])
def test_a_value_that_fails_when_read_is_unreadable(error):
    class Failing:
        def __float__(self):
            raise error("no")

    result = verdict("ex02_p", Failing())
    assert result.status == "unreadable"
    assert error.__name__ in result.message


def test_a_list_that_holds_itself_is_unreadable():
    value = []
    value.append(value)
    assert verdict("ex02_p", value).status == "unreadable"


def test_an_interrupt_is_not_swallowed():
    def interrupted(z):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        verdict("ex25_softmax", interrupted)


def test_verdicts_are_in_the_current_language():
    with language("ru"):
        assert "запятая" in verdict("ex02_p", (0, 881)).message
        assert "знак" in verdict("ex02_p", 0.119).message


def test_latin_leaves_other_letters_alone():
    assert latin("ех02_р ж") == "ex02_p ж"
