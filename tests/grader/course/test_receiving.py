"""Downloads and worksheets given in the wrong order, or the wrong ones, change no mark."""

import os
import shutil
from datetime import datetime, timedelta

import pytest

from grader.cli import main
from tests.classroom.commands import feedback_of, notes_on, read_csv, totals
from tests.classroom.notebooks import Notebooks
from tests.grader.course.worksheets import worksheet
from tests.lms_samples import Student, moodle_worksheet, moodle_zip, zipped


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


@pytest.fixture(scope="module")
def released_with_penalty(tmp_path_factory):
    course = tmp_path_factory.mktemp("late") / "course"
    assert main(["release", str(course), "--due=2027-03-01", "--late-penalty=25", "--lang=en"]) == 0
    return course


@pytest.fixture
def late(course, released_with_penalty):
    shutil.rmtree(course)
    shutil.copytree(released_with_penalty, course)


@pytest.mark.usefixtures("late")
def test_worksheets_of_other_days_and_other_classes(course, logreg, moodle, tmp_path):
    (old, old_sheet), (new, new_sheet) = moodle(1, "student"), moodle(3)
    logreg("grade", old, "--roster", old_sheet)
    assert "their time is not" in logreg("grade", new, "--roster", old_sheet)
    assert "8 / 100 → 4 / 100" in logreg("export", new_sheet, "--out", tmp_path / "out.csv")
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


def test_a_folder_given_again_undoes_no_newer_zip(course, logreg, tmp_path):
    Notebooks("student").only(2).write(tmp_path / "class/a")
    Notebooks("student").only(2).write(tmp_path / "class/b")
    (tmp_path / "a.zip").write_bytes(zipped(Notebooks().only(2).files()))
    logreg("grade", tmp_path / "class")
    logreg("grade", tmp_path / "a.zip")
    assert "passed over" in logreg("grade", tmp_path / "class")
    assert totals(course) == {"a": 8, "b": 0}
    assert "passed over" not in logreg("grade", tmp_path / "a.zip")


def test_a_download_given_again_undoes_no_mending(course, logreg, moodle):
    download, _ = moodle(1, "student")
    logreg("grade", download)
    Notebooks().only(2).write(course / "submitted/1/logreg")
    logreg("grade", download)
    assert totals(course) == {"1": 8}


def test_another_classs_download_replaces_nothing(course, logreg, moodle):
    logreg("grade", moodle(1)[0])
    assert "gives this id to Other" in logreg("grade", moodle(2, "student", "Other")[0])
    assert totals(course) == {"1": 8}


@pytest.mark.usefixtures("late")
@pytest.mark.parametrize("command", ["roster", "download", "force", "export"])
@pytest.mark.parametrize(
    ("status", "said"), [("Submitted for grading", "has earlier files"), ("Reopened", "reopened")]
)
def test_a_later_time_is_not_that_of_the_old_files(
    course, logreg, moodle, tmp_path, command, status, said
):
    download, sheet = moodle(1)
    logreg("grade", download, "--roster", sheet)
    fresh = worksheet(tmp_path / "fresh.csv", {"1": (datetime(2027, 3, 3, 12), status, None)})
    arguments = {
        "roster": ("grade", "--roster", fresh),
        "download": ("grade", download, "--roster", fresh),
        "force": ("grade", download, "--roster", fresh, "--force"),
        "export": ("export", fresh, "--out", tmp_path / "out.csv"),
    }
    assert "Worth a look" in logreg(*arguments[command])
    assert totals(course) == {"1": 8}
    assert said in notes_on(course, "1")


@pytest.mark.usefixtures("late")
def test_an_old_download_with_a_fresh_worksheet_brings_nothing_back(course, logreg, moodle):
    (old, old_sheet), (new, new_sheet) = moodle(1, "student"), moodle(2)
    logreg("grade", old, "--roster", old_sheet)
    logreg("grade", new, "--roster", new_sheet)
    assert "course does not have" in logreg("grade", old, "--roster", moodle(3)[1])
    assert totals(course) == {"1": 6}
    logreg("grade", old, "--force")
    assert "h after" not in notes_on(course, "1")


def test_files_were_not_handed_in_after_they_were_downloaded(course, logreg, moodle, tmp_path):
    download, now = moodle(1)[0], datetime.now()
    os.utime(download, ((now - timedelta(days=2)).timestamp(),) * 2)
    logreg("release", f"--due={now - timedelta(days=3):%Y-%m-%d}", "--late-penalty=25")
    rows = {"1": (now - timedelta(days=1), "Submitted", None), "2": (now, "Submitted", None)}
    said = logreg("grade", download, "--roster", worksheet(tmp_path / "sheet.csv", rows))
    assert "course does not have:\n  1 Sample 1\n  2 Sample 2" in said
    assert "Handed in nothing" not in said
    assert totals(course) == {"1": 8, "2": None}


@pytest.mark.usefixtures("late")
@pytest.mark.parametrize(
    ("status", "due"),
    [
        ("Submitted for grading", datetime(2027, 3, 3, 18)),
        ("Submitted for grading - Extension granted until: 3 March 2027, 6:00 PM", None),
    ],
)
def test_an_extension_is_honoured_and_shown(course, logreg, moodle, tmp_path, status, due):
    download, plain = moodle(4)
    sheet = worksheet(tmp_path / "own.csv", {"1": (datetime(2027, 3, 4, 12), status, due)})
    logreg("grade", download, "--roster", plain)
    assert totals(course) == {"1": 2}
    logreg("export", sheet, "--out", tmp_path / "out.csv")
    logreg("grade", "--roster", plain)
    assert totals(course) == {"1": 6}
    assert "extended to 2027-03-03 18:00" in feedback_of(course, "1")
    assert "18.0 h after" in feedback_of(course, "1")
    assert "6 / 100 → 2 / 100" in logreg("grade", "--roster", plain, "--force")


def test_a_draft_is_flagged_until_it_is_submitted(course, logreg, moodle, tmp_path):
    download, submitted = moodle(1)
    row = datetime(2027, 3, 1, 12), "Draft (not submitted)", None
    logreg("grade", download)
    draft, out = worksheet(tmp_path / "draft.csv", {"1": row}), tmp_path / "out.csv"
    assert "a draft" in logreg("export", draft, "--out", out)
    assert "a draft" in (course / "report.html").read_text("utf-8")
    assert "a draft" not in logreg("export", submitted, "--out", out)


def test_export_tells_when_it_cannot_read_the_times(logreg, moodle, tmp_path):
    download, sheet = moodle(1)
    logreg("grade", download)
    sheet.write_bytes(sheet.read_bytes().replace(b"March", b"####"))
    assert "were not read" in logreg("export", sheet, "--out", tmp_path / "out.csv")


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


def test_a_student_with_another_kind_of_archive_has_a_row(course, logreg, tmp_path):
    Notebooks("student").write(tmp_path / "class/a")
    (tmp_path / "class/b.rar").write_bytes(b"Rar!")
    assert "Only zip archives" in logreg("grade", tmp_path / "class")
    assert totals(course) == {"a": 0, "b": 0}


def test_only_an_unknown_students_zip_might_be_a_class(logreg, tmp_path):
    for student in "ab":
        Notebooks("student").only(2).write(tmp_path / "class" / student)
    for name in ("a.zip", "other.zip"):
        (tmp_path / name).write_bytes(zipped(Notebooks("student").only(1, 2).files()))
    logreg("grade", tmp_path / "class")
    assert "taken as one" not in logreg("grade", tmp_path / "a.zip")
    for _again in range(2):
        assert "Everything in other was taken as one" in logreg("grade", tmp_path / "other.zip")
