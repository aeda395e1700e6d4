"""What cannot be made again is restored, or the command refuses and tells the way back."""

import shutil
import sqlite3
from contextlib import closing
from datetime import datetime

import pytest
from nbgrader.api import Gradebook

from grader.course.backups import COPIES_KEPT
from tests.classroom.commands import mark_by_hand, read_csv, run, totals
from tests.classroom.notebooks import Notebooks
from tests.lms_samples import Student, moodle_worksheet, moodle_zip

LESSON = "02_decision_boundary"


def overwrite_the_middle(path):
    data = bytearray(path.read_bytes())
    data[len(data) // 4 : len(data) * 3 // 4] = b"\xff" * (len(data) * 3 // 4 - len(data) // 4)
    path.write_bytes(data)


def made_anew(path):
    path.unlink()
    with Gradebook(f"sqlite:///{path}") as book:
        book.add_assignment("logreg")


LOSSES = {
    "deleted": lambda path: path.unlink(),
    "empty": lambda path: path.write_bytes(b""),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[: path.stat().st_size // 2]),
    "overwritten": overwrite_the_middle,
    "braces": lambda path: path.write_text("{}"),
    "made anew": made_anew,
}


@pytest.fixture
def export(course, logreg, tmp_path):
    """A student with 6 points, 1 of them by hand, half of which lateness takes."""
    student, sheet = Student("1", "Sample", datetime(2027, 3, 2, 12)), tmp_path / "sheet.csv"
    (tmp_path / "class.zip").write_bytes(moodle_zip({student: Notebooks().only(2).files()}))
    sheet.write_bytes(moodle_worksheet([student]))
    logreg("release", "--due=2027-03-01", "--late-penalty=50")
    logreg("grade", tmp_path / "class.zip", "--roster", sheet)
    mark_by_hand(course, "1", LESSON, "ex16_check", 1)
    logreg("grade")
    return lambda status=0: logreg("export", sheet, "--out", tmp_path / "out.csv", status=status)


def test_each_loss_of_each_file_is_restored(course, export, tmp_path):
    for name in ("gradebook.db", "course.json", "students.json"):
        for loss, lose in LOSSES.items():
            if loss != "made anew" or name == "gradebook.db":
                lose(course / name)
                assert f"restored from the copy of {datetime.now():%Y}" in export(), (name, loss)
                assert read_csv(tmp_path / "out.csv", "Grade").keys() == {"3.00"}
    assert "restored" not in export()
    assert list(course.glob("backups/damaged-*-gradebook.db"))

    for path in (course / "gradebook.db", max(course.glob("backups/gradebook-*"))):
        overwrite_the_middle(path)
    assert "restored" in export()


def test_with_no_copy_the_way_back_is_told_and_works(course, logreg, export, tmp_path):
    before = (course / "grades.csv").read_bytes()
    for name, way in (("gradebook.db", "make a new course"), ("course.json", '{"format": 1}')):
        whole = (course / name).read_bytes()
        for loss, lose in LOSSES.items():
            if loss != "made anew" or name == "gradebook.db":
                shutil.rmtree(course / "backups", ignore_errors=True)
                lose(course / name)
                for said in (export(1), logreg("grade", tmp_path / "class.zip", status=1)):
                    assert way in said, (name, loss)
                (course / name).write_bytes(whole)
    assert (course / "grades.csv").read_bytes() == before
    (course / "course.json").write_text('{"format": 1}')
    logreg("release", "--late-penalty=50")
    assert totals(course) == {"1": 3}


def test_a_mark_made_in_nbgraders_process_is_copied_at_once(course, export):
    marking = f"""
from nbgrader.apps import NbGrader
from nbgrader.api import Gradebook
app = NbGrader()
app.initialize([])
with Gradebook(app.coursedir.db_url) as book:
    for score in (0, 2, 3):
        book.find_grade("ex16_check", "{LESSON}", "logreg", "1").manual_score = score
        book.db.commit()
"""
    copies = len(list(course.glob("backups/gradebook-*")))
    run("python", "-c", marking, cwd=course)
    assert len(list(course.glob("backups/gradebook-*"))) == copies + 1
    (course / "gradebook.db").unlink()
    assert "restored" in run("nbgrader", "export", "--to=own.csv", cwd=course).stderr
    assert read_csv(course / "own.csv")["1"]["raw_score"] == "8.0"


def test_the_copies_roll(course, logreg, export):
    for score in range(COPIES_KEPT + 2):
        mark_by_hand(course, "1", LESSON, "ex16_check", score / 10)
        export()
    copies = sorted(course.glob("backups/gradebook-*"))
    export()
    assert sorted(course.glob("backups/gradebook-*")) == copies and len(copies) == COPIES_KEPT


def test_a_busy_gradebook_or_a_newer_format_is_not_taken_for_damage(course, export, monkeypatch):
    mark_by_hand(course, "1", LESSON, "ex16_check", 2)
    with closing(sqlite3.connect(course / "gradebook.db")) as other:
        other.execute("BEGIN EXCLUSIVE")
        connect = sqlite3.connect
        monkeypatch.setattr(sqlite3, "connect", lambda *a, **k: connect(*a, **k | {"timeout": 0}))
        assert "locked" in export(1)
    (course / "course.json").write_text('{"format": 2}')
    assert "newer version" in export(1)
    assert not list(course.glob("backups/damaged-*"))
