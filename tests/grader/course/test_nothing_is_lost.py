import os
import random
import shutil
import signal
import subprocess
import time
from datetime import datetime

import psutil
import pytest

from grader.cli import main
from grader.course import marking
from grader.course.layout import Course
from tests.classroom.commands import (
    SCRIPTS,
    environment,
    mark_by_hand,
    nbgraders_totals,
    read_csv,
    totals,
)
from tests.classroom.notebooks import FULL, Notebooks
from tests.classroom.runaways import RUNAWAYS
from tests.classroom.students import varied_student
from tests.lms_samples import Student, blackboard_zip, canvas_zip, moodle_zip


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@pytest.fixture
def expected(tmp_path):
    """Eight students in tmp_path/class, and their totals."""
    rng, expected = random.Random(7), {}
    for number in range(8):
        work, total = varied_student(rng)
        work.write(tmp_path / f"class/s{number}")
        expected[f"s{number}"] = round(total, 2)
    return expected


@pytest.mark.parametrize("interruption", [signal.SIGKILL, signal.SIGINT])
def test_an_interrupted_run_is_finished_by_the_next(
    course, logreg, tmp_path, expected, interruption
):
    stuck = Notebooks().answer(2, RUNAWAYS["endless loop"]).write(tmp_path / "class/s0a")
    before = contents(tmp_path / "class")
    command = [SCRIPTS / "logreg", "grade", tmp_path / "class", "--course", course, "--workers=2"]
    grading = psutil.Popen(command, env=environment(), stderr=subprocess.PIPE, text=True)
    while len(list(course.glob("autograded/*/logreg/result.json"))) < 3:
        assert grading.poll() is None
        time.sleep(0.02)
    descendants = grading.children(recursive=True)
    grading.send_signal(interruption)
    assert "Traceback" not in grading.communicate()[1]
    left = psutil.wait_procs(descendants, timeout=5)[1]
    assert [process for process in left if process.status() != psutil.STATUS_ZOMBIE] == []
    assert contents(tmp_path / "class") == before

    Notebooks().write(stuck)
    assert "Unchanged: 0." not in logreg("grade", tmp_path / "class")
    assert totals(course) == nbgraders_totals(course) == expected | {"s0a": FULL}


@pytest.mark.skipif(os.getuid() != 0, reason="mounts a small disk")
def test_a_full_disk_loses_nothing(course, tmp_path, expected):
    size = sum(len(data) for data in contents(tmp_path).values()) // 1024
    grade = f"{SCRIPTS}/logreg grade class --course disk/course --workers=1"
    script = f"""
        mkdir disk && mount -t tmpfs -o size={size + 500}k tmpfs disk && cp -r course disk
        ! {grade} && mount -o remount,size=100m disk && {grade} && cp disk/course/grades.csv .
    """
    command = ["unshare", "--mount", "sh", "-c", script]
    done = subprocess.run(command, cwd=tmp_path, env=environment(), capture_output=True, text=True)
    assert "free some space" in done.stderr
    assert "Traceback" not in done.stderr
    assert totals(tmp_path) == expected


def test_a_second_run_at_the_same_time_is_refused(course, logreg, tmp_path):
    Notebooks().write(tmp_path / "class/a")
    with Course(course).locked():
        assert "Another run" in logreg("grade", tmp_path / "class", status=1)
    assert not (course / "submitted").exists()


def test_a_regrade_keeps_marks_comments_and_earlier_copies(course, logreg, tmp_path):
    first = Notebooks().answer(2, "ex02_p = 0").answer(4, "ex04_loss = 0")
    first.write(tmp_path / "class/a")
    Notebooks("student").write(tmp_path / "class/b")
    logreg("grade", tmp_path / "class")
    mark_by_hand(course, "a", "01_sigmoid", "ex02_check", 1.5, "Nearly <there>")
    assert "Graded: 0. Unchanged: 2." in logreg("grade", tmp_path / "class")
    assert totals(course) == {"a": FULL - 2.5, "b": 0}

    Notebooks().answer(2, "ex02_p = 0").write(tmp_path / "class/a")
    shutil.rmtree(tmp_path / "class/b")
    assert "Graded: 1. Unchanged: 1." in logreg("grade", tmp_path / "class")
    assert totals(course) == nbgraders_totals(course) == {"a": FULL - 0.5, "b": 0}
    assert "earlier submission" in read_csv(course / "grades.csv")["a"]["notes"]
    assert "Nearly &lt;there&gt;" in (course / "feedback/a/logreg/index.html").read_text("utf-8")
    kept = {path.name: data for path, data in contents(course / "earlier/a/1").items()}
    assert kept == first.files()


@pytest.mark.parametrize("download", [blackboard_zip, moodle_zip, canvas_zip])
def test_an_older_download_does_not_replace_a_newer_one(course, logreg, tmp_path, download):
    for day, form in ((1, "student"), (2, "solved")):
        student = Student("7", "Sample A", datetime(2027, 3, day, 12))
        (tmp_path / f"{day}.zip").write_bytes(download({student: Notebooks(form).only(2).files()}))
        logreg("grade", tmp_path / f"{day}.zip")
    assert "passed over" in logreg("grade", tmp_path / "1.zip")
    assert totals(course) == {"7": 8}
    logreg("grade", tmp_path / "1.zip", "--force")
    assert totals(course) == {"7": 0}


def test_an_id_in_another_letter_case_is_the_same_student(course, logreg, tmp_path):
    Notebooks("student").write(tmp_path / "first/Sample")
    Notebooks().write(tmp_path / "second/sample")
    for folder in ("first", "second"):
        logreg("grade", tmp_path / folder)
    assert totals(course) == {"Sample": FULL}


def test_marks_for_files_that_have_since_changed_are_not_exported(course, logreg):
    Notebooks("student").write(course / "submitted/a/logreg")
    logreg("grade")
    Notebooks().write(course / "submitted/a/logreg")
    assert "Not graded yet: a." in logreg("export", "sheet.csv", "--out=out.csv", status=1)


def test_our_own_error_on_one_student_spares_the_rest(course, logreg, tmp_path, monkeypatch):
    def score(submission, *arguments, score=marking.score):
        assert len(submission.works) > 1, "a bug of ours"
        return score(submission, *arguments)

    monkeypatch.setattr(marking, "score", score)
    Notebooks("student").only(1).write(tmp_path / "class/a")
    Notebooks("student").write(tmp_path / "class/b")
    assert "a bug of ours" in logreg("grade", tmp_path / "class", status=1)
    assert totals(course) == {"a": None, "b": 0}
    assert "Not graded yet: a." in logreg("export", "sheet.csv", "--out=out.csv", status=1)


def test_a_folder_that_holds_another_course_is_left_alone(tmp_path, capsys):
    (tmp_path / "nbgrader_config.py").write_text("# mine")
    assert main(["release", str(tmp_path), "--lang=en"]) == 1
    assert "in the way" in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["nbgrader_config.py"]


def test_edited_source_notebooks_are_kept(course, logreg):
    edited = course / "source/logreg/00_start.ipynb"
    edited.write_bytes(text := edited.read_bytes() + b"\n")
    logreg("release")
    assert (course / "earlier-source/1/00_start.ipynb").read_bytes() == text
