import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.errors import UserError
from grader.lms.sheets import fill_sheet
from grader.records import ClassRecord, Mark, StudentRecord
from grader.results import Result
from lessonlib.i18n import language
from tests.lms_samples import Student, canvas_gradebook, moodle_worksheet, table
from tests.spreadsheets import FOLDER

PEOPLE = [Student("11", "Ann Lee"), Student("12", "Пётр Ёж"), Student("13", "Пётр Ёж")]
TWO_ASSIGNMENTS = {"Quiz (1) (500)": 10, "Logistic regression (501)": 20}


def graded(student_id, points, name="", **more):
    return StudentRecord(student_id, name, Result({}), {1: Mark(points, 100)}, **more)


CLASS = [graded("11", 87.5), graded("12", 100 / 3), graded("13", 0)]


def cells(data, delimiter=","):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=delimiter))


def changes(before, after):
    """But for Moodle's comments, which the copy leaves out."""
    if before[0][-1] in ("Feedback comments", "Отзыв в виде комментария"):
        before = [row[:-1] for row in before]
    return {
        (r, before[0][c]): new
        for r, rows in enumerate(zip(before, after, strict=True))
        for c, (old, new) in enumerate(zip(*rows, strict=True))
        if old != new
    }


@pytest.fixture
def fill(tmp_path):
    def fill(data, students=CLASS, column=None, max_total=100, lang="ru"):
        (tmp_path / "in.csv").write_bytes(data)
        record = ClassRecord(students, (1,), max_total, lang)
        filled = fill_sheet(tmp_path / "in.csv", record, tmp_path / "out.csv", column)
        assert (tmp_path / "in.csv").read_bytes() == data
        return (tmp_path / "out.csv").read_bytes(), filled

    return fill


@pytest.mark.parametrize(
    ("lang", "column", "grades"),
    [("en", "Grade", "17.50 6.67 0.00"), ("ru", "Оценка", "17,50 6,67 0,00")],
)
def test_moodle_grades_are_scaled_and_nothing_else_changes(fill, lang, column, grades):
    sheet = moodle_worksheet(PEOPLE, lang=lang, maximum=20)
    out, filled = fill(sheet)
    expected = {(row, column): grade for row, grade in enumerate(grades.split(), 1)}
    assert changes(cells(sheet), cells(out)) == expected
    assert out.startswith(b"\xef\xbb\xbf") and len(filled.graded) == 3


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_worksheet_that_went_through_a_spreadsheet(fill, encoding, delimiter):
    rows = cells(moodle_worksheet(PEOPLE, lang="ru", maximum=10))
    rows[1][2] = ' 007; "a",\nб '
    rows = [[cell.replace("10,00", "10") for cell in row] for row in rows]
    saved = [["Ведомость"], [], rows[0], rows[1], rows[2][:-1], [*rows[3], ""]]
    out, filled = fill(table(saved, delimiter, encoding))
    assert list(changes(rows, cells(out, delimiter)).values()) == ["8,75", "3,33", "0,00"]
    assert any("separator" in line for line in filled.lines()) == (delimiter != ",")


def test_english_moodle_gets_points_even_from_a_russian_spreadsheet(fill):
    rows = cells(moodle_worksheet(PEOPLE).replace(b"100.00", b'"100,00"'))
    assert cells(fill(table(rows, ";"))[0], ";")[1][4] == "87.50"


@given(st.floats(0, 1.2), st.integers(1, 1000), st.integers(1, 130))
def test_moodle_never_gets_a_grade_that_it_would_skip(tmp_path_factory, share, maximum, most):
    folder = tmp_path_factory.mktemp("scale")
    (folder / "in").write_bytes(moodle_worksheet(PEOPLE[:1], maximum=maximum))
    fill_sheet(folder / "in", ClassRecord([graded("11", share * most)], (1,), most), folder / "out")
    grade = float(cells((folder / "out").read_bytes())[1][4])
    assert 0 <= grade <= maximum
    assert grade == pytest.approx(min(share, 1) * maximum, abs=0.00501)


