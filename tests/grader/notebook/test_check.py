import json
import os
import subprocess
import sys
import time

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbgrader.utils import determine_grade

from grader.building import build, exercise_cells
from grader.edition import Edition
from grader.exercises import EXERCISES
from grader.judging import GRADING_SEED
from grader.notebook import checking


def test_each_answer_has_its_verdict_and_the_points_are_shared(student):
    student.run("ex03_z = 2\nex03_p = 0.119")
    card = student.sees("check(3)")
    assert card.startswith("Exercise 3. Points: 1 / 2\n✓ ex03_z = 2\n")
    assert "✗ ex03_p = 0.119" in card
    assert "hint(3)" in card
    student.run("ex03_p = 0.881")
    card = student.sees("check(3)")
    assert "2 / 2" in card
    assert "hint" not in card


def test_an_unanswered_exercise_reminds_to_run_the_cell(student):
    student.run("ex02_p = ...")
    assert "once its cell is run" in student.sees("check(2)")


def test_the_history_explains_a_cell_that_failed(student):
    student.run("ex02_p = 0,05", fails=True)
    assert "comma" in student.sees("check(2)")


def test_an_answer_and_its_check_can_share_a_cell(student, tmp_path):
    student.run("ex02_p = 0,05\ncheck(2)", fails=True)
    mended = "ex02_p = 0.05\ncheck(2)"
    save(tmp_path, mended, 5)
    card = student.sees(mended)
    assert "✗ ex02_p = 0.05" in card
    assert "comma" not in card
    assert "has not been run" not in card


def test_a_formula_is_typeset(student):
    student.run('ex16_x2 = "2 - 2*x1/3"')
    assert r"\frac" in student.sees("check(16)", "text/html").split(r"\(")[1]


def test_a_failing_function_shows_its_example(student):
    student.run("def ex25_softmax(z):\n    return z")
    page = BeautifulSoup(student.sees("check(25)", "text/html"), "html.parser")
    (box,) = [div for div in page.find_all("div") if "✗ ex25_softmax" in div.text]
    assert "[" in box.find_all("code")[-1].text


@pytest.mark.parametrize("text", ["<img src=x onerror=f()>", "$x$ and \\(y\\)", "</code><b>"])
def test_the_students_text_stays_text(student, text):
    student.run(f"ex02_p = {text!r}\ndef ex25_softmax(z):\n    raise ValueError({text!r})")
    for number in 2, 25:
        page = BeautifulSoup(student.sees(f"check({number})", "text/html"), "html.parser")
        assert text[:3] in page.text
        assert {tag.name for tag in page()} <= {"div", "strong", "code", "span", "br", "small"}
        assert [part for part in page.strings if len(part) > 1 and {"$", "\\"} & set(part)] == []


@pytest.mark.parametrize("body", ["1 / 0", "raise SystemExit", "return ex25_softmax(z)"])
def test_a_students_fault_raises_nothing(student, body):
    student.run(f"def ex25_softmax(z):\n    {body}")
    assert "✗ ex25_softmax" in student.sees("check(25)")


@pytest.mark.parametrize("call", ["check", "hint", "solution", "practice"])
@pytest.mark.parametrize("number", ["", "0", "99", "'two'", "2.5", "True", "[2]", "np.ones(2)"])
def test_a_bad_number_gets_a_message(student, call, number):
    assert f"from 1 to {max(EXERCISES)}" in student.sees(f"{call}({number})")


def test_after_a_restart_the_check_cell_says_what_to_do_in_both_languages(restarted):
    message = restarted.sees(exercise_cells(2, Edition())[2]["source"])
    assert "Run the first code cell" in message
    assert "Выполните заново первую ячейку" in message


def test_the_edition_sets_the_language_and_the_numbers(restarted):
    edition = Edition("ru", "sample")
    restarted.open(edition)
    restarted.run(exercise_cells(2, Edition(), "solved")[1]["source"])
    assert "Баллы: 0 / 2" in restarted.sees("check(2)")
    restarted.run(exercise_cells(2, edition, "solved")[1]["source"])
    assert "Баллы: 2 / 2" in restarted.sees("check(2)")


def save(folder, answer, seconds_from_now, name="01_sigmoid.ipynb"):
    notebook = build("01_sigmoid", Edition())
    next(cell for cell in notebook["cells"] if cell["id"] == "ex02")["source"] = answer
    (folder / name).write_text(json.dumps(notebook), encoding="utf-8")
    os.utime(folder / name, (time.time() + seconds_from_now,) * 2)


