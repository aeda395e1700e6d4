"""What the date of a zip or a folder tells of the files in it."""

from datetime import datetime

import pytest

from tests.classroom.commands import notes_on, totals
from tests.classroom.notebooks import Notebooks, write_files
from tests.grader.course.worksheets import dated, unpack, worksheet
from tests.lms_samples import Student, moodle_files, moodle_zip

MISSING, FLAGGED = "course does not have", "Worth a look"


def march(day):
    return datetime(2025, 3, day, 12)


@pytest.fixture(autouse=True)
def due(logreg):
    """Solved work earns 8 on time, and 4 on the 12th."""
    logreg("release", "--exercises=16,27", "--due=2025-03-10", "--late-penalty=25")


@pytest.fixture
def download(tmp_path):
    def download(day, form="solved"):
        path = tmp_path / f"{day}.zip"
        path.write_bytes(moodle_zip({Student("1", "Sample 1"): Notebooks(form).only(2).files()}))
        return dated(path, march(day))

    return download


@pytest.fixture
def roster(tmp_path):
    def roster(day):
        sheet = worksheet(tmp_path / f"{day}.csv", {"1": (march(day), "Submitted", None)})
        return f"--roster={sheet}"

    return roster


def test_a_folder_from_before_a_resubmission_is_not_penalised(course, logreg, download, roster):
    folder = unpack(download(10), march(10))
    assert MISSING in logreg("grade", folder, roster(12))
    assert totals(course) == {"1": 8}
    assert FLAGGED not in logreg("grade", folder, roster(12), "--force")
    assert totals(course) == {"1": 4}


@pytest.mark.parametrize(
    ("date", "is_in_doubt"),
    [
        (march(13), False),
        (datetime.now(), False),
        (datetime(1980, 1, 1), True),
        (datetime(2099, 1, 1), True),
    ],
    ids=["restored", "now", "long ago", "future"],
)
def test_a_late_folder_is_penalised(course, logreg, download, roster, date, is_in_doubt):
    said = logreg("grade", unpack(download(13), date), roster(12))
    assert totals(course) == {"1": 4}
    assert (FLAGGED in said, "do not bear it out" in said) == (is_in_doubt, is_in_doubt)
    assert FLAGGED not in logreg("grade", download(13))


def test_a_classmates_newer_files_vouch_for_no_one_else(course, logreg, download, roster):
    folder = unpack(download(10), march(10))
    write_files(moodle_files({Student("2", "Sample 2"): Notebooks().only(2).files()}), folder)
    logreg("grade", folder, roster(12))
    assert "do not bear it out" in notes_on(course, "1")


@pytest.mark.parametrize("unpacked", [False, True])
def test_an_older_download_that_is_new_to_the_course(course, logreg, download, unpacked):
    new, old = download(10), download(8, "student")
    old = unpack(old, march(8)) if unpacked else old
    logreg("grade", new)
    assert "passed over" in logreg("grade", old)
    assert totals(course) == {"1": 8}
    logreg("grade", old, "--force")
    assert totals(course) == {"1": 0}
    assert "passed over" not in logreg("grade", new)
    assert "passed over" in logreg("grade", dated(old, march(20)))
    assert totals(course) == {"1": 8}


@pytest.mark.parametrize("days", [(9, 12), (12, 9)])
def test_a_stale_worksheets_time_is_flagged_and_gives_way(course, logreg, download, roster, days):
    logreg("grade", *[download(14)] * (days[0] == 9), roster(days[0]))
    said = logreg("grade", download(14), roster(days[1]))
    assert MISSING not in said and "--force or correct timestamp.txt" in said
    assert totals(course) == {"1": 8}
    assert FLAGGED not in logreg("grade", download(14), roster(12), "--force")
    assert totals(course) == {"1": 4}


def test_files_uploaded_again_unchanged_stay_on_time(course, logreg, download, roster):
    logreg("grade", download(10), roster(9))
    assert MISSING in logreg("grade", roster(12))
    said = logreg("grade", download(14), roster(12))
    assert MISSING not in said and FLAGGED not in said
    assert totals(course) == {"1": 8}
    assert "for the same files" in notes_on(course, "1")


def test_a_corrected_time_stays_and_is_not_flagged(course, logreg, download, roster):
    logreg("grade", download(14), roster(12))
    (course / "submitted/1/logreg/timestamp.txt").write_text("2025-03-09 12:00:00 UTC")
    said = logreg("grade") + logreg("grade", download(14), roster(12))
    assert MISSING not in said and FLAGGED not in said
    assert totals(course) == {"1": 8}
