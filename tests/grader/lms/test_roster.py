from datetime import UTC, datetime

import pytest
from babel.dates import format_datetime
from hypothesis import given
from hypothesis import strategies as st

from grader.errors import UserError
from grader.lms.roster import RosterEntry, read_roster
from grader.lms.times import read_time
from tests.lms_samples import Student, canvas_gradebook, moodle_worksheet

PEOPLE = [Student("11", "Ann Lee", datetime(2027, 5, 1, 0, 5)), Student("12", "Пётр Ёж", None)]


@pytest.fixture
def roster(tmp_path):
    def roster(content, *known_ids):
        (tmp_path / "r.csv").write_bytes(content.encode() if isinstance(content, str) else content)
        return read_roster(tmp_path / "r.csv", known_ids, lang="ru").entries

    return roster


@pytest.mark.parametrize(
    "content",
    [
        "student_id,name\n007,Ёж Пётр",
        "Name\tID\r\n Ёж\u00a0 Пётр \t 007 \r\n\t\r\n",
        "id,first_name,last_name,email\n007,Ёж,Пётр,p@example.org\n007,Ёж,Пётр,p@example.org\n",
        "Студент\n\n№;Ф.И.О.;Логин\n1;Ёж Пётр;007\n".encode("cp1251"),
        "Имя;Фамилия;Номер зачетки\nПётр;Ёж;007\nИмя;Фамилия;Номер зачетки\n".encode("utf-16"),
        "First Name,Last Name,Username,Student ID\nЁж,Пётр,007,555\n",
    ],
)
def test_tables_as_people_make_them(roster, content):
    assert roster(content) == [RosterEntry("007", "Ёж Пётр")]


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_the_moodle_worksheet_gives_the_time(roster, lang):
    assert roster(moodle_worksheet(PEOPLE, lang=lang)) == [
        RosterEntry("11", "Ann Lee", datetime(2027, 5, 1, 0, 5).astimezone(), None, "submitted"),
        RosterEntry("12", "Пётр Ёж"),
    ]


def test_the_canvas_gradebook(roster):
    sheet = canvas_gradebook([*PEOPLE, Student("99", "Test Student")])
    assert roster(sheet) == [RosterEntry("11", "Lee, Ann"), RosterEntry("12", "Ёж, Пётр")]


@pytest.mark.parametrize("known", ["7", "alee", "a@example.org", "Ann Lee"])
def test_the_id_is_the_column_that_the_work_goes_by(roster, known):
    (entry,) = roster("id,login,email,name\n7,alee,a@example.org,Ann Lee", known)
    assert entry.student_id == known


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("11,Ann Lee\n12,Bo Roe\n", "no column of students' ids"),
        ("name\nAnn Lee\n", "no column of students' ids"),
        ("id,name\n1,Ann\n,Bo\n", "row 3: there is no id"),
        ("id,name\n1,Ann\n\n1,Bo\n", "row 4: the id 1"),
        ("id,name\n1,Lee, Ann\n", "row 2: there are more cells"),
        ("id,submitted at\n1,01/02/2027 10:00\n", "row 2: the date in “01/02/2027 10:00”"),
        ("id\n" + "1\n" * 100_000, "limit of 100000"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_unclear_is_refused(roster, content, message):
    with pytest.raises(UserError, match=message):
        roster(content)


@given(
    st.datetimes(datetime(2000, 1, 1), datetime(2037, 1, 1)),
    st.sampled_from(
        [
            ("en", "EEEE, d MMMM y, h:mm a"),
            ("en", "EEEE, MMMM d, y, h:mm a"),
            ("ru", "EEEE, d MMMM y, HH:mm"),
            ("ru", "EEEE, d LLLL y, HH:mm"),
            ("ru", "d MMM y 'г.', H:mm"),
            ("ru", "dd.MM.y H:mm"),
            ("en", "y-MM-dd HH:mm"),
            ("en", "y/M/d H:mm"),
        ]
    ),
)
def test_times_against_babel(time, form):
    time = time.replace(second=0, microsecond=0, fold=0)
    assert read_time(format_datetime(time, form[1], locale=form[0])) == time.astimezone()


def test_a_time_keeps_its_own_zone():
    assert read_time("2027-03-01 12:00+03:00") == datetime(2027, 3, 1, 9, tzinfo=UTC)
