from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
import sympy
from hypothesis import assume, given
from hypothesis import strategies as st

from grader.judging.kinds.number import Number
from tests.grader.exercises.answering import answers_of, verdict

p = sympy.Symbol("p")
P = 0.880797077978
PROBS = [0.665, 0.245, 0.09]
NOT_PLAINLY_P = ["1-p = 0.881", "ln(p) = 0.881", "p > 0.881", "p != 0.881", "not 0.881"]
NOT_PLAINLY_P += ["p = 0.119 = 0.881", "p = 0.119 or p = 0.881", "0.881 ± 0.5"]


class EqualToEverything:
    def __eq__(self, other):
        return True

    def __sub__(self, other):
        return 0


class AgreeableFloat(EqualToEverything, float):
    pass


@pytest.mark.parametrize(
    "value",
    [
        *(0.881, 0.88, np.float32(P), np.float16(P), np.array(P), np.array([[P]]), [P], (P,)),
        *(Decimal("0.881"), Fraction(881, 1000), 1 / (1 + sympy.exp(-2)), sympy.Matrix([P])),
        *("0.881", "0,881", " .881\n", "881/1000", "8.81e-1", "88,1 %", "1/(1 + e^−2)"),
        *("p = 0.881", "≈0.881", "P(y=1|x) ≈ 88,1%", "about 0.881.", "Ответ: 0,881", "0.8807..."),
        *(r"$\sigma(2) \approx 0{,}881$", "\frac{1}{1+e^{-2}}", "p = 1/(1+e⁻²) = 0.881"),
        *(sympy.Eq(p, P), sympy.solveset(p - P), sympy.solve(p - P, dict=True)),
    ],
    ids=repr,
)
def test_any_usual_form_of_a_number_is_right(value):
    assert verdict("ex02_p", value).status == "right"


@pytest.mark.parametrize(
    "value",
    [
        *(tuple(PROBS), np.array(PROBS, "float32"), np.array([PROBS]).T, sympy.Matrix(PROBS)),
        *("0.665, 0.245, 0.09", "0,665; 0,245; 0,09", "[0.665 0.245 0.09 ]", "0.665,0.245,0.09"),
        *("(0,665, 0,245, 0,09)", ["0,665", "0,245", 0.09], "665 / 1000, 49/200, 9/100"),
        *("p = [0.665, 0.245, 0.09]", "p1=0.665, p2=0.245, p3=0.09", "66,5 %; 24,5 %; 9 %"),
        *(r"\left(\frac{133}{200}, \frac{49}{200}, 0.09\right)", "array([0.665, 0.245, 0.09 ])"),
    ],
    ids=repr,
)
def test_any_usual_form_of_a_vector_is_right(value):
    assert verdict("ex25_probs", value).status == "right"


@pytest.mark.parametrize(
    ("name", "value", "status", "mistake"),
    [
        ("ex02_p", (0, 881), "unreadable", "decimal_comma"),
        ("ex03_z", (-3, 4.0), "unreadable", "decimal_comma"),
        ("ex14_probs", [0, 333, 0, 333, 0, 333], "unreadable", "decimal_comma"),
        ("ex02_p", 88.1, "wrong", "percent"),
        ("ex19_accuracy", 95, "wrong", "percent"),
        ("ex25_probs", [66.5, 24.5, 9], "wrong", "percent"),
        ("ex02_p", 0.9, "wrong", "rounded_too_coarsely"),
        ("ex04_loss", 0.36, "wrong", "rounded_too_coarsely"),
        ("ex13_ratio", 11, "wrong", "rounded_too_coarsely"),
        ("ex14_probs", [0.33] * 3, "wrong", "rounded_too_coarsely"),
        ("ex25_probs", [0.7, 0.2, 0.1], "wrong", "rounded_too_coarsely"),
        ("ex24_p_rare", 0.02, "wrong", "probability_doubled"),
        ("ex04_loss", 0.15, "wrong", "base_10"),
        ("ex04_loss", 0.2, "wrong", None),
        ("ex04_loss", 0.35, "wrong", "rounded_too_coarsely"),
        ("ex02_p", 1 / 1.14, "wrong", "rounded_too_early"),
        ("ex22_w2", 0.2504, "wrong", "rounded_too_early"),
        ("ex09_factor", 1, "wrong", None),
        ("ex22_w2", 0.252304, "wrong", "intercept_added"),
        ("ex17_loss", -0.367, "wrong", "minus_left_out"),
        ("ex17_loss", -0.734, "wrong", "minus_left_out+sum_not_mean"),
        ("ex17_loss", -0.319, "wrong", "base_10+minus_left_out+sum_not_mean"),
        ("ex04_loss", 0.523, "wrong", "base_10+wrong_class"),
        ("ex12_gradient", 0.3, "wrong", "sign+x_left_out"),
        ("ex22_w1", -0.4, "wrong", "ascent+sum_not_mean"),
        ("ex11_slope", -0.25, "wrong", "sign_reversed"),
        ("ex03_z", -8, "wrong", None),
        ("ex10_class", 0.38, "wrong", "probability_given"),
        ("ex10_class", "класс 0", "right", None),
        ("ex22_w1", "0,1(3)", "right", None),
        ("ex14_probs", "⅓, ⅓, 0.(3)", "right", None),
        *(("ex02_p", text, "unreadable", None) for text in NOT_PLAINLY_P),
        ("ex02_p", (2, P), "unreadable", None),
        ("ex13_ratio", r"10\frac{10}{19}", "unreadable", None),
        ("ex25_probs", set(PROBS), "unreadable", None),
        ("ex25_probs", "p3=0.665, p2=0.245, p1=0.09", "unreadable", None),
        ("ex02_p", float("nan"), "wrong", "not_finite"),
        ("ex02_p", -np.inf, "wrong", "not_finite"),
        ("ex02_p", 10**400, "wrong", "not_finite"),
        ("ex02_p", "9**9**9", "wrong", "not_finite"),
        ("ex25_probs", [np.nan] * 3, "wrong", "not_finite"),
        ("ex02_p", 0.882, "wrong", None),
        ("ex02_p", 0, "wrong", None),
        ("ex02_p", AgreeableFloat(0.3), "wrong", None),
        ("ex10_class", 1e-12, "wrong", None),
        ("ex10_class", False, "right", None),
        ("ex10_class", np.array([0]), "right", None),
        ("ex19_recall", 0.001, "wrong", None),
        ("ex02_p", EqualToEverything(), "unreadable", None),
        ("ex02_p", [P, 1 - P], "unreadable", None),
        ("ex02_p", "about a half", "unreadable", None),
        ("ex02_p", "0.8 81", "unreadable", None),
        ("ex02_p", P + 1j, "unreadable", None),
        ("ex02_p", range(10**12), "unreadable", None),
        ("ex02_p", "1" * 10**6, "unreadable", None),
        ("ex14_probs", 1 / 3, "unreadable", None),
    ],
    ids=lambda value: type(value).__name__,
)
def test_verdicts(name, value, status, mistake):
    result = verdict(name, value)
    assert (result.status, result.mistake) == (status, mistake)


