"""Downloads and worksheets given in the wrong order, or the wrong ones, change no mark."""

from datetime import datetime

import pytest

from grader.cli import main
from tests.classroom.commands import read_csv, totals
from tests.classroom.notebooks import Notebooks
from tests.lms_samples import Student, moodle_worksheet, moodle_zip


@pytest.fixture
def moodle(tmp_path):
    """The download and the worksheet of a day in March. Due on the 1st, and worth 8 if solved."""

    def moodle(day, form="solved", name="Sample One"):
        student = Student("1", name, datetime(2027, 3, day, 12))
        download, sheet = tmp_path / f"{day}{name}.zip", tmp_path / f"{day}{name}.csv"
        download.write_bytes(moodle_zip({student: Notebooks(form).only(2).files()}))
        sheet.write_bytes(moodle_worksheet([student]))
        return download, sheet

    return moodle


@pytest.fixture
def late(logreg):
    logreg("release", "--due=2027-03-01", "--late-penalty=25")


@pytest.mark.usefixtures("late")
def test_worksheets_of_other_days_and_other_classes(course, logreg, moodle, tmp_path):
    (old, old_sheet), (new, new_sheet) = moodle(1, "student"), moodle(3)
    logreg("grade", old, "--roster", old_sheet)
    assert "their time is not" in logreg("grade", new, "--roster", old_sheet)
    assert "Handed in again" in logreg("export", new_sheet, "--out", tmp_path / "out.csv")
    logreg("grade", "--roster", new_sheet)
    assert totals(course) == {"1": 4}

    logreg("grade", old, "--roster", old_sheet)
    logreg("grade", "--roster", moodle(20, name="Other")[1])
    row = read_csv(course / "grades.csv")["1"]
    assert "gives this id to Other" in row["notes"]
    assert (row["name"], row["total"]) == ("Sample One", "4")


@pytest.mark.usefixtures("late")
def test_export_takes_the_times_that_grading_lacked(course, logreg, moodle, tmp_path):
    download, sheet = moodle(2)
    logreg("grade", download)
    logreg("export", sheet, "--out", tmp_path / "out.csv")
    assert totals(course) == {"1": 6}


def test_a_student_may_go_back_to_an_earlier_version(course, logreg, moodle):
    for day, form in ((1, "solved"), (2, "student"), (3, "solved")):
        download, sheet = moodle(day, form)
        logreg("grade", download, "--roster", sheet)
    assert totals(course) == {"1": 8}


def test_a_damaged_download_displaces_nothing(course, logreg, moodle):
    download, _ = moodle(1)
    logreg("grade", download)
    damaged = bytearray(download.read_bytes())
    damaged[500] ^= 1
    download.write_bytes(damaged)
    assert "damaged" in logreg("grade", download)
    assert totals(course) == {"1": 8}


def test_export_never_overwrites_the_course(course, logreg, moodle):
    for name in ("gradebook.db", "grades.csv", "submitted/1/logreg/a.csv"):
        said = logreg("export", moodle(1)[1], "--out", course / name, status=1)
        assert "belongs to the course" in said


def test_a_course_may_lie_under_any_name(moodle, tmp_path):
    course = tmp_path / "Мой курс [2027] 5% (*)" / "course"
    assert main(["grade", str(moodle(1)[0]), f"--course={course}"]) == 0
    assert totals(course) == {"1": 8}
    assert len(list(course.glob("release/logreg/*.ipynb"))) == 9


def test_a_student_with_another_kind_of_archive_has_a_row(course, logreg, tmp_path):
    Notebooks("student").write(tmp_path / "class/a")
    (tmp_path / "class/b.rar").write_bytes(b"Rar!")
    assert "Only zip archives" in logreg("grade", tmp_path / "class")
    assert totals(course) == {"a": 0, "b": 0}
