"""The judge trusts nothing: any JSON value in, a small verdict out."""

from dataclasses import astuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.judging.judge import judge
from tests.grader.exercises.answering import task_of

pytestmark = pytest.mark.filterwarnings("error")

ONE_OF_EACH_KIND = [
    *("ex02_p", "ex10_class", "ex25_probs", "ex21_dL_dw"),
    *("ex20_fit", "ex18_proof", "ex19_claims", "ex30_binary"),
]
WORDS = ["data", "slip", "detail", "error", "calls", "result", "borrowed", "cell_failed", "nan"]
PIECES = [*"pyxe()+-*/^,.= 019A", "ln", "exp", "1e999", "0.5", "\ud800", "\x1b", "BCELoss"]
TEXT = st.sampled_from(WORDS) | st.text() | st.lists(st.sampled_from(PIECES)).map("".join)
LEAF = st.none() | st.booleans() | st.integers() | st.just(10**400) | st.floats() | TEXT
JSON = st.recursive(
    LEAF,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=6,
)
CALL = st.fixed_dictionaries({"result": st.lists(LEAF, max_size=4)}, optional={"error": LEAF})
DATA = JSON | st.lists(LEAF, max_size=4) | st.builds(lambda call: {"calls": [call]}, CALL | JSON)
READING = JSON | st.fixed_dictionaries({"data": DATA}, optional={"slip": JSON, "detail": JSON})


def assert_small_and_printable(verdict):
    assert verdict.status in ("right", "wrong", "unanswered", "unreadable")
    assert verdict.message
    assert all(text.isprintable() and len(text) < 3000 for text in astuple(verdict) if text)


@settings(max_examples=400)
@given(READING)
def test_any_json_gets_a_verdict(reading):
    for name in ONE_OF_EACH_KIND:
        assert_small_and_printable(judge(task_of(name), name, reading, 0))


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES[:-3]), max_size=8).map("".join))
def test_any_jumble_of_a_formulas_pieces_gets_a_verdict(text):
    assert_small_and_printable(judge(task_of("ex21"), "ex21_dL_dw", {"data": text}, 0))
    assert_small_and_printable(judge(task_of("ex25"), "ex25_probs", {"data": [text]}, 0))


LATEX = [*"{}()_^=,;1x ²½", r"\frac", r"\left", r"\sqrt", r"\text", "\\", "\f", "p =", "ln"]
NETWORK = [*"(),='/ 1K-", "Dense", "nn.Linear", "sigmoid", "no ", "or ", "BCELoss", "True"]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(LATEX)).map("".join), st.lists(st.sampled_from(NETWORK)))
def test_any_jumble_of_latex_or_of_layers_gets_a_verdict(latex, words):
    assert_small_and_printable(judge(task_of("ex21"), "ex21_dL_dw", {"data": latex}, 0))
    assert_small_and_printable(judge(task_of("ex25"), "ex25_probs", {"data": [latex]}, 0))
    assert_small_and_printable(judge(task_of("ex30"), "ex30_binary", {"data": ["".join(words)]}, 0))


def nested(depth):
    value = []
    for _ in range(depth):
        value = [value]
    return value


@pytest.mark.parametrize("name", ONE_OF_EACH_KIND)
def test_huge_readings_are_refused(name):
    text = "9" * 10**6
    calls = {"calls": [{"result": [1.0] * 10**6, "error": text}]}
    for data in (text, [text], [1] * 10**6, ["1 " * 150] * 100, nested(5000), calls):
        verdict = judge(task_of(name), name, {"data": data, "error": text}, 0)
        assert verdict.status == "unreadable"
        assert_small_and_printable(verdict)


@pytest.mark.parametrize("reading", [True, "right", {"status": "right"}, {"slip": "percent"}, {}])
def test_a_reading_cannot_choose_its_verdict(reading):
    assert judge(task_of("ex02"), "ex02_p", reading, 0).status == "unreadable"
