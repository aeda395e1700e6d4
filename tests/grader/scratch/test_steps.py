"""The checks of the from-scratch notebook, on its own solutions and on bugs put into them."""

import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split

import lessonlib as ll
from grader.building.sources import render
from grader.edition import Edition
from grader.notebook import drawing, session
from grader.scratch import check_step, ready, show_step
from grader.scratch.checking import LESSON, judge_step
from grader.scratch.steps import STEPS

BUGS = [
    (1, "[np.ones(len(X)), X]", "[X, np.ones(len(X))]", "ones_last"),
    (1, "ones(len", "zeros(len", "zeros"),
    (1, "column_stack([np.ones(len(X))", "vstack([np.ones(X.shape[1])", "row_of_ones"),
    (2, "exp(-z)", "exp(z)", "sign_of_z"),
    (2, "(1 + np.exp(-z))", "1 + np.exp(-z)", "brackets_left_out"),
    (2, "1 / (1 + np.exp(-z))", "np.exp(z) / (1 + np.exp(z))", "not_finite"),
    (2, "1 / (1 + np.exp(-z))", "ll.sigmoid(z)", "borrowed"),
    (2, "return 1 / (1 + np.exp(-z))", "print(z)", "prints_instead_of_returning"),
    (3, "np.mean", "np.sum", "sum_not_mean"),
    (3, "-np.mean", "np.mean", "minus_left_out"),
    (3, "p = sigmoid", "p = 1 - sigmoid", "wrong_class"),
    (3, " + (1 - y) * np.log(1 - p)", "", "negatives_left_out"),
    (3, "np.log", "np.log10", "base_10"),
    (4, " / len(y)", "", "sum_not_mean"),
    (4, "sigmoid(X @ w) - y", "y - sigmoid(X @ w)", "sign"),
    (4, "sigmoid(X @ w)", "X @ w", "sigmoid_left_out"),
    (4, "len(y)", "len(w)", "divided_by_columns"),
    (4, "X.T", "X", "raises_an_error"),
    (5, "w - rate", "w + rate", "ascent"),
    (5, "rate * ", "", "rate_left_out"),
    (5, "gradient(X, y, w)", "gradient(X, y, 0 * w)", "gradient_reused"),
    (5, "    return", "        return", "one_step_only"),
    (5, "range(steps)", "range(1, steps)", "one_step_short"),
    (5, "range(steps)", "range(steps + 1)", "one_step_over"),
    (5, "w, losses", "losses, w", "pair_swapped"),
    (4, "(sigmoid(X @ w) - y) / len(y)", "(y - sigmoid(X @ w))", "sign+sum_not_mean"),
    (3, "-np.mean", "np.sum", "minus_left_out+sum_not_mean"),
    (5, "zeros", "ones", "started_from_ones"),
    (6, "(sigmoid(X @ w) >= 0.5).astype(int)", "sigmoid(X @ w)", "probability_given"),
    (6, "sigmoid(X @ w)", "X @ w", "logit_against_half"),
    (6, ">=", ">", "tie_to_zero"),
    (7, "like.", "X.", "own_statistics"),
    (7, "axis=0", "", "axis_left_out"),
    (7, "std", "var", "variance"),
    (7, "std(", "std(ddof=1, ", "sample_deviation"),
]
AS_LISTS = {
    1: ("X])", "X]).tolist()"),
    5: ("w, losses", "[list(w), tuple(losses)]"),
    6: ("astype(int)", "astype(int).tolist()"),
    7: (
        "(X - like.mean(axis=0)) / like.std(axis=0)",
        "((X - like.mean(0)) / like.std(0)).tolist()",
    ),
}


def written(part="solution", number=None, old="", new="", lang="en"):
    namespace = {"np": np, "ll": ll}
    for step, block in enumerate(render(LESSON, lang, {}, parts=(part,)), 1):
        assert step != number or old in block.text
        exec(block.text.replace(old, new) if step == number else block.text, namespace)
    return namespace


@pytest.fixture
def shown(monkeypatch):
    texts = []
    monkeypatch.setattr(drawing, "display", lambda data, raw: texts.append(data["text/plain"]))
    return texts


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize(("part", "status"), [("solution", "right"), ("stub", "unanswered")])
def test_the_notebooks_own_cells(lang, part, status):
    namespace = written(part, lang=lang)
    assert [judge_step(number, namespace).status for number in STEPS] == [status] * 7


