"""hint(), solution(), practice() and progress()."""

import re
import subprocess
import sys

import pytest
from bs4 import BeautifulSoup

from grader.building import LESSONS, build, write_notebooks
from grader.building.cells import new_cell
from grader.building.lessons import as_file
from grader.edition import Edition
from grader.exercises import EXERCISES
from grader.notebook import session


def code_in(markdown):
    return re.findall(r"```python\n(.*?)\n```", markdown, re.DOTALL)[-1]


def test_hints_come_one_at_a_time(student):
    hints = EXERCISES[3].task().hints
    for count in 1, 2, 3, 3:
        shown = student.sees("hint(3)", "text/markdown")
        assert [hint for hint in hints if hint in shown] == list(hints[:count])
        assert ("solution(3)" in shown) == (count == 3)
    assert "Hint 2" not in student.sees("hint(2)")


def test_the_solution_is_for_the_students_own_numbers(restarted):
    restarted.open(Edition(student="sample"))
    restarted.run(code_in(restarted.sees("solution(22)")))
    assert "5 / 5" in restarted.sees("check(22)")
    restarted.open(Edition())
    assert "0 / 5" in restarted.sees("check(22)")


def test_solutions_can_be_off(restarted):
    restarted.open(Edition(solutions=False))
    restarted.run("practice(2)")
    for call in "solution(2)", "solution(2, practice=True)":
        assert "turned the solutions off" in restarted.sees(call)
    assert not any("solution(" in restarted.sees("hint(2)") for _again in range(4))


@pytest.mark.parametrize("number", EXERCISES)
def test_practice_can_be_solved_without_touching_the_graded_answers(student, number):
    names = EXERCISES[number].names
    student.shell.user_ns.update(dict.fromkeys(names, "mine"))
    task = student.sees(f"practice({number})")
    student.run(code_in(task))
    assert student.drawn[0]["text/plain"].count("○ try") == len(names)

    worked = student.sees(f"solution({number}, practice=True)")
    student.run(code_in(worked))
    card = student.sees(f"check({number}, practice=True)")
    assert card.count("✓ try") == len(names)
    hints = [student.sees(f"hint({number}, practice=True)") for _again in range(3)]
    assert not re.search(r"ex\d\d_", task + worked + card + hints[-1])

    assert {student.shell.user_ns[name] for name in names} == {"mine"}
    assert "✓" not in student.sees(f"check({number})")
    assert "Hint 2" not in student.sees(f"hint({number})")


def test_each_practice_has_new_numbers(student):
    drawn = [EXERCISES[3].task().drawn]
    for _again in range(20):
        assert "no numbers to change" not in student.sees("practice(3)")
        drawn.append(EXERCISES[3].task(session.current.draws[3]).drawn)
        assert drawn[-1] not in (drawn[0], drawn[-2])
    assert "no numbers to change" in student.sees("practice(21)")


def test_a_practice_check_needs_a_task(student):
    assert "Run practice(2) first" in student.sees("check(2, practice=True)")


def test_progress_scores_the_saved_files_and_links_to_each_exercise(restarted, tmp_path):
    edition = Edition(exercises=(2, 3, 7, 16))
    solved = build("01_sigmoid", edition, "solved")
    practised = "practice(2)\ntry02_p = 0.123\ncheck(2, practice=True)"
    solved["cells"].append(new_cell("code", "added", practised, "lesson"))
    (tmp_path / "01_sigmoid.ipynb").write_bytes(as_file(solved))
    write_notebooks(tmp_path, edition)
    restarted.open(edition)
    restarted.run("ex07_odds = 4  # run, but not saved")

    page = BeautifulSoup(restarted.sees("progress()", "text/html"), "html.parser")
    assert "Your points: 4 / 9" in page.text
    assert "as they are saved" in page.text
    rows = {row.a["href"]: row("td")[1].text for row in page("tr") if row.td}
    assert list(rows.values()) == ["✓ solved", "✓ solved", "○ not started", "○ not started"]
    cells = {
        f"{lesson}.ipynb#cell-id={cell['id']}"
        for lesson in LESSONS
        for cell in build(lesson, edition)["cells"]
    }
    assert set(rows) <= cells


def test_progress_without_saved_notebooks_raises_nothing(student):
    assert student.sees("progress()")


def test_a_students_own_solutions_py_is_not_taken_for_ours(tmp_path):
    (tmp_path / "solutions.py").write_text("p = 0.881")
    code = "import solutions\nfrom grader.notebook import *\nstart()\nsolution(2)"
    shown = subprocess.check_output([sys.executable, "-Xutf8", "-c", code], cwd=tmp_path)
    assert b"ex02_p =" in shown
