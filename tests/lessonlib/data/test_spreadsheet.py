import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lessonlib.data import spreadsheet, workbook
from lessonlib.data.spreadsheet import SpreadsheetError, read_spreadsheet
from tests.lms_samples import zipped
from tests.spreadsheets import FOLDER, edited

cells = st.text('Иё a1,;."\n', max_size=6)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("sheets") / "sheet"

    def read(data, *arguments):
        path.write_bytes(data)
        return [list(row) for row in read_spreadsheet(path, *arguments).cells.rows()]

    return read


@given(
    st.lists(st.lists(cells, min_size=3, max_size=3), max_size=5),
    st.sampled_from([("utf-8", 0), ("utf-8", 1), ("cp1251", 0), ("utf-16le", 1), ("utf-16be", 1)]),
    st.sampled_from(",;\t"),
    st.sampled_from(["\n", "\r\n", "\r"]),
)
def test_every_cell_is_read_as_it_was_written(read, body, saved_as, delimiter, newline):
    encoding, bom = saved_as
    rows = [["Имя", "Оценка", "id"], *body]
    text = io.StringIO(newline="")
    csv.writer(text, delimiter=delimiter, lineterminator=newline).writerows(rows)
    assert read(("\ufeff" * bom + text.getvalue()).encode(encoding), None, "ru") == rows


@settings(max_examples=200)
@given(st.lists(st.sampled_from(["a", 'a"', '"a,\n"', ",", ",", "\n", "\r\n", "\r", " "])))
def test_typed_text_is_read_as_the_csv_module_reads_it(read, pieces):
    text = "a,b\n" + "".join(pieces)
    try:
        rows = list(csv.reader(io.StringIO(text, newline=""), strict=True))
    except csv.Error:
        return
    width = max(map(len, rows))
    assert read(text.encode()) == [row + [""] * (width - len(row)) for row in rows]


def test_a_wide_row_far_down_loses_nothing(read):
    assert read(b"a,b\n" * 200 + b"1,2,3\n")[-2:] == [["a", "b", ""], ["1", "2", "3"]]


def test_excels_delimiter_line_is_obeyed(read):
    assert read(b"sep=;\r\na,b;c\r\n") == [["a,b", "c"]]


@pytest.mark.parametrize("encoding", ["Windows-1252", "latin-1", "mac_roman", "UTF8", "cp850"])
def test_another_encoding_can_be_named(read, encoding):
    assert read("José;1".encode(encoding), encoding, "ru") == [["José", "1"]]


@pytest.mark.parametrize(
    ("data", "encoding", "message"),
    [
        (b"", None, "empty"),
        (b"\xef\xbb\xbf", None, "empty"),
        (b"a;b", "klingon", "'klingon' is not the name of an encoding"),
        (b"PK\x03\x04\x14\x00\x06\x00", None, "damaged"),
        (zipped({"word/document.xml": b"<w/>"}), None, "not a table"),
        ((FOLDER / "loans.xlsx").read_bytes()[:3000], None, "damaged"),
        ("a;b".encode("utf-16le"), None, "CSV UTF-8"),
        (b'a;b\n1;2\n"3;4\n5;6\n', None, "Row 3 .* quotation marks"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_a_table_is_refused(read, data, encoding, message):
    with pytest.raises(SpreadsheetError, match=message):
        read(data, encoding)


def test_a_path_that_cannot_be_read_is_named(tmp_path):
    with pytest.raises(SpreadsheetError, match=r"There is no file .*absent\.csv"):
        read_spreadsheet(tmp_path / "absent.csv")
    with pytest.raises(SpreadsheetError, match="cannot be opened"):
        read_spreadsheet(tmp_path)


@pytest.mark.parametrize("suffix", ["xlsx", "ods", "xls"])
def test_a_workbook_is_known_by_its_content(read, suffix):
    rows = read((FOLDER / f"roster.{suffix}").read_bytes())
    assert rows[1] == ["202700000011", "José Müller", "2027-03-01 14:05:00"]


def test_of_several_sheets_the_first_filled_one_is_read_and_named(tmp_path):
    cell = '<table:table-cell office:value-type="float" office:value="1"/>'
    empty = '<table:table table:name="empty"></table:table>'
    last = f'<table:table table:name="more"><table:table-row>{cell}</table:table-row></table:table>'
    more = {
        "</table:table>": f"</table:table>{last}",
        '<table:table table:name="roster"': f'{empty}<table:table table:name="roster"',
    }
    sheet = read_spreadsheet(edited("roster.ods", tmp_path, more))
    assert sheet.cells.height == 3 and "Only the sheet 'roster'" in sheet.notes[0]


def repeated(rows, columns, text="1"):
    cell = f'table:number-columns-repeated="{columns}" office:value-type="string"'
    cell = f"<table:table-cell {cell}><text:p>{text}</text:p></table:table-cell>"
    row = f'<table:table-row table:number-rows-repeated="{rows}">{cell}</table:table-row>'
    return "roster.ods", {"</table:table>": f"{row}</table:table>"}


def far_off(column, row):
    cell = f'<row r="{row}"><c r="{column}{row}"><v>1</v></c></row>'
    return "roster.xlsx", {"</sheetData>": f"{cell}</sheetData>"}


@pytest.mark.parametrize(
    ("name", "replacements"),
    [
        repeated(10**6, 1000),
        repeated(10**6, 90),
        repeated(10**4, 10, "long " * 10**4),
        repeated(1, 501),
        far_off("XFD", 2**20),
        far_off("CA", 10**6),
        ("roster.xlsx", {"</sheetData>": " " * 10**6 + "</sheetData>"}),
    ],
    ids=range(7),
)
def test_a_small_file_of_a_huge_sheet_is_refused(tmp_path, monkeypatch, name, replacements):
    monkeypatch.setattr(workbook, "MAX_MEMORY", 10**8)
    monkeypatch.setattr(spreadsheet, "MAX_BYTES", 10**6)
    path = edited(name, tmp_path, replacements)
    assert path.stat().st_size < 20_000
    with pytest.raises(SpreadsheetError, match="past the limit"):
        read_spreadsheet(path)


def test_a_large_file_is_refused(read, monkeypatch):
    monkeypatch.setattr(spreadsheet, "MAX_BYTES", 1000)
    assert len(read(b"1,0\n" * 250)) == 250
    with pytest.raises(SpreadsheetError, match="past the limit"):
        read(b"1,0\n" * 251)