@pytest.mark.parametrize("cell_id", ["ex02", None])
@pytest.mark.parametrize(
    ("saved", "seconds_after_the_run", "warned"),
    [
        ("ex02_p = 0.881", 5, True),
        ("ex02_p = 0.5\r\n", 5, False),
        (["ex02_p = ", "0.5"], 5, False),
        ("ex02_p = ...", -5, False),
        ("ex02_p = 0.", 0, False),  # a save that began before the last key, and ended after the run
    ],
)
def test_edited_but_not_run(student, tmp_path, cell_id, saved, seconds_after_the_run, warned):
    student.run("ex02_p = 0.5", cell_id)
    save(tmp_path, saved, seconds_after_the_run)
    assert ("has not been run" in student.sees("check(2)")) == warned


def test_an_edit_back_to_an_older_answer_in_a_renamed_notebook(student, tmp_path, monkeypatch):
    monkeypatch.setenv("JPY_SESSION_NAME", "course/Мой.ipynb")
    student.run("ex02_p = 0.881", "ex02")
    student.run("ex02_p = 0.5", "ex02")
    save(tmp_path, "ex02_p = 0.881", 5, "Мой.ipynb")
    assert "has not been run" in student.sees("check(2)")


@pytest.mark.parametrize("content", [b"", b"\xff", b"[]", b'{"cells": [1]}', b'{"cells": [{}]}'])
def test_a_damaged_saved_file_does_not_stop_the_check(student, tmp_path, content):
    (tmp_path / "01_sigmoid.ipynb").write_bytes(content)
    student.run("ex02_p = 0.881")
    assert "2 / 2" in student.sees("check(2)")


@pytest.mark.parametrize("mode", ["autograde", "validate"])
@pytest.mark.parametrize(
    ("answers", "marks"), [("", 0), ("ex03_z = 2", 1), ("ex03_z, ex03_p = 2, 0.881", 2)]
)
def test_nbgrader_reads_the_points(student, monkeypatch, mode, answers, marks):
    monkeypatch.setenv("NBGRADER_EXECUTION", mode)
    cell = nbformat.from_dict(exercise_cells(3, Edition())[2])
    student.run(answers)
    points = student.run(cell.source)
    assert type(points) is float
    data, _metadata = student.shell.display_formatter.format(points)
    cell.outputs = [nbformat.v4.new_output("execute_result", data)]
    assert determine_grade(cell) == (marks, 2)


def test_under_nbgrader_nothing_reaches_stderr(student, monkeypatch, capsys):
    monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")
    student.run("import sys\ndef ex25_softmax(z):\n    print(np.exp(999), file=sys.stderr)")
    assert student.run("check(25)") == 0
    assert capsys.readouterr().err == ""


def test_under_nbgrader_an_exercise_that_is_not_set_is_worth_nothing(restarted, monkeypatch):
    restarted.open(Edition(exercises=(1,)))
    restarted.run("ex02_p = 0.881")
    assert "no points" in restarted.sees("check(2)")
    monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")
    assert restarted.run("check(2)") == 0


def test_checks_draw_fresh_inputs_and_nbgrader_the_grading_ones(student, monkeypatch):
    seeds = []
    monkeypatch.setattr(checking, "collect", lambda _t, _n, _names, seed, _c: seeds.append(seed))
    student.run("check(2); check(2)")
    monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")
    student.run("check(2)")
    assert len(set(seeds)) == 3
    assert seeds[-1] == GRADING_SEED


def test_the_first_cell_and_a_check_load_nothing_heavy():
    setup = build("01_sigmoid", Edition("ru"))["cells"][1]["source"]
    report = "print('loaded', *sys.modules)"
    code = f"import sys\n{setup}\n{report}\nex02_p = 1\ncheck(2); hint(2); solution(2)\n{report}"
    run = subprocess.run(
        [sys.executable, "-X", "utf8", "-"], input=code, capture_output=True, encoding="utf-8"
    )
    first, later = (set(line.split()) for line in run.stdout.split("\n") if line[:6] == "loaded")
    assert "grader.notebook" in first
    assert not first & {"grader.exercises", "grader.building", "jinja2", "babel"}
    assert not later & {"nbgrader", "sqlalchemy", "sympy", "sklearn", "scipy", "nbformat"}
