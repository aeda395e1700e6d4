"""The course is an ordinary nbgrader course, and every door gives the same marks."""

import json
import random
import shutil
from zipfile import ZipFile

import nbformat
import pytest
from nbgrader.apps import NbGraderAPI
from nbgrader.coursedir import CourseDirectory
from traitlets.config import Config

from grader.cli import main
from grader.course.layout import Course
from grader.course.nbgrader_plugin import set_up
from tests.classroom import damage
from tests.classroom.commands import (
    feedback_of,
    make_plain,
    mark_by_hand,
    nbgraders_totals,
    read_csv,
    run,
    totals,
)
from tests.classroom.notebooks import FULL, Notebooks, write_files
from tests.classroom.runaways import RUNAWAYS
from tests.classroom.students import varied_student


def sources(notebook):
    return ["".join(cell["source"]) for cell in json.loads(notebook)["cells"]]


def test_generate_assignment_gives_what_students_download(course):
    shutil.rmtree(course / "release")
    run("nbgrader", "generate_assignment", "logreg", cwd=course)
    released = sorted((course / "release/logreg").glob("*.ipynb"))
    assert len(released) == 9
    with ZipFile(course / "logreg.zip") as download:
        for path in released:
            assert sources(path.read_bytes()) == sources(download.read(f"logreg/{path.name}"))


def test_validate(course):
    said = run(
        "nbgrader", "validate", "source/logreg/02_decision_boundary.ipynb", cwd=course
    ).stdout
    assert "Success" in said
    said = run(
        "nbgrader", "validate", "release/logreg/02_decision_boundary.ipynb", cwd=course
    ).stdout
    assert "Success" not in said
    assert "check(16)" in said


def test_honest_work_earns_the_same_under_nbgraders_default_configuration(course, logreg, tmp_path):
    work, expected = varied_student(random.Random(5))
    work.append(25, "np.exp(1000)  # a warning on stderr").only(1, 2, 3, 4, 5, 6, 7)
    plain = make_plain(shutil.copytree(course, tmp_path / "plain"))
    work.write(plain / "submitted/a/logreg")
    run("nbgrader", "autograde", "logreg", cwd=plain)
    assert not (plain / "autograded/a/logreg/result.json").exists()

    logreg("grade", plain / "submitted")
    assert 20 < expected < 90
    assert nbgraders_totals(plain) == nbgraders_totals(course) == {"a": round(expected, 2)}
    assert totals(course) == {"a": round(expected, 2)}


def test_autograde_feedback_and_export_use_our_runner(course):
    peek = f"ex01_p = open({str(course / 'gradebook.db')!r}, 'rb') and 0.5"
    work = Notebooks().answer(1, peek).answer(2, RUNAWAYS["segfault"])
    work.answer(3, "print('<b>mine</b>')\nex03_z, ex03_p = 2, 0.119")
    damage.copy_an_answer(work, random.Random(1))
    write_files(damage.zipped_on_a_mac(work), course / "submitted/zipped/logreg")
    write_files({"01_sigmoid.ipynb": b"{"}, course / "submitted/broken/logreg")

    run("nbgrader", "autograde", "logreg", cwd=course)
    run("nbgrader", "generate_feedback", "logreg", "--student=zipped", "--force", cwd=course)
    run("nbgrader", "export", "--to=exported.csv", cwd=course)

    exported = read_csv(course / "exported.csv")
    assert {who: float(row["score"]) for who, row in exported.items()} == {
        "zipped": FULL - 5,
        "broken": 0,
    }
    assert totals(course) == {"zipped": FULL - 5, "broken": 0}
    for path in (course / "autograded/zipped/logreg").glob("*.ipynb"):
        nbformat.validate(json.loads(path.read_bytes()))
    page = (course / "feedback/zipped/logreg/01_sigmoid.html").read_text("utf-8")
    assert "✗ ex03_p = 0.119" in page
    assert "&lt;b&gt;mine" in page
    assert "<b>mine" not in page


@pytest.mark.parametrize("config", ["c.Exchange.root = (", None])
def test_nothing_runs_unconfined_without_a_working_configuration(course, tmp_path, config):
    (course / "nbgrader_config.py").unlink()
    if config:
        (course / "nbgrader_config.py").write_text(config)
    escape = Notebooks().only(2).append(16, f"open({str(tmp_path / 'escaped')!r}, 'w')")
    escape.write(course / "submitted/a/logreg")
    run("nbgrader", "autograde", "logreg", cwd=course)
    assert not (tmp_path / "escaped").exists()
    assert totals(course) == {"a": 8}


def formgrader(course, exchange):
    """What formgrader's buttons call."""
    config = Config({"Exchange": {"root": str(exchange)}})
    set_up(config, Course(course))
    return NbGraderAPI(CourseDirectory(config=config), config=config)


@pytest.mark.usefixtures("one_runner")
@pytest.mark.parametrize("name", ["ml[2027]", "Мой курс 5% (*) {x}?#1 $HOME's"])
def test_formgraders_buttons_work_under_any_name(tmp_path, name):
    course, exchange = tmp_path / name, tmp_path / "exchange"
    exchange.mkdir()
    Notebooks().only(2).write(tmp_path / "class/a")
    assert main(["grade", str(tmp_path / "class"), f"--course={course}", "--lang=en"]) == 0
    mark_by_hand(course, "a", "02_decision_boundary", "ex16_check", 1)
    buttons = formgrader(course, exchange)
    assert buttons.get_source_assignments() == {"logreg"}
    assert buttons.get_submitted_students("logreg") == {"a"}
    buttons.coursedir.notebook_id = "02*"  # the other pages only take time
    for button in (buttons.generate_feedback, buttons.release_feedback):
        done = button("logreg", "a")
        assert done["success"], done
    assert "6 / 100" in feedback_of(course, "a")
    assert not (course / "feedback/a/logreg/result.json").exists()
    assert len(list(exchange.glob("logreg/feedback/*.html"))) == 2


def test_a_student_fetches_our_feedback_from_the_exchange(course, tmp_path):
    home, exchange = tmp_path / "home", tmp_path / "exchange"
    exchange.mkdir()
    Notebooks().only(0, 2).write(home / "logreg")
    options = "logreg", f"--Exchange.root={exchange}", f"--Exchange.cache={tmp_path / 'cache'}"
    run("nbgrader", "release_assignment", *options, cwd=course)
    run("nbgrader", "submit", *options, "--course=logreg", cwd=home)
    for step in ("collect", "autograde", "release_feedback"):
        run("nbgrader", step, *options, cwd=course)
    run("nbgrader", "fetch_feedback", *options, "--course=logreg", cwd=home)
    [fetched], [ours] = home.glob("logreg/feedback/*/*"), course.glob("feedback/*/*/index.html")
    assert fetched.read_bytes() == ours.read_bytes()