def test_who_is_left_alone_is_listed(fill):
    people = [*PEOPLE, Student("14", "No Work", None, grade="5.00"), Student("15", "Locked Up")]
    people += [Student("16", "Has Grade", grade="1.00"), Student("17", "Not Group")]
    rows = cells(moodle_worksheet(people))
    rows[5][6] = "No"
    course = [
        graded("11", 110, moodle_folder="Ann Lee-Roe_11_assignsubmission_file"),
        graded("12", 50, late_penalty=10, moodle_folder="Участник_12_assignsubmission_file"),
        StudentRecord("14"),
        graded("15", 9),
        graded("16", 9),
        graded("17", 9, moodle_folder="Team A_17_assignsubmission_file"),
        graded("99", 9, "Пётр Ёж"),  # a name is not a match
    ]
    out, filled = fill(table(rows), course)
    assert [row[4] for row in cells(out)[1:]] == ["100.00", "40.00", "", "5.00", "", "9.00", ""]
    assert filled.capped == ["Ann Lee (11)"]
    assert filled.only_in_sheet == ["Пётр Ёж (13)"]
    assert filled.nothing_handed_in == ["No Work (14)"]
    assert filled.closed == ["Locked Up (15)"]
    assert filled.replaced == ["Has Grade (16)"]
    assert filled.other_name == ["Not Group (17)"]
    assert filled.only_in_course == ["Пётр Ёж (99)"]
    with language("ru"):
        assert "Работа проверена, но студента нет в таблице: Пётр Ёж (99)." in filled.lines()


@pytest.mark.parametrize("column", ["Logistic regression (501)", "logistic regression", "501"])
@pytest.mark.parametrize(("delimiter", "grade"), [(",", "17.50"), (";", "17,50")])
def test_canvas_fills_the_column_asked_for(fill, column, delimiter, grade):
    people = [PEOPLE[0], Student("12", "Is Excused", grade="EX"), Student("13", "N A", grade="N/A")]
    rows = cells(
        canvas_gradebook(people, assignments=TWO_ASSIGNMENTS, delimiter=delimiter), delimiter
    )
    rows.insert(1, ["", "", "", "", "", "Manual Posting", "", ""])
    out, filled = fill(table(rows, delimiter), column=column)
    assert changes(rows, cells(out, delimiter)) == {(3, "Logistic regression (501)"): grade}
    assert len(filled.closed) == 2 and not filled.only_in_sheet


def test_canvas_columns_in_another_order_are_still_scaled(fill):
    rows = [row[::-1] for row in cells(canvas_gradebook(PEOPLE, assignments={"HW (5)": 8}))]
    rows[1][-1] = "POINTS\u00a0POSSIBLE"
    out, filled = fill(table(rows))
    assert cells(out)[2][1] == "7.00" and not filled.only_in_sheet


def test_canvas_with_one_assignment_and_no_maximum(fill):
    header = ["LastName", "FirstName", "ID", "Section", "HW (5)", "Final Score (2027)"]
    out, filled = fill(table([header, ["Lee", "Ann", "11", "A", "", ""]], "\t"), max_total=90)
    assert cells(out)[1] == ["Lee", "Ann", "11", "A", "87.50", ""]
    assert filled.graded == ["Ann Lee (11)"] and "out of 90" in filled.advice[0]


@pytest.mark.parametrize("comments", ["Feedback comments", "Отзыв в виде комментария", "Marker 1"])
def test_the_copy_cannot_overwrite_what_was_typed_in_moodle(fill, comments):
    rows = cells(moodle_worksheet(PEOPLE).replace(b"Feedback comments", comments.encode()))
    rows[1][-1] = "an earlier comment"
    out, filled = fill(table(rows))
    assert cells(out)[0] == rows[0][:-1] and b"earlier" not in out
    assert any(f"leaves out “{comments}”" in line for line in filled.lines())


