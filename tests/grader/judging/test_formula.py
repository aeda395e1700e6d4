import numpy as np
import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.mathtext import MathTextParser

from grader.judging.expression import evaluate, parse
from grader.judging.typeset import typeset
from tests.grader.exercises.answering import verdict

x1, x2, z1, r, lamda = sympy.symbols("x1 x2 z1 r lamda")
BOUNDARY = -6 + 2 * x1 + 3 * x2
NOT_X2 = [
    "3*x2 =",
    "3x2 =",
    "-x2 =",
    "x2/3 =",
    "x1 =",
    "ln(x2) =",
    "x2 >",
    "x2 !=",
    "x2 = 1 + x1 =",
]


@pytest.mark.parametrize(
    ("name", "formulas"),
    [
        ("ex15_p1", ["e^z1/(e^0+e^z1)", "1/(1+e^-z1)", "e^{z_1}/(1+e^{z_1})", "σ(z₁)"]),
        ("ex15_p1", ["np.exp(z1) / (1 + np.exp(z1))", (1 + sympy.tanh(z1 / 2)) / 2]),
        ("ex15_divisor", ["2.718^z1", "E**z1", "exp z1", "ехр(z1)", sympy.E**z1]),
        ("ex16_x2", ["(6-2x1)/3", "x2 = 2 − 2x1/3", "2-0,667х1", "2-0.666*x1", "0.333(6-2x1)"]),
        ("ex16_x2", ["2 - 2/3 x1", "-(2/3)·x_1+2", sympy.Eq(x2, 2 - 2 * x1 / 3)]),
        ("ex16_x2", [r"2-\frac{2}{3}x_1", "2-\frac{2}{3}x_1", r"$x_{2} = \dfrac{6-2x_1}{3}$"]),
        ("ex16_x2", ["x₂ ≈ 2 − ⅔x₁", "x2(x1) = (6-2x1)/3 = 2 - 0.667x1.", "2-2/3\times x1"]),
        ("ex16_x2", [sympy.solve(BOUNDARY, x2), sympy.solve(BOUNDARY, x2, dict=True)]),
        ("ex16_x2", [sympy.solve([BOUNDARY], x2), sympy.solveset(BOUNDARY, x2), ["2-2x1/3"]]),
        ("ex15_p1", ["P(y=1) = e^z1/(1+e^z1)", r"\frac{\mathrm{e}^{z_1}}{1+\exp(z_1)}"]),
        ("ex17_link", [r"-\frac1n\ln L", "mean loss = -log_e(L)/n"]),
        ("ex21_dL_dp", [r"\frac{\partial L}{\partial p} = \frac{p-y}{p\,(1-p)}"]),
        ("ex27_logit", [r"\ln\frac{t}{1-t}", "logit(t) = \\ln\\left(\frac{t}{1-t}\right)"]),
        ("ex17_link", ["-ln L / n", "-(1/n)ln(L)", "ln(1/L)/N", "-log(L^(1/n))", r"$-\ln(L)/n$"]),
        ("ex18_bound", ["λr²", "lambda r^2", "lam*r*r", r"\lambda r^2", lamda * r**2]),
        ("ex18_bound", [r"\lambda~r^2"]),
        ("ex20_lambda_mean", ["1/(Cn)", "1/C/n", "(nC)^-1", "1/(С*n)", "alpha/n", "α/n"]),
        ("ex21_dL_dp", ["(p-y)/(p(1-p))", "dL/dp = -[y/p - (1-y)/(1-p)]", "1/(1-y-p)"]),
        ("ex21_dp_dz", ["p(1-p)", "p - p²", "(1-p)p", "e^-z/(1+e^-z)^2", "σ(z)(1-σ(z))"]),
        ("ex21_dL_dw", ["x(p-y)", "∂L/∂w = px - yx", "(sigmoid(wx) - y)x"]),
        ("ex23_pk", ["e^zk/(1+S)", "exp(z_k)/(S+1)"]),
        ("ex24_new_p", ["rp/(1-p+rp)", "1/(1 + (1-p)/(rp))"]),
        ("ex27_logit", ["ln t - ln(1-t)", "-ln(1/t-1)"]),
    ],
)
def test_equivalent_forms_are_right(name, formulas):
    for formula in formulas:
        result = verdict(name, formula)
        assert result.status == "right", formula
        MathTextParser("path").parse(f"${result.typeset}$")


