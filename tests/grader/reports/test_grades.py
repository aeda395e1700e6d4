import csv
import io
from dataclasses import replace
from zipfile import ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.exercises import EXERCISES
from grader.records import Mark, StudentRecord
from grader.reports import write_feedback_zip, write_grades
from grader.results import Note
from tests.classroom.notebooks import FULL
from tests.grader.reports.samples import record, student


def written(folder, made, **options):
    write_grades(made, folder / "grades.csv", **options)
    return io.StringIO((folder / "grades.csv").read_bytes().decode("utf-8-sig"), newline="")


def test_a_row_holds_every_mark(tmp_path):
    petr = student("7", "Пётр Ёж", verdicts={"ex03_z": None}, numbers=[2, 3, 17], late_penalty=0.5)
    marks = petr.marks | {2: Mark(1 / 3, 2, by_hand=True)}
    petr = replace(petr, marks=marks, words_marks={17: Mark(1.5, 2)}, notes=[Note("Mended.")])
    text = written(tmp_path, record([petr, StudentRecord("8")], numbers=[2, 3, 17]))
    first, absent = csv.DictReader(text)
    exercises = [f"ex{number:02}" for number in EXERCISES]
    assert list(first) == ["student_id", "name", "total", "max_total", *exercises, "notes"]
    assert {column: cell for column, cell in first.items() if cell} == {
        **{"student_id": "7", "name": "Пётр Ёж", "total": "5.33", "max_total": "7"},
        **{"ex02": "0.33", "ex03": "1", "ex17": "4.5", "notes": "Late penalty: 0.5. Mended."},
    }
    assert [cell for cell in absent.values() if cell] == ["8", "7", "Nothing was handed in."]
    assert (tmp_path / "grades.csv").read_bytes().startswith(b"\xef\xbb\xbf")


def test_the_table_for_a_russian_excel(tmp_path):
    made = record([student("7", late_penalty=0.5)], lang="ru")
    (row,) = csv.DictReader(written(tmp_path, made, semicolons=True), delimiter=";")
    assert (row["total"], row["notes"]) == (f"{FULL - 1},5", "Штраф за опоздание: 0.5.")


@given(st.text(st.sampled_from('=+-@,;" \t\r\nя1\ud83d')), st.booleans())
def test_no_text_becomes_a_formula_however_excel_splits_it(tmp_path_factory, text, semicolons):
    made = record([StudentRecord(text, text, notes=[Note("{x}", {"x": text})])])
    saved = written(tmp_path_factory.mktemp("csv"), made, semicolons=semicolons).getvalue()
    for delimiter in ",;":
        _, row = csv.reader(io.StringIO(saved, newline=""), delimiter=delimiter)
        assert not [cell for cell in row if cell.lstrip().startswith(tuple("=+-@"))]


def test_a_failed_write_keeps_the_earlier_table(tmp_path, monkeypatch):
    before = written(tmp_path, record([student("7")])).getvalue()

    def disk_full(path, content):
        path.write_text("half", encoding="utf-8")
        raise OSError

    monkeypatch.setattr(type(tmp_path), "write_bytes", disk_full)
    with pytest.raises(OSError):
        write_grades(record([]), tmp_path / "grades.csv")
    assert [path.read_bytes().decode("utf-8-sig") for path in tmp_path.iterdir()] == [before]


def test_moodles_zip_gives_each_page_to_its_participant(tmp_path):
    folders = {"11": 11, "12": 12, "12-a1b2c3": 12}
    students = [
        StudentRecord(student_id, moodle_folder=f"Пётр Ёж_{number}_assignsubmission_file")
        for student_id, number in folders.items()
    ]
    students.append(StudentRecord("ann"))
    pages = {s.id: tmp_path / s.id for s in students}
    for student_id, page in pages.items():
        page.write_text(student_id, encoding="utf-8")
    write_feedback_zip(record(students), pages, tmp_path / "f.zip")
    with ZipFile(tmp_path / "f.zip") as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == {
            "Пётр Ёж_11_assignsubmission_file_/logreg-feedback.html": b"11",
            "Пётр Ёж_12_assignsubmission_file_/logreg-feedback.html": b"12",
        }
    write_feedback_zip(record(students[-1:]), pages, tmp_path / "none.zip")
    assert not (tmp_path / "none.zip").exists()
