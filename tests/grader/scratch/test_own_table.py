"""The later cells of the from-scratch notebook, run as a student runs them."""

import sys

import matplotlib.pyplot as plt
import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from grader.building import build
from grader.edition import Edition
from grader.notebook import session
from grader.scratch.checking import LESSON
from grader.scratch.steps import STEPS

CELLS = [cell["source"] for cell in build(LESSON, Edition(), "solved")["cells"]]
AS_LISTS = """
def as_list(function):
    return lambda *arguments, **named: function(*arguments, **named).tolist()
add_ones, predict, standardise = map(as_list, (add_ones, predict, standardise))
"""


def cell(text):
    return next(source for source in CELLS if text in source)


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.setattr(session, "current", session.Session())
    monkeypatch.setattr(plt, "show", plt.close)
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    session.begin(Edition())

    def run(source, fails=False):
        capsys.readouterr()
        assert shell.run_cell(source).success != fails
        return capsys.readouterr().out

    with plt.rc_context():
        run("import numpy as np, matplotlib.pyplot as plt, lessonlib as ll")
        run(cell("import check_step"))
        for name in (step.name for step in STEPS.values()):
            run(cell(f"def {name}("))
        for name in ("try_training", "compare", "show_odds_ratios"):
            run(cell(f"def {name}(").partition("if ready(")[0])
        yield run
    InteractiveShell.clear_instance()


def reading(path):
    return cell("table = ll.data.read_table(").replace("ll.data.sample_table()", path)


def test_lists_do_as_well_as_arrays(run):
    cells = [cell("try_training(np"), cell("compare(cancer"), reading("ll.data.sample_table()")]
    cells.append(cell("compare(table"))
    with_arrays = list(map(run, cells))
    assert "your model" in with_arrays[-1]
    run(AS_LISTS)
    assert list(map(run, cells)) == with_arrays


@pytest.mark.parametrize("path", ['"missing.csv"', "table.csv", r'"C:\Users\table.csv"'])
def test_a_failed_reading_does_not_leave_the_earlier_table(run, path):
    assert "No table has been read" in run(cell("compare(table"))
    run(reading("ll.data.sample_table()"))
    run(reading(path), fails=True)
    shown = run(cell("compare(table"))
    assert "No table has been read" in shown
    assert "your model" not in shown
    run(reading("ll.data.sample_table()"))
    assert "your model" in run(cell("compare(table"))


@pytest.mark.parametrize(("passed", "failed"), [(1, 20), (20, 1), (2, 2), (4, 4)])
def test_a_class_with_too_few_rows_gets_plain_words(run, tmp_path, passed, failed):
    rows = [f"{row * 7 % 10 + 0.5},{int(row < passed)}" for row in range(passed + failed)]
    (tmp_path / "few.csv").write_text("\n".join(["hours,passed", *rows]), encoding="utf-8")
    run(reading('"few.csv"'))
    expected = "your model" if min(passed, failed) == 4 else "at least 4 rows"
    assert expected in run(cell("compare(table"))
