import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lessonlib.data import SpreadsheetError, TableWarning, read_table, spreadsheet
from lessonlib.i18n import language
from tests.spreadsheets import FOLDER, LOANS, edited

X, Y = [[0.5, 1200], [1.75, 35000], [-2, 980]], [0, 1, 1]


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("tables") / "таблица.csv"

    def read(text, *arguments, saved_as="utf-8", warn=False, **options):
        path.write_bytes(text.encode(saved_as))
        return read_table(path, *arguments, warn=warn, **options)

    return read


@pytest.mark.parametrize(
    "text",
    [
        "a,b,y\n0.5,1200,0\n1.75,35000,1\n-2,980,1",
        "a, b, y\r0.5, 1200, No\r1.75, 35000, YES\r-2, 980, yes \r",
        'a,b,y\n"0,5",1200,FALSE\n"1,75",35000,TRUE\n-2,980,TRUE\n',
        'a,b,y\n0.5,"1,200",0.0\n1.75,"35,000",1.0\n-2,980,1\n',
        "a;b;y\n0,5;1.200;0\n1,75;35.000;1\n-2;980;1\n",
        "a;b;y\n0,5;1\u00a0200;ЛОЖЬ\n1.75;35 000;да\n−2;980;1\n",
        "Exam, 2024\n\na, h;b;y\n0,5;1200;0\n\n1,75;35000;1\n ; ;\n-2;980;1\n",
        "Year;2024;;\n;;;\n;a;b;y;\n;0,5;1200;0;\n;1,75;35000;1\n;-2;980;1;;\n",
        "y\ta\tb\n0\t50%\t$1200\n1\t175%\t3.5e4\n1\t-200%\t$980\n",
        "2020,2021,y\n0.5,1200,0\n1.75,35000,1\n-2,980,1\n",
        'a,b,y,\n0.5,1200,0,5" disk\n1.75,35000,1\n(2),980,1\n',
        "a;b;y\n0,5;1 200,00 руб.;0\n1,75;35 000 р.;1\n-2;RUB 980;1\n",
        "n,a,b,y\nx,0.5,1200,0\nv,1.75,35000,1\nw,-2,980,1\nИтого:,0.25,37180,2\n",
        "0.5,1200,0\n1.75,35000,1\n-2,980,1\n",
        "a,b,y\n0.5,1200,0\n1.75,35000,1\n-2,980,1\nTotal,37180,\nSource: a survey\n",
    ],
)
def test_the_same_table_however_it_was_saved(read, text):
    table = read(text)
    assert (table.X.tolist(), table.y.tolist()) == (X, Y)


@given(
    st.lists(st.tuples(st.floats(-1e9, 1e9), st.integers(-999, 10**6)), min_size=2, max_size=9),
    st.sampled_from([(",", "."), (";", ","), ("\t", ","), (";", ".")]),
    st.sampled_from(["utf-8", "utf-8-sig", "cp1251", "utf-16"]),
    st.sampled_from([("0", "1"), ("no", "Yes"), ("Нет", "да")]),
    st.sampled_from([[], ["Итоги, 2024", ""]]),
)
def test_any_numbers_in_any_form(read, rows, form, encoding, labels, title):
    delimiter, decimal = form
    lines = [
        delimiter.join([repr(a).replace(".", decimal), str(b), labels[place % 2]])
        for place, (a, b) in enumerate(rows)
    ]
    text = "\r\n".join([*title, delimiter.join(["часы", "b", "Сдал"]), *lines])
    table = read(text, "сдал", saved_as=encoding, decimal=decimal, encoding=encoding)
    assert table.features == ("часы", "b")
    assert table.X.tolist() == [list(row) for row in rows]
    assert table.y.tolist() == [place % 2 for place in range(len(rows))]


