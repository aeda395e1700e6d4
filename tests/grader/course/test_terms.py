"""What the instructor decides with `logreg release`, and what comes of it."""

import json
from datetime import datetime
from zipfile import ZipFile

import pytest

from grader.cli import main
from grader.exercises import EXERCISES
from tests.classroom.commands import mark_by_hand, nbgraders_totals, read_csv, totals
from tests.classroom.notebooks import FULL, Notebooks
from tests.lms_samples import (
    Student,
    canvas_gradebook,
    canvas_zip,
    moodle_worksheet,
    moodle_zip,
    zipped,
)


def test_the_download_has_no_solutions(course):
    with ZipFile(course / "logreg.zip") as download:
        notebooks = [json.loads(download.read(n)) for n in download.namelist() if ".ipynb" in n]
    given = {cell["id"]: cell["source"] for notebook in notebooks for cell in notebook["cells"]}
    assert given == {c["id"]: c["source"] for c in Notebooks("student", solutions=False).cells()}


def test_changing_the_terms_loses_no_marks(course, logreg, tmp_path):
    work = Notebooks().answer(2, "ex02_p = 0")
    work.cell("ex17_words")["source"] = "<script>mine</script>"
    work.write(tmp_path / "class/a")
    logreg("grade", tmp_path / "class")
    mark_by_hand(course, "a", "01_sigmoid", "ex02_check", 1)

    assert "Points: 12." in logreg("release", "--exercises=1, 3 - 4;17", "--words-points=3")
    row = read_csv(course / "grades.csv")["a"]
    assert (row["total"], row["max_total"], row["ex02"]) == ("9", "12", "")
    assert "waits for your mark in exercises 17" in row["notes"]
    with ZipFile(course / "logreg.zip") as download:
        sigmoid = download.read("logreg/01_sigmoid.ipynb").decode()
    assert "ex03_z = ..." in sigmoid
    assert "ex02_p = ..." not in sigmoid
    mark_by_hand(course, "a", "03_cross_entropy", "ex17_words", 2.5)

    logreg("release", "--words-points=0")
    assert totals(course) == {"a": 9}
    logreg("release", "--exercises=all", "--words-points=3")
    assert totals(course) == nbgraders_totals(course) == {"a": FULL + 1.5}


def test_only_a_notebook_with_set_exercises_is_missed(course, logreg, tmp_path):
    Notebooks().only(2).write(tmp_path / "a")
    logreg("release", "--exercises=16")
    logreg("grade", tmp_path / "a")
    assert "not found" not in (course / "report.html").read_text("utf-8")
    assert "3 / 3 → 3 / 5" in logreg("release", "--exercises=2,16")
    for page in ("report.html", "feedback/a/logreg/index.html"):
        assert "not found: 01_sigmoid." in (course / page).read_text("utf-8")


def test_late_penalty_from_moodles_worksheet_to_the_filled_one(course, logreg, tmp_path):
    times = {
        "1": datetime(2027, 3, 1, 23),
        "2": datetime(2027, 3, 2, 1),
        "3": datetime(2027, 3, 3, 1),
    }
    students = [Student(number, "Образец Тёзка", time) for number, time in times.items()]
    files = {"work.zip": zipped(Notebooks().only(2).files()), "timestamp.txt": b"2020-01-01"}
    (tmp_path / "class.zip").write_bytes(moodle_zip(dict.fromkeys(students, files)))
    sheet, out = tmp_path / "sheet.csv", tmp_path / "out.csv"
    sheet.write_bytes(
        moodle_worksheet([*students, Student("4", "Sample Absent", None)], maximum=50)
    )

    logreg("release", "--due=2027-03-01", "--late-penalty=25%")
    assert "no known time, and so with no late penalty: 3" in logreg(
        "grade", tmp_path / "class.zip"
    )
    logreg("grade", "--roster", sheet)
    assert totals(course) == {"1": 8, "2": 6, "3": 4, "4": None}
    assert nbgraders_totals(course) == {"1": 8, "2": 6, "3": 4}

    mark_by_hand(course, "2", "02_decision_boundary", "ex27_check", 1)
    logreg("export", sheet, "--out", out)
    grades = [row["Grade"] for row in read_csv(out, "Identifier").values()]
    assert [float(grade) if grade else None for grade in grades] == [4, 1.5, 2, None]
    assert len(ZipFile(course / "feedback.zip").namelist()) == 3

    logreg("release", "--due=none")
    assert totals(course) == {"1": 8, "2": 4, "3": 8, "4": None}


def test_canvas_both_ways_with_names_that_look_like_code(course, logreg, tmp_path):
    student = Student("7", "=Sample \x1b[31m<img src=x>", late=True)
    (tmp_path / "class.zip").write_bytes(canvas_zip({student: Notebooks().only(2).files()}))
    sheet = tmp_path / "sheet.csv"
    sheet.write_bytes(canvas_gradebook([student]))
    said = logreg("grade", tmp_path / "class.zip", "--roster", sheet)
    assert "calls this late" in said
    assert "\x1b" not in said
    assert "<img src=x>" not in (course / "report.html").read_text("utf-8")
    logreg("export", sheet, "--out", tmp_path / "out.csv")
    assert float(read_csv(tmp_path / "out.csv", "ID")["7"]["Logistic regression (501)"]) == 8


def test_personal_numbers_and_borrowed_work(course, logreg, tmp_path, capsys):
    logreg("release", "--personal")
    ZipFile(course / "logreg.zip").extractall(tmp_path)
    folder = str(tmp_path / "logreg")
    assert main(["notebooks", folder, "--lang=en"]) == 1
    assert "--student ID" in capsys.readouterr().err
    assert main(["notebooks", folder, "--student=ann", "--lang=en"]) == 0
    setup = json.loads((tmp_path / "logreg/01_sigmoid.ipynb").read_bytes())["cells"][1]
    assert 'student="ann", solutions=False' in setup["source"]

    pasted, anns = Notebooks(student="cy"), Notebooks(student="ann")
    for number in range(1, 31):
        pasted.answer(number, anns.cell(f"ex{number:02}")["source"])
    works = {
        "Ann": anns,
        "bo": anns,
        "cy": pasted,
        "di": Notebooks(),
        "ed": Notebooks(student="ed"),
    }
    for student, work in works.items():
        work.write(tmp_path / "class" / student)
    logreg("grade", tmp_path / "class")
    notes = {student: row["notes"] for student, row in read_csv(course / "grades.csv").items()}
    assert (notes["Ann"], notes["ed"]) == ("", "")
    assert "on the numbers of Ann" in notes["bo"]
    assert "match the right ones of" in notes["cy"]
    assert "on the lesson's numbers" in notes["di"]
    assert totals(course)["Ann"] == totals(course)["ed"] == FULL > totals(course)["cy"]
    assert "Ann" not in (course / "feedback/bo/logreg/index.html").read_text("utf-8")


@pytest.mark.parametrize(
    "option",
    [
        "--exercises=0-3",
        "--exercises=9-5",
        "--exercises=",
        "--due=01/02/2027",
        "--words-points=nan",
    ],
)
def test_a_bad_option_changes_nothing(course, logreg, option):
    before = (course / "course.json").read_bytes()
    assert option.partition("=")[0] in logreg("release", option, status=1)
    assert (course / "course.json").read_bytes() == before


def test_a_course_made_with_other_exercises_is_refused(logreg, monkeypatch):
    monkeypatch.setitem(EXERCISES, 99, EXERCISES[1])
    for command in ("grade", "release"):
        assert "made with other exercises" in logreg(command, status=1)