@pytest.mark.parametrize(
    ("formula", "status", "mistake"),
    [
        ("2 - 0.67*x1", "wrong", "rounded_too_coarsely"),
        ("2 - 0.668*x1", "wrong", None),
        ("2 - 0.7*x1", "wrong", "rounded_too_coarsely"),
        ("2 - 0.6*x1", "wrong", None),
        ("2*x1/3 - 2", "wrong", "sign_reversed"),
        ("2 + 2*x1/3", "wrong", "slope_sign"),
        (r"2 - \frac{3}{2}x_1", "wrong", None),
        *((f"{left} 2 - 2*x1/3", "unreadable", None) for left in NOT_X2),
        (sympy.Eq(3 * x2, 2 - 2 * x1 / 3), "unreadable", None),
        (["2 - 2*x1/3", "x1"], "unreadable", None),
        (r"2 - \frac{2}{3 x_1", "unreadable", None),
        (r"2 - 2\frac{1}{3}x_1", "unreadable", None),
        ("2 - 2*abs(x1)/3", "wrong", None),
        ("2 - x1/2 + 1000.5 - 1000.5", "wrong", None),
        (2, "wrong", None),
        ("9**9**9", "wrong", "not_finite"),
        ("9^9^9^9^9^9 * x1 / 0", "wrong", "not_finite"),
        ("(-8)^0.5", "wrong", "not_finite"),
        ("2 - 2*x/3", "unreadable", None),
        ("2 - 2*x2/3", "unreadable", None),
        ("2*x1 + 3*x2 = 6", "unreadable", None),
        ("(2 - x1", "unreadable", None),
        ("exp", "unreadable", None),
        ("()", "unreadable", None),
        ("", "unreadable", None),
        ("print(1)", "unreadable", None),
        ("(" * 140 + "1" + ")" * 140, "unreadable", None),
        ("-" * 149 + "1", "wrong", None),
        (lambda x1: 2 - 2 * x1 / 3, "unreadable", None),
    ],
    ids=lambda value: str(value)[:20] if not callable(value) else "function",
)
def test_other_formulas(formula, status, mistake):
    result = verdict("ex16_x2", formula)
    assert (result.status, result.mistake) == (status, mistake)


def test_an_unknown_name_is_named_with_those_allowed():
    assert "“q” has no meaning here. Write the formula in terms of L, n." in (
        verdict("ex17_link", "-ln(q)/n").message
    )


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("ex27_logit", "ll.logit(t)", "“logit” has no meaning"),
        ("ex18_bound", "v^T H v >= lam*r^2", "one expression alone"),
        ("ex20_lambda_mean", "1/Cn", "two ways"),
        ("ex27_logit", "ln t/(1-t)", "the whole argument"),
        ("ex27_logit", "ln(t)/(1-t)", "a different function"),
        ("ex21_dL_dp", "(p-y)/p(1-p)", "two ways"),
        ("ex17_link", "-ln L^(1/n)", "brackets"),
        ("ex17_link", "ln(L)", "minus sign is missing"),
        ("ex17_link", "ln(L)", "sum over the examples"),
        ("ex21_dp_dz", 0.7 * (1 - 0.7), "left out the quotes"),
    ],
)
def test_a_message_names_what_stands_in_the_way(name, value, words):
    result = verdict(name, value)
    assert result.status != "right"
    assert words in result.message


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        ("1/Cn", r"\frac{1}{C} \cdot n"),
        ("-ln(C)/n", r"-\frac{\ln\left(C\right)}{n}"),
        ("1-(C-n)", r"1 - \left(C - n\right)"),
        ("(-C)^2e^-n", r"\left(-C\right)^{2} \cdot e^{-n}"),
        ("(C^2)^n", r"\left(C^{2}\right)^{n}"),
    ],
)
def test_a_formula_is_typeset_as_it_was_read(text, latex):
    assert verdict("ex20_lambda_mean", text).typeset == latex


# Positive everywhere, so that no subexpression cancels or leaves a logarithm's domain.
EXPRESSIONS = st.recursive(
    st.sampled_from([x1, z1, sympy.Integer(3), sympy.Rational(2, 7), sympy.Float(0.25)]),
    lambda inner: st.one_of(
        st.builds(lambda a, b: a + b, inner, inner),
        st.builds(lambda a, b: a * b, inner, inner),
        st.builds(lambda a, b: a / b, inner, inner),
        st.builds(lambda a: sympy.exp(-a / (1 + a)), inner),
        st.builds(lambda a: sympy.log(1 + a), inner),
        st.builds(lambda a, n: a**n, inner, st.sampled_from([-2, sympy.S.Half, 3])),
    ),
    max_leaves=4,
)


@given(EXPRESSIONS, st.floats(0.5, 2), st.floats(0.5, 2))
def test_evaluation_agrees_with_sympy(expression, a, b):
    expected = float(expression.subs({x1: a, z1: b}))
    for text in (
        str(expression),
        str(expression).replace("**", "^").replace("*", " "),
        sympy.latex(expression),
    ):
        tree = parse(text, ["x1", "z1"])
        assert np.isclose(evaluate(tree, {"x1": a, "z1": b}), expected, rtol=1e-9)
        assert typeset(tree).count("{") == typeset(tree).count("}")