def test_everything_left_out_is_reported(read):
    text = "Title\nwho;a;b;none;y\nAnn;1;no;;0\n\nBob;NA;yes;;1\n"
    text += "Cy;3;yes;;1\nDi;#DIV/0!;no;;0\nEd;5;no;;\n"
    with pytest.warns(TableWarning, match="'who' was left out"):
        table = read(text, "y", warn=True)
    assert (table.X.tolist(), table.y.tolist()) == ([[1, 0], [3, 1]], [0, 1])
    assert table.notes == (
        "Rows skipped above the table: 1.",
        "Column 'who' was left out: it holds text, such as 'Ann'.",
        "Column 'none' was left out: it is empty.",
        "Rows left out because 'a' is missing: 2 (row numbers: 5, 7).",
        "Rows left out because 'y' is missing: 1 (row numbers: 8).",
        "Class '0' has only one row: too few to train a model and also test it.",
        "Class '1' has only one row: too few to train a model and also test it.",
    )
    assert all(note in repr(table) for note in table.notes)


def test_row_numbers_are_pointed_out_and_can_be_ignored(read):
    text = "id,a,y\n" + "".join(f"{n},{n * n},{n % 2}\n" for n in range(1000))
    assert "'id' seems to number the rows" in read(text).notes[0]
    table = read(text, ignore=["ID"])
    assert (table.features, table.notes, table.X[-1, 0]) == (("a",), (), 999**2)


def test_other_labels_need_to_be_told_which_is_class_1(read):
    text = "a,kind\n1,ham\n2,Spam\n3,spam\n"
    with pytest.raises(SpreadsheetError, match=r"'ham', 'Spam'.*positive="):
        read(text)
    table = read(text, positive="spam")
    assert (table.y.tolist(), table.classes) == ([0, 1, 1], ("ham", "Spam"))
    assert read("a,y\n1,1\n2,2\n3,2\n", positive=2).y.tolist() == [0, 1, 1]


def test_the_decimal_mark_settles_an_ambiguous_column(read):
    text = "a;y\n1,234;0\n2,500;1\n7;1\n"
    with pytest.raises(SpreadsheetError, match=r"Row 2, column 'a': '1,234' could mean.*decimal="):
        read(text)
    assert read(text, decimal=",").X.ravel().tolist() == [1.234, 2.5, 7]
    assert read(text, decimal=".").X.ravel().tolist() == [1234, 2500, 7]


@pytest.mark.parametrize(
    ("text", "outcome", "message"),
    [
        ("a,y\n1,0\n2 kg,1\n3,1\n", None, r"Row 3, column 'a': '2 kg' is not a number.*ignore"),
        ("a,y\n1,0\n{x},1\n3,1\n", None, r"'\{x\}' is not a number"),
        ("a,y\n1,0\ninf,1\n3,1\n", None, "'inf' is not a number"),
        ("a,y\n1,0\n1_0,1\n3,1\n", None, "'1_0' is not a number"),
        ("a;y\n1,5;0\n2.5;1\n1.234;1\n", None, "Row 4.*could mean"),
        ("a,y\nyes,0\nno,1\nmaybe,1\n", "y", "Row 4.*neither yes nor no"),
        ("a,y\n1,0\n2,5,1\n3,1\n", None, "Row 3 has more cells"),
        ("a,y\n1,0\n2,1\n3,2\n", "y", "third by row 4"),
        ("a,y\n1,1\n2,1\n", "y", "both classes"),
        ("a,b,y\n1,0,0\n2,1,1\n3,0,1\n", None, "outcome=.*'b', 'y'"),
        ("a,y\n1,0\n2,1\n", "z", "no column 'z'.*'a', 'y'"),
        ("a,A,y\n1,1,0\n2,2,1\n", "y", "Several columns are called 'a'"),
        ("a,y\nx,0\nz,1\n", "y", "No column of numbers"),
        ("a,y\n1,0\n,1\n3,0\n", "y", "(?s)Too few complete rows.*'a' is missing"),
        ("a,y\n", None, "header but no rows"),
        ("a y\n1 0\n", None, "No table was found"),
        (",".join("1" * 501), None, "limit of 500 columns"),
    ],
)
def test_a_problem_is_named(read, text, outcome, message):
    with pytest.raises(SpreadsheetError, match=message):
        read(text, outcome)


