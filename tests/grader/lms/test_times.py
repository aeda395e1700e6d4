import time
from datetime import UTC, datetime

import pytest
from babel.dates import format_datetime
from hypothesis import given
from hypothesis import strategies as st

from grader.lms.times import UnclearTime, read_time, read_timestamp


@pytest.fixture
def in_chicago(monkeypatch):
    monkeypatch.setenv("TZ", "America/Chicago")
    time.tzset()
    yield
    monkeypatch.undo()
    time.tzset()


@given(
    st.datetimes(datetime(2000, 1, 1), datetime(2037, 1, 1)),
    st.sampled_from(
        [
            ("en", "EEEE, d MMMM y, h:mm a"),
            ("en", "EEEE, MMMM d, y, h:mm a"),
            ("en", "MMM d, y 'at' h:mma"),
            ("en", "dd-MMM-y HH:mm"),
            ("ru", "EEEE, d MMMM y, HH:mm"),
            ("ru", "EEEE, d LLLL y, HH:mm"),
            ("ru", "EE, d MMM y 'г.' 'в' H:mm"),
            ("ru", "dd.MM.y H:mm"),
            ("ru", "HH:mm dd.MM.yy"),
            ("en", "y-MM-dd h:mm a"),
            ("en", "y-MM-dd'T'HH:mm:ss"),
            ("en", "y/M/d H:mm"),
            ("en", "y.MM.dd H:mm"),
        ]
    ),
)
def test_times_against_babel(moment, form):
    moment = moment.replace(second=0, microsecond=0, fold=0)
    assert read_time(format_datetime(moment, form[1], locale=form[0])) == moment.astimezone()


@given(
    st.dates(datetime(2000, 1, 1).date(), datetime(2037, 1, 1).date()),
    st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%m/%d/%y", "%d-%m-%Y", "%d %m %Y"]),
)
def test_day_and_month_are_never_guessed(day, form):
    text = f"{day:{form}} 10:00"
    if day.day > 12 or day.day == day.month:
        assert read_time(text).date() == day
    else:
        with pytest.raises(UnclearTime, match="day first or month first"):
            read_time(text)


@pytest.mark.usefixtures("in_chicago")
@pytest.mark.parametrize(
    "clock",
    [
        "18:00 UTC",
        "6:00 pm utc",
        "18:00Z",
        "21:00+03:00",
        "21:00 UTC+3",
        "13:00 GMT-05:00",
        "21:00 МСК",
        "21:00 Europe/Moscow",
        "12:00",
        "12-00",
        "12.00",
        "12:00 CST",
        "13:00 CDT",
    ],
)
def test_a_time_keeps_its_own_zone(clock):
    assert read_time(f"2027-03-01 {clock}") == datetime(2027, 3, 1, 18, tzinfo=UTC)


@pytest.mark.parametrize(
    "text",
    [
        *(
            "1 marzipan 2027 10:00",
            "2027-03-01 25:00 pm",
            "2027-03-01 13:00 am",
            "2027-02-30 10:00",
        ),
        *(
            "2027-13-03 10:00",
            "27-03-01 10:00",
            "18:00 UTC",
            "1 March 10:00",
            "March 2027",
            "46447.5",
        ),
        *("tomorrow", "", "9" * 90, "2027-03-01 10:00 IST", "2027-03-01 10:00 Mars/Base"),
        *("2027-03-01 10:00+99:00", "2027-03-01 10:00 11:00", "2027-03-01 18:00-19:00"),
    ],
)
def test_what_is_unclear_is_refused(text):
    with pytest.raises(UnclearTime, match="not clear"):
        read_time(text)
    assert read_timestamp(text) is None


@pytest.mark.parametrize(
    ("text", "clock"),
    [("1 March 2027", "23:59:59"), ("1 March 2027 12am", "00:00:00"), ("1.3.2027 6pm", "18:00:00")],
)
def test_a_date_alone_is_due_at_the_end_of_that_day(text, clock):
    assert f"{read_time(text, deadline=True):%F %T}" == f"2027-03-01 {clock}"
