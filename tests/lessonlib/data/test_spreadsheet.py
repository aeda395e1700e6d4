import csv
import io

import pytest
from babel.numbers import format_decimal
from hypothesis import given
from hypothesis import strategies as st

from lessonlib.data import spreadsheet
from lessonlib.data.spreadsheet import (
    SpreadsheetError,
    decode_spreadsheet,
    parse_number,
    read_spreadsheet,
)

cells = st.text('Иё a1,;."\n', max_size=6)


@given(
    st.lists(st.lists(cells, min_size=3, max_size=3), max_size=5),
    st.sampled_from([("utf-8", 0), ("utf-8", 1), ("cp1251", 0), ("utf-16le", 1), ("utf-16be", 1)]),
    st.sampled_from(",;\t"),
    st.sampled_from(["\n", "\r\n"]),
)
def test_a_file_is_read_and_written_back_as_it_came(body, saved_as, delimiter, newline):
    encoding, bom = saved_as
    rows = [["Имя", "Оценка", "id"], *body]
    text = io.StringIO(newline="")
    csv.writer(text, delimiter=delimiter, lineterminator=newline).writerows(rows)
    data = ("\ufeff" * bom + text.getvalue()).encode(encoding)
    sheet = decode_spreadsheet(data, lang="ru")
    assert (sheet.encoding, sheet.bom, sheet.newline) == (
        encoding.replace("cp", "windows-"),
        bom,
        newline,
    )
    assert list(sheet.rows()) == rows
    assert sheet.encode(rows) == data


def test_excels_delimiter_line_is_obeyed_and_kept():
    sheet = decode_spreadsheet(b"sep=;\r\na,b;c\r\n")
    assert list(sheet.rows()) == [["a,b", "c"]]
    assert sheet.encode(sheet.rows()) == b"sep=;\r\na,b;c\r\n"


@pytest.mark.parametrize("encoding", ["Windows-1252", "latin-1", "mac_roman", "UTF8", "cp850"])
def test_another_encoding_can_be_named(encoding):
    assert decode_spreadsheet("José;1".encode(encoding), encoding).text == "José;1"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b"PK\x03\x04\x14\x00\x06\x00", "CSV UTF-8"),
        ("a;b".encode("utf-16le"), "CSV UTF-8"),
        (b'a;b\n1;2\n"3;4\n5;6\n', "Row 3 .* quotation marks"),
    ],
)
def test_what_is_not_csv_is_refused(data, message):
    with pytest.raises(SpreadsheetError, match=message):
        list(decode_spreadsheet(data).rows())


def test_a_path_that_cannot_be_read_is_named(tmp_path, monkeypatch):
    with pytest.raises(SpreadsheetError, match=r"There is no file .*absent\.csv"):
        read_spreadsheet(tmp_path / "absent.csv")
    with pytest.raises(SpreadsheetError, match="cannot be opened"):
        read_spreadsheet(tmp_path)
    monkeypatch.setattr(spreadsheet, "MAX_MEGABYTES", 1)
    (tmp_path / "big.csv").write_bytes(b"1,0\n" * 250_001)
    with pytest.raises(SpreadsheetError, match="limit of 1 MB"):
        read_spreadsheet(tmp_path / "big.csv")


@given(
    st.decimals(-(10**9), 10**9, places=2),
    st.sampled_from(["en_US", "ru_RU", "de_DE", "de_CH", "fr_FR", "sv_SE"]),
)
def test_numbers_as_locales_write_them(value, locale):
    assert parse_number(format_decimal(value, "#,##0.00", locale=locale)) == float(value)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        (" ,5", 0.5),
        ("0,123", 0.123),
        ("−2E3", -2000),
        ("12,5 %", 0.125),
        ("-$1,200.50", -1200.5),
        ("1 200 ₽", 1200),
        ("1.234.567", 1234567),
        ("1234,567", 1234.567),
    ],
)
def test_numbers_as_people_type_them(text, value):
    assert parse_number(text) == value


@pytest.mark.parametrize(
    "text", ["", "-", "nan", "inf", "1e999", "1_000", "1,2,3", "01.02.2024", "1 2", "5 kg", "1$2"]
)
def test_what_is_not_a_number_is_refused(text):
    with pytest.raises(SpreadsheetError, match="not a number"):
        parse_number(text)


def test_an_ambiguous_number_needs_its_mark():
    with pytest.raises(SpreadsheetError, match=r"1234 or 1\.234"):
        parse_number("1,234")
    assert (parse_number("1,234", ","), parse_number("1,234", ".")) == (1.234, 1234)