def lines(header, rows):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)])


@pytest.mark.parametrize(
    "passed",
    [
        [0] * 300 + [1] * 100,
        [0] * 4999 + [1],
        [0] * 400,
        ["no"] * 200 + ["yes"] * 199 + ["yse"],
        ["ham"] * 200 + ["spam"] * 199 + ["sapm"],
        [""] * 4998 + [0, 1],
    ],
    ids=["sorted", "rare", "one class", "misspelt answer", "misspelt label", "sparse"],
)
def test_a_feature_is_never_taken_for_the_outcome(read, passed):
    rows = [(n / 7, n % 2, y) for n, y in enumerate(passed)]
    with pytest.raises(SpreadsheetError, match=r"outcome=.*'night_shift', 'passed'"):
        read(lines("hours,night_shift,passed", rows))


def test_a_column_is_judged_by_all_its_rows(read):
    rows = [("absent" if n < 400 else n, n / 7, n % 2) for n in range(2000)]
    with pytest.raises(SpreadsheetError, match="'absent' is not a number"):
        read(lines("a,b,y", rows))
    with pytest.raises(SpreadsheetError, match=r"Row 5003.*could mean"):
        read("a;y\n" + "1,5;0\n" * 5000 + "2.5;1\n1.234;1\n", "y")


@pytest.mark.parametrize(
    ("zero", "one", "positive"),
    [
        ("-", "+", "+"),
        ("-", "+", None),
        ("−", "+", None),
        ("+", "-", "-"),
        ("none", "some", "some"),
        ("?", "ok", "ok"),
        ("known", "unknown", "Unknown"),
    ],
)
def test_labels_that_look_like_gaps(read, zero, one, positive):
    table = read(lines("a,y", [(1, zero), (2, one), (3, ""), (4, one)]), positive=positive)
    assert (table.y.tolist(), table.classes) == ([0, 1, 1], (zero, one))


def test_plus_and_minus_as_a_feature(read):
    assert read("a,y\n+,0\n-,1\n-,1\n,0\n", "y").X.ravel().tolist() == [1, 0, 0]


@pytest.mark.parametrize("gap", ["unknown", "Неизвестно", "don't know", "n.a.", "--", "Err:502"])
def test_unknown_answers_are_gaps(read, gap):
    rows = [("yes", gap, 0), (gap, "no", 1), ("no", "yes", 0), ("yes", "no", 1), ("no", "no", gap)]
    table = read(lines("a,b,y", rows), "y")
    assert (table.X.tolist(), table.y.tolist()) == ([[0, 1], [1, 0]], [0, 1])
    assert sum("is missing" in note for note in table.notes) == 3


def test_every_column_that_cannot_be_read_is_named_at_once(read):
    text = "a,b,c,y\nyes,1,2,0\nmaybe,2,3,1\nno,3 kg,5,1\n"
    with pytest.raises(SpreadsheetError, match=r"(?s)Row 3.*'maybe'.*Row 4.*ignore=\['a', 'b'\]"):
        read(text, "y")


@pytest.mark.parametrize(
    ("name", "values", "is_id"),
    [
        ("n", [*range(1, 20), *range(21, 42)], True),
        ("n", [*range(1, 20), "", *range(21, 41)], True),
        ("n", [1000 + n * 7 % 40 for n in range(40)], True),
        *(
            (name, [n**3 for n in range(40)], True)
            for name in ("customer_id", "PassengerId", "ID клиента", "№")
        ),
        *((name, [n**3 for n in range(40)], False) for name in ("paid", "COVID", "idle time")),
        ("age", [18 + n % 9 for n in range(40)], False),
        ("hours", [n + 0.5 for n in range(40)], False),
    ],
)
def test_ids_are_pointed_out(read, name, values, is_id):
    table = read(lines(f"{name},y", [(value, n % 2) for n, value in enumerate(values)]))
    assert any("seems to number the rows" in note for note in table.notes) == is_id


