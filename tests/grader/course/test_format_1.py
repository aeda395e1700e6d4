"""A course that d9e2e22 wrote opens whole. format_1/make.py shows what is in it."""

import re
import shutil
import tarfile
import time
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.classroom.commands import feedback_of, nbgraders_totals, read_csv, run, totals
from tests.classroom.notebooks import write_files
from tests.lms_samples import Student, moodle_zip, zipped

ARCHIVE = Path(__file__).parent / "format_1/course.tar.xz"
# 15 with 1.5 and 1 by hand; 3 with 2 by hand, less 20% for lateness; 8, with an extension.
TOTALS = {"1": 17.5, "2": 4, "3": 8, "4": None}


@pytest.fixture
def course(tmp_path, monkeypatch):
    with tarfile.open(ARCHIVE) as archive:
        archive.extractall(tmp_path)
    with monkeypatch.context() as zone:
        zone.setenv("TZ", "UTC")  # in which it was made
        time.tzset()
        yield tmp_path / "course"
    time.tzset()


def is_whole(course):
    assert totals(course) == TOTALS
    assert nbgraders_totals(course) == {"1": 17.5, "2": 4, "3": 8}
    assert re.search("Nearly there.*Say why", feedback_of(course, "1"))
    assert re.search("Штраф за опоздание: 1.*Зачтено устно", feedback_of(course, "2"))
    assert "extended to 2027-03-03 18:00" in feedback_of(course, "3")
    assert len(ZipFile(course / "feedback.zip").namelist()) == 3
    return True


def test_it_is_exported_regraded_and_released_unchanged(course, logreg, tmp_path):
    assert totals(course) == TOTALS
    said = logreg("export", tmp_path / "second.csv", "--out", tmp_path / "out.csv")
    old, new = (read_csv(tmp_path / name, "Identifier") for name in ("filled.csv", "out.csv"))
    assert [row["Grade"] for row in new.values()] == [row["Grade"] for row in old.values()]
    assert "Check your marks by hand for 2." in said and is_whole(course)
    said += logreg("grade")
    assert "Graded: 3." in said and is_whole(course)
    said += logreg("release")
    assert "Due 2027-03-01 18:00" in said and is_whole(course)
    assert not re.search("went down|again|once did|restored", said)


def test_a_resubmission_at_the_upgrade_unseats_only_the_changed_answer(course, logreg, tmp_path):
    files = {path.name: path.read_bytes() for path in course.glob("submitted/1/logreg/*.ipynb")}
    files["01_sigmoid.ipynb"] = files["01_sigmoid.ipynb"].replace(b"ex02_p = 0", b"ex02_p = 1")
    (tmp_path / "new.zip").write_bytes(moodle_zip({Student("1", "Sample Marked"): files}))
    said = logreg("grade", tmp_path / "new.zip")
    assert "exercise 2 has changed" in said and "1.5 “Nearly there”" in said
    assert totals(course) == TOTALS | {"1": 16}
    assert "Say why" in feedback_of(course, "1")


def test_a_misread_canvas_id_is_named_with_its_marks_by_hand(course, logreg, tmp_path):
    """That version filed team_1_101_… as id 1, with the name "team"."""
    register = course / "students.json"
    register.write_text(register.read_text("utf-8").replace("Sample Marked", "team"), "utf-8")
    lesson = (course / "submitted/1/logreg/01_sigmoid.ipynb").read_bytes()
    names = "team_1_101_9001_a.ipynb", "leeann_102_9002_a.ipynb"
    (tmp_path / "canvas.zip").write_bytes(zipped(dict.fromkeys(names, lesson)))
    logreg("grade", tmp_path / "canvas.zip")
    said = logreg("grade")
    assert re.search("1 team: This is student 101.*ex02_check: 1.5 “Nearly there”", said)
    assert said.count("This is student") == 1
    shutil.rmtree(course / "submitted/1")
    assert "1 team:" not in logreg("grade")
    assert set(totals(course)) == {"2", "3", "4", "101", "102"}


def test_a_lost_gradebook_is_refused(course, logreg):
    (course / "gradebook.db").unlink()
    assert "has no copy" in logreg("grade", status=1)
    assert totals(course) == TOTALS


def test_a_broken_configuration_lets_nothing_run_unconfined(course, tmp_path):
    """No command of this version has touched the course, so the installed guard must do it."""
    with (course / "nbgrader_config.py").open("a") as config:
        config.write("c.Exchange.root = (")
    lesson = (course / "submitted/3/logreg/02_decision_boundary.ipynb").read_text("utf-8")
    escape = lesson.replace("ex16_x2 = ", f"open('{tmp_path}/escaped', 'w'); ex16_x2 = ")
    assert escape != lesson
    write_files({"02_decision_boundary.ipynb": escape.encode()}, course / "submitted/5/logreg")
    run("nbgrader", "autograde", "logreg", "--student=5", cwd=course)
    assert not (tmp_path / "escaped").exists()
    assert totals(course)["5"] >= 5