def test_zeros_that_moodle_would_skip_are_named(fill):
    people = [Student("1", "Was Five", grade="5.00"), Student("2", "Was Empty")]
    people += [Student("3", "Was Zero", grade="0.00"), Student("4", "Has One")]
    course = [graded("1", 0), graded("2", 0.004), graded("3", 0), graded("4", 1)]
    lines = fill(moodle_worksheet(people), course)[1].lines()
    assert [line.partition(": ")[2] for line in lines if "grade of 0" in line] == [
        "Was Five (1); Was Empty (2)."
    ]
    assert not fill(canvas_gradebook(people), course)[1].zeros


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "ods"])
@pytest.mark.parametrize(("name", "column"), [("moodle", "Grade"), ("canvas", "HW (501)")])
def test_sheets_that_libreoffice_saved(fill, name, column, suffix):
    course = [graded("11", 87.5, moodle_folder="José Müller_11_assignsubmission_file")]
    out, _ = fill((FOLDER / f"{name}.{suffix}").read_bytes(), course, column, lang="en")
    before = cells((FOLDER / f"{name}.csv").read_text("cp1252").encode(), ";")
    after = cells(out, ";" if suffix == "csv" else ",")
    grade = "17,50" if (name, suffix) == ("canvas", "csv") else "17.50"
    assert changes(before, after) == {(1 + (name == "canvas"), column): grade}


def test_a_wrong_code_page_costs_no_grade(fill):
    course = [graded("11", 87.5, moodle_folder="José Müller_11_assignsubmission_file")]
    _, filled = fill((FOLDER / "moodle.csv").read_bytes(), course, lang="ru")
    assert len(filled.graded) == 1 and any("windows-1251" in line for line in filled.lines())


def test_the_copy_is_never_named_like_a_workbook(tmp_path):
    with pytest.raises(UserError, match="only CSV"):
        fill_sheet(FOLDER / "moodle.xlsx", ClassRecord(CLASS, (1,), 100), tmp_path / "out.XLSX")


def test_canvass_test_student_is_not_listed(fill):
    assert not fill(canvas_gradebook([*PEOPLE, Student("99", "Test Student")]))[1].only_in_sheet


WORKSHEET = moodle_worksheet(PEOPLE)
GRADEBOOK = canvas_gradebook(PEOPLE, assignments=TWO_ASSIGNMENTS)


@pytest.mark.parametrize(
    ("sheet", "column", "message"),
    [
        (GRADEBOOK, None, r"--column .*Quiz \(1\) \(500\); Logistic"),
        (GRADEBOOK, "Logistic", "No column"),
        (GRADEBOOK, "Current Score", "No column"),
        (GRADEBOOK.replace(b"Quiz (1)", b"Logistic regression"), "Logistic regression", "--column"),
        (GRADEBOOK.replace(b",11,", b",1.1E+13,"), "501", "row 3: a spreadsheet has rounded"),
        (GRADEBOOK.replace(b"20.00", b'"1,000"'), "501", "row 2: the maximum"),
        (WORKSHEET, "Status", "No column"),
        (WORKSHEET.replace(b"100.00", b"0"), None, "row 2: the maximum"),
        (WORKSHEET.replace(b"Maximum Grade", b"Scale"), None, "on a scale"),
        (WORKSHEET.replace(b"Last modified (grade)", b"x"), None, "Moodle needs the columns"),
        (WORKSHEET.replace(b"Status", b"Grade"), None, "two columns"),
        (WORKSHEET.replace(b"Ann Lee", b"Lee, Ann, B"), None, "row 2: there are more cells"),
        (WORKSHEET.replace(b"Participant 1", b"Participant 7"), None, "right table"),
        (b"name,mark\nAnn,\n", None, "neither"),
        (b"PK\x03\x04\0\0\0", None, "CSV"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_nothing_is_guessed(fill, tmp_path, sheet, column, message):
    with pytest.raises(UserError, match=message):
        fill(sheet, column=column)
    assert not (tmp_path / "out.csv").exists()


def test_the_download_is_not_overwritten_through_a_link(fill, tmp_path):
    (tmp_path / "out.csv").symlink_to(tmp_path / "in.csv")
    with pytest.raises(UserError, match="never overwritten"):
        fill(WORKSHEET)