@pytest.mark.parametrize(
    ("lang", "name", "code_page"), [("en", "größe", "1252"), ("ru", "рост", "1251")]
)
def test_the_language_gives_the_code_page_and_a_note_says_so(read, lang, name, code_page):
    text = f"{name};y\n1;0\n2;0\n3;1\n5;1\n"
    with language(lang):
        assumed, plain = read(text, saved_as=f"cp{code_page}"), read(text)
    named = read(text, saved_as="utf-16le", encoding="utf-16le")
    assert assumed.features == plain.features == named.features == (name,)
    assert f"windows-{code_page}" in assumed.notes[0] and "encoding=" in assumed.notes[0]
    assert plain.notes == named.notes == ()


def test_an_error_tells_of_an_assumed_code_page(read):
    with pytest.raises(SpreadsheetError, match=r"(?s)no column 'сдал'.*windows-1252.*encoding="):
        read("a;сдал\n1;0\n2;1\n", "сдал", saved_as="cp1251")


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "ods"])
def test_a_table_that_libreoffice_saved(suffix):
    with language("ru"):
        table = read_table(FOLDER / f"loans.{suffix}", "вернул", warn=False)
    assert table.features == ("доход", "ставка", "доля", "поручитель")
    assert (table.X.tolist(), table.y.tolist()) == (LOANS, [1, 0, 1, 0])
    assert table.notes[-1].endswith("6).")  # the row of the formula that failed


def test_a_workbooks_numbers_do_not_settle_its_texts(tmp_path):
    path = edited(
        "loans.xlsx",
        tmp_path,
        {
            "105 818,38 руб.": "1,234",
            "9 500,00 руб.": "2,500",
            "50 000,00 руб.": "3",
            "-1 200,50 руб.": "4",
            "700,00 руб.": "5",
        },
    )
    with pytest.raises(SpreadsheetError, match="'1,234' could mean"):
        read_table(path, "вернул")
    assert read_table(path, "вернул", decimal=",", warn=False).X[0, :3].tolist() == [
        1.234,
        0.125,
        1.234,
    ]


def test_the_lessons_load_no_library_for_tables():
    heavy = {"polars", "python_calamine", "bs4", "psutil"}
    code = "import sys, lessonlib; print(*sys.modules)"
    assert not heavy & set(subprocess.check_output([sys.executable, "-c", code], text=True).split())


def test_too_many_cells_are_refused(read, monkeypatch):
    monkeypatch.setattr(spreadsheet, "MAX_CELLS", 100)
    with pytest.raises(SpreadsheetError, match="past the limit"):
        read("a,y\n" + "1,0\n2,1\n" * 30)


def test_control_characters_of_a_file_are_not_printed(read):
    assert "\x1b" not in repr(read("a\x1b[2J,t,y\n1,\x1b[0m,0\n2,u,1\n3,v,1\n"))


@pytest.mark.parametrize(
    ("cells", "is_noted"),
    [("50 51% 52% 53%", True), ("$5 6₽ $7 $8", True), ("0 5% 6% 7%", False), ("5 $6 $7 $8", False)],
)
def test_mixed_units_are_noted(tmp_path, cells, is_noted):
    rows = (f"{cell},{place % 2}" for place, cell in enumerate(cells.split()))
    (tmp_path / "a.csv").write_text("\n".join(["x,y", *rows]), "utf-8")
    notes = read_table(tmp_path / "a.csv", "y", warn=False).notes
    assert any("mixes units" in note for note in notes) == is_noted