@pytest.mark.parametrize(("number", "old", "new", "mistake"), BUGS)
def test_a_bug_is_named(number, old, new, mistake):
    assert judge_step(number, written("solution", number, old, new)).mistake == mistake


def test_every_declared_bug_is_tried():
    declared = {(n, bug.id) for n, step in STEPS.items() for bug in step.answer.mistakes}
    assert declared <= {(number, mistake) for number, _, _, mistake in BUGS}


@pytest.mark.parametrize(
    ("number", "old", "new"),
    [
        (
            3,
            "-np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))",
            "np.mean(np.logaddexp(0, X @ w) - y * (X @ w))",
        ),
        (5, "losses = []", "losses = [loss(X, y, w)]"),
        (5, "w = w - rate", "w -= rate"),
        (6, "(sigmoid(X @ w) >= 0.5).astype(int)", "X @ w >= 0"),
        *((number, *as_list) for number, as_list in AS_LISTS.items()),
        (6, "(sigmoid(X @ w) >= 0.5).astype(int)", "tuple(bool(z >= 0) for z in X @ w)"),
    ],
)
def test_other_right_ways_pass(number, old, new):
    assert judge_step(number, written("solution", number, old, new)).status == "right"


@pytest.mark.parametrize(
    ("number", "old", "new", "advice"),
    [
        (4, "len(y)", "len(y) * np.ones((1, 1))", "shape is (1, 2). It should be (2,)"),
        (6, "astype(int)", "astype(int)[:, None]", "shape is (3, 1). It should be (3,)"),
        (3, "return -", "return np.ones(1) * -", "Return the number"),
        (5, "w, losses", "w, losses[::100]", "Steps: 3. Losses in the list: 1."),
        (5, "w, losses", "w, []", "history of losses"),
        (5, "append(loss(X, y, w))", "append(w)", "Append loss(X, y, w)"),
        (5, "w, losses", "w, losses[::-1]", "Append loss(X, y, w)"),
        (5, "w, losses", "w", "Return a pair"),
        (5, "w, losses", "w, losses[-1]", "Return a pair"),
    ],
)
def test_a_result_that_later_cells_cannot_use_fails(number, old, new, advice):
    result = judge_step(number, written("solution", number, old, new))
    assert result.status == "wrong"
    assert advice in result.message


def test_later_steps_and_cells_name_the_step_that_holds_them_up(shown, monkeypatch):
    namespace = written("solution", 2, "exp(-z)", "exp(z)")
    monkeypatch.setattr(session, "namespace", lambda: namespace)
    check_step(3)
    assert "First finish: step 2 (sigmoid)." in shown[0]
    assert ready(up_to=1)
    assert not ready(up_to=2)
    assert "waiting for: step 2 (sigmoid)." in shown[1]
    check_step(8)
    assert "from 1 to 7" in shown[2]


def test_a_solution_is_shown_unless_the_instructor_says_no(shown, monkeypatch):
    for solutions in (True, False):
        monkeypatch.setattr(session.current, "edition", Edition(solutions=solutions))
        show_step(4)
    assert ["def gradient" in text for text in shown] == [True, False]


def test_the_held_out_errors_that_the_lesson_quotes():
    own, cancer, errors = written(), ll.data.breast_cancer(), []
    for seed in range(20):
        X, X_test, y, y_test = train_test_split(*cancer, stratify=cancer.y, random_state=seed)
        X, X_test = ll.standardise(X), ll.standardise(X_test, X)
        w, _ = own["train"](own["add_ones"](X), y, 0.01, 1000)
        answers = (
            own["predict"](own["add_ones"](X_test), w),
            LogisticRegression().fit(X, y).predict(X_test),
        )
        errors.append(np.sum(np.array(answers) != y_test, axis=1))
    assert errors[0].tolist() == [6, 2]
    assert np.mean(errors, axis=0) == approx([4.3, 3.7], abs=0.051)


def test_the_lessons_rate_reaches_the_minimum_on_the_sample_table():
    features, y = ll.data.read_table(ll.data.sample_table(), "passed", warn=False)
    X = ll.with_intercept(ll.standardise(features))
    assert written()["train"](X, y, 0.3, 1000)[0] == approx(ll.fit(X, y).w, abs=1e-4)
