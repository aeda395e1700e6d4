import pytest
from babel.numbers import format_currency, format_decimal
from hypothesis import given
from hypothesis import strategies as st

from lessonlib.data.cells import number


@given(
    st.decimals(-(10**9), 10**9, places=2),
    st.sampled_from(["en_US", "ru_RU", "de_DE", "de_CH", "fr_FR", "sv_SE"]),
)
def test_numbers_as_locales_write_them(value, locale):
    assert number(format_decimal(value, "#,##0.00", locale=locale)) == float(value)


@given(
    st.decimals(-(10**9), 10**9, places=2),
    st.sampled_from(
        [("USD", "en_US"), ("RUB", "ru_RU"), ("RUB", "en_US"), ("EUR", "de_DE"), ("RUR", "ru_RU")]
    ),
    st.sampled_from(["standard", "accounting"]),
)
def test_money_as_locales_write_it(value, money, form):
    assert number(format_currency(value, money[0], locale=money[1], format_type=form)) == float(
        value
    )


@pytest.mark.parametrize(
    ("text", "value"),
    [
        (" ,5", 0.5),
        ("0,123", 0.123),
        ("−2E3", -2000),
        ("12,5 %", 0.125),
        ("-$1,200.50", -1200.5),
        ("1 200 ₽", 1200),
        ("105 818,38 руб.", 105818.38),
        ("1.234.567", 1234567),
        ("1234,567", 1234.567),
    ],
)
def test_numbers_as_people_type_them(text, value):
    assert number(text) == value


@pytest.mark.parametrize(
    "text", ["", "-", "nan", "inf", "1e999", "1_000", "1,2,3", "01.02.2024", "1 2", "5 kg", "1$2"]
)
def test_what_is_not_a_number(text):
    assert number(text) is None


def test_an_ambiguous_number_needs_its_mark():
    assert [number("1,234", mark) for mark in (None, ",", ".")] == [None, 1.234, 1234]