def test_a_value_that_is_both_a_mistake_and_a_rounding_is_told_of_both():
    assert "If you only rounded" in verdict("ex24_p_rare", 0.02).message
    assert "rounded" not in verdict("ex24_p_rare", 0.0202).message


def test_near_misses_are_told_what_kind_they_are():
    assert "digits" not in verdict("ex02_p", 0.884).message
    assert "another order" in verdict("ex25_probs", PROBS[::-1]).message
    assert "exactly" in verdict("ex10_class", -1).message


@given(st.floats(0.245, 0.262))
def test_a_value_with_all_its_digits_is_not_put_down_to_rounding(value):
    value = round(value, 5) + 1e-6
    assume(abs(value - 0.25038) > 1e-4)  # the second step from a first weight of 0.13
    assert "digits" not in verdict("ex22_w2", value).message


@pytest.mark.parametrize("student", [None, "ivanov", "petrov"])
def test_a_reversed_sign_is_named_in_every_exercise(student):
    for name, answer in answers_of(Number, student).items():
        if np.any(answer.reference) and name != "ex10_class":
            result = verdict(name, -np.array(answer.reference), student)
            assert result.mistake in ("sign_reversed", "sign", "minus_left_out", "ascent"), name


@given(st.integers(100, 999), st.integers(-7, 3), st.sampled_from([1, -1]))
def test_the_tolerance_is_one_unit_of_the_third_digit(digits, power, sign):
    def status(offset):
        answer = Number(float(sign * Decimal(digits).scaleb(power)))
        return answer.judge([float(sign * (digits + Decimal(offset)).scaleb(power))], 0).status

    assert [status(x) for x in ("-1.01", "-1", "1", "1.01")] == ["wrong", "right", "right", "wrong"]


@pytest.mark.parametrize(
    ("name", "text", "status"),
    [
        ("ex02_p", "Ответ — 0,881", "right"),
        ("ex12_gradient", "Ответ — 0.6", "wrong"),
        ("ex12_gradient", "Ответ — -0.6", "right"),
        ("ex12_gradient", "answer -0.6", "right"),
        ("ex12_gradient", "Ответ: - 0.6", "right"),
        ("ex12_gradient", "Ответ - 0.6", "unreadable"),
        ("ex12_gradient", "примерно — 0.6", "unreadable"),
        ("ex02_p", "answer - 0.881", "unreadable"),
        ("ex02_p", "0.881 (88.1%)", "right"),
        ("ex08_p", "p = 3/4 (0.75)", "right"),
        ("ex01_p", "0.5 (50%)", "right"),
        ("ex11_slope", "0.5 (50%)", "wrong"),
        ("ex11_slope", "0.5 (1 - 0.5)", "right"),
        ("ex11_slope", "(0.5)(0.5)", "right"),
        ("ex12_gradient", "-0.3 (2)", "right"),
        ("ex01_p", "50/50", "unreadable"),
        ("ex01_p", "1/1", "wrong"),
        ("ex04_loss", "-ln 7/10", "unreadable"),
    ],
)
def test_dashes_brackets_and_slashes_are_not_guessed_at(name, text, status):
    assert verdict(name, text).status == status
