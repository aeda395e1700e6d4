"""`check` warns of what grading will not see, and of nothing else."""

import json
import os
import time

import pytest

from grader.notebook import foresight
from tests.classroom.notebooks import Notebooks, code_cell

SIG = "ex02_p = 1 / (1 + np.exp(-z))"


@pytest.fixture(params=["with ids", "without ids"])
def warned(student, tmp_path, request):
    """Saves the cells above, of and below exercise 2, runs some in this order, and checks."""

    def warned(order, *, saved_first=True, unsaved=None, **cells):
        work = Notebooks("student").only(1).answer(2, cells["answer"])
        notebook, place = work.find("ex02")
        for name, offset in (("below", 2), ("above", 0)):
            if name in cells:
                notebook.insert(place + offset, code_cell(cells[name]) | {"id": name})
        file = tmp_path / "01_sigmoid.ipynb"
        file.write_text(json.dumps(work[file.name]))
        os.utime(file, (time.time() + (-5 if saved_first else 5),) * 2)
        for name in order.split():
            cell_id = name.replace("answer", "ex02") if request.param == "with ids" else None
            student.run((cells | (unsaved or {}))[name], cell_id)
        card = student.sees("check(2)")
        assert "✓ ex02_p" in card
        return "\n".join(line for line in card.splitlines() if line.startswith("⚠"))

    return warned


@pytest.mark.parametrize("saved_first", [True, False])
@pytest.mark.parametrize(
    ("order", "cells", "culprit"),
    [
        ("below answer", {"below": "z = 2"}, "z = 2"),
        ("above below answer", {"above": "z = 1", "below": "z = 2"}, "z = 2"),
        ("answer", {"above": "z = 1", "answer": f"z = 1 + 1\n{SIG}"}, None),
        ("above answer below", {"above": "z = 2", "below": "z = 7"}, None),
        ("above above answer answer", {"above": "for i in (1, 2):\n    z = i\n    print(z)"}, None),
        ("above answer answer", {"above": "z = 0", "answer": f"z += 1\n{SIG}"}, "z += 1"),
        ("above answer", {"above": "z = 1", "answer": f"%%capture\nz += 1\n{SIG}"}, None),
        (
            "below answer",
            {"below": "from math import *", "answer": f"z = 2 * cos(0)\n{SIG}"},
            "import *",
        ),
        (
            "above below answer",
            {"above": "zs = []", "below": "zs.append(2)", "answer": f"z = sum(zs)\n{SIG}"},
            "zs.append(2)",
        ),
        (
            "above below answer",
            {"above": "f = lambda: two", "below": "two = 2", "answer": f"z = f()\n{SIG}"},
            "two = 2",
        ),
        (
            "above answer answer",
            {"above": "zs = []", "answer": f"zs.append(1)\nz = sum(zs)\n{SIG}"},
            "zs.append(1)",
        ),
        ("below answer", {"below": "title = 1", "answer": f"print(title)\nz = 2\n{SIG}"}, "title"),
        ("above below answer", {"above": "z = 2", "below": "def f(z):\n    z[0] = 1"}, None),
        ("above answer", {"above": "0.881", "answer": "ex02_p = Out[max(Out)]"}, "Out"),
    ],
)
def test_what_will_not_survive_a_restart(warned, order, cells, culprit, saved_first):
    warning = warned(order, saved_first=saved_first, **{"answer": SIG} | cells)
    assert (
        ("may not survive a restart" in warning and culprit in warning) if culprit else not warning
    )


@pytest.mark.parametrize("saved_first", [True, False])
def test_a_cell_that_is_not_in_the_file_is_new_or_was_deleted(warned, saved_first):
    warning = warned(
        "other answer", saved_first=saved_first, answer=SIG, unsaved={"other": "z = 2"}
    )
    assert ("z = 2" in warning) != saved_first


def test_an_answer_typed_since_the_last_save(warned):
    cells = {"answer": "ex02_p = ...", "above": "z = 2", "below": "w = 2"}
    assert not warned("above answer", **cells, unsaved={"answer": SIG})
    assert "w = 2" in warned("below answer", **cells, unsaved={"answer": "ex02_p = ll.sigmoid(w)"})


@pytest.mark.parametrize(
    ("below", "is_warned"),
    [
        ("ex02_p = 0.1", True),
        ("%time ex02_p = 0.1", True),
        ("ex02_p", False),
        ("ex02_p = ...", False),
        ("practice(2)\nex02_p = 0.1", False),
    ],
)
def test_an_answer_that_is_set_again_further_down(warned, below, is_warned):
    warning = warned("answer", saved_first=False, answer="ex02_p = 0.881", below=below)
    assert "sets ex02_p again" in warning if is_warned else not warning


def test_an_answer_that_was_renamed(warned):
    warning = warned(
        "old answer", saved_first=False, answer="p = 0.881", unsaved={"old": "ex02_p = 0.881"}
    )
    assert "No cell sets ex02_p" in warning


def test_an_answer_typed_beside_its_stub(warned):
    assert not warned("above", saved_first=False, above="ex02_p = 0.881", answer="ex02_p = ...")


@pytest.mark.parametrize(
    ("body", "says"), [("ex02_p = two", "0 / 2"), ("ex02_p = 0.881\ntwo", "2 / 2")]
)
def test_an_error_that_is_captured(student, body, says):
    student.run("ex02_p = 0.881")
    student.run(f"%%capture\n{body}")
    assert says in student.sees("check(2)")


def test_a_package_matters_only_if_the_answer_is_computed_from_it(warned):
    above = "import babel\nfour = len(babel.__name__) - 1"
    assert not warned("above answer", above=above, answer="ex02_p = 0.881")
    assert "“babel”" in warned("above answer", above=above, answer=f"z = four / 2\n{SIG}")


def test_a_slow_cell(warned, monkeypatch):
    monkeypatch.setattr(foresight.Limits, "step_seconds", 0)
    assert "slow" in warned("answer", answer="ex02_p = 0.881")


@pytest.mark.parametrize(
    ("changed", "says"),
    [
        ("ex02_p = 1/(1+exp(-2))", "NameError"),
        ("z = two\nex02_p = 0.881", "NameError"),
        ("ex02_p = (\n    1 / 0\n)", "ZeroDivisionError"),
        ("z = 2\nex02_p = 1/(1+np.exp(-z)", "line 2, a bracket is opened and never closed: ex02_p"),
        ("ex02_p = 0.881)", "line 1, a closing bracket"),
        ("ex02_p = '0.881", "a quotation mark"),
        ("ex02_p = −1", "a character that Python does not know"),
        ("ex02_p = 0.881\nprint(oops)", "✓ ex02_p"),
    ],
)
def test_a_right_answer_whose_cell_is_changed_and_fails(student, changed, says):
    student.run("ex02_p = 0.881")
    student.run(changed, fails=True)
    card = student.sees("check(2)")
    assert says in card
    assert ("did not run to its end" in card) == ("0 / 2" in card) == ("✓" not in says)
