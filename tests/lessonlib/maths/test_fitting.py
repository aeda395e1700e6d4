"""Fits against scikit-learn, and their verdicts against a linear programme."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from scipy.optimize import linprog
from sklearn.linear_model import LogisticRegression

import lessonlib as ll
from lessonlib.i18n import language
from lessonlib.maths.fitting import MANY_ROWS

pytestmark = pytest.mark.filterwarnings("error")
HOURS, PASSED = ll.data.study_hours()
STUDY = ll.with_intercept(HOURS), PASSED
BEST = ll.fit(*STUDY)


def scikit_learn(X, y, alpha, **options):
    model = LogisticRegression(alpha=alpha, solver="newton-cg", tol=1e-11, **options).fit(X, y)
    return np.vstack([model.intercept_, model.coef_.T]).squeeze()


@pytest.mark.parametrize("rows", [200, 2 * MANY_ROWS])
@pytest.mark.parametrize("class_weight", [None, "balanced", (1, 5)])
def test_newton_matches_scikit_learn(rows, class_weight):
    X, y = ll.data.imbalanced(rows, share=0.2)
    result = ll.fit(ll.with_intercept(X), y, 1 / (0.1 * rows), class_weight=class_weight)
    theirs = dict(enumerate(class_weight)) if class_weight == (1, 5) else class_weight
    assert result.w == approx(scikit_learn(X, y, 10, class_weight=theirs), abs=1e-5)
    assert (result.status, result.steps < 12) == ("converged", True)


def test_newton_needs_no_scaling():
    X, y = ll.data.breast_cancer()
    result = ll.fit(ll.with_intercept(X), y, 1 / len(y))
    model = LogisticRegression(solver="newton-cholesky", tol=1e-10).fit(X, y)
    assert result.w == approx(np.r_[model.intercept_, model.coef_[0]], abs=1e-4)


@pytest.mark.parametrize("options", [{}, {"rate": 1, "tolerance": 1e-14}])
def test_softmax_matches_scikit_learn(options):
    X, y = ll.data.blobs(90, centres=((0, 1), (-1, 0), (1, 0)))
    result = ll.fit_softmax(ll.with_intercept(X), y, 1 / 90, **options)
    assert result.status == "converged"
    assert result.w == approx(scikit_learn(X, y, 1), abs=1e-4)


def test_descent_keeps_its_history_and_stops_at_the_minimum():
    result = ll.fit(*STUDY, rate=0.5, steps=10_000)
    assert (result.status, result.steps < 10_000) == ("converged", True)
    assert result.w == approx(BEST.w, abs=1e-3)
    assert result.path[7] == approx(ll.descent_step(*STUDY, result.path[6], 0.5))
    assert result.losses[7] == approx(ll.loss(*STUDY, result.path[7]))
    assert (np.diff(result.losses) < 0).all()


@pytest.mark.parametrize("steps", [0, 1, 3000])
def test_no_tolerance_takes_every_step(steps):
    result = ll.fit(*STUDY, lam=1, rate=0.3, steps=steps, tolerance=0)
    assert (result.steps, result.status) == (steps, "out_of_steps")


@pytest.mark.parametrize("start", [(1000, 1000), (-1000, 0), (30, -30)])
def test_newton_recovers_from_a_confidently_wrong_start(start):
    assert ll.fit(*STUDY, start=start).w == approx(BEST.w, abs=1e-4)


def test_repeated_and_empty_columns_do_no_harm():
    X = np.column_stack([STUDY[0], HOURS, 0 * HOURS])
    assert ll.logits(X, ll.fit(X, PASSED).w) == approx(STUDY[0] @ BEST.w, abs=1e-4)


@pytest.mark.parametrize(
    ("X", "y", "options"),
    [
        (*STUDY, {"rate": 100}),
        (*STUDY, {"rate": 10, "lam": 10}),  # would overflow
        (*STUDY, {"rate": 1e200}),
        ([[1], [1]], [0, 1], {"rate": 20, "start": [1]}),  # swings between two equal losses
    ],
)
def test_divergence_is_reported_and_the_history_stays_finite(X, y, options):
    with pytest.warns(ll.FitWarning, match="Diverged"):
        result = ll.fit(X, y, **options)
    assert result.status == "diverged"
    assert np.isfinite(result.losses).all()


@settings(max_examples=200)
@given(st.integers(0, 2**32 - 1))
def test_separability_matches_a_linear_programme(seed):
    random = np.random.default_rng(seed)
    # Small whole numbers often put examples of both classes on the boundary itself.
    X = ll.with_intercept(random.integers(-2, 3, (random.integers(1, 30), random.integers(1, 4))))
    y = random.random(len(X)) < ll.sigmoid(2 * X @ random.normal(size=X.shape[1]))
    margins = (2 * y - 1)[:, None] * X
    best = linprog(-margins.sum(axis=0), A_ub=-margins, b_ub=np.zeros(len(X)), bounds=(-1, 1))
    separable = -best.fun > 1e-7
    X = X * 10.0 ** random.integers(-4, 6, X.shape[1])
    assert ll.is_separable(X, y) == separable
    assert (ll.fit_softmax(X, y, warn=False).status != "converged") == separable


@pytest.mark.parametrize(("labels", "status"), [([1, 1], "separable"), ([0, 1], "converged")])
def test_a_rare_feature_that_the_sample_of_a_large_table_misses(labels, status):
    X, y = ll.data.blobs(2 * MANY_ROWS)
    rare = np.zeros(len(y))
    rare[1:3], y[1:3] = 1, labels
    assert ll.fit(ll.with_intercept(np.column_stack([X, rare])), y, warn=False).status == status


def test_ridge_gives_separable_data_a_minimum_unless_a_class_is_absent():
    X = ll.with_intercept([1, 2, 3, 4])
    assert ll.fit(X, [0, 0, 1, 1], lam=0.1).status == "converged"
    with pytest.warns(ll.FitWarning, match="no examples"):
        assert ll.fit(X, [1, 1, 1, 1], lam=0.1).status == "one_class"
    assert ll.fit_softmax(X, [0, 0, 2, 2], lam=0.1, warn=False).status == "one_class"


def test_a_result_shows_its_verdict_in_the_readers_language():
    result = ll.fit([[2], [-1]], [1, 0], warn=False)
    assert "separable" in repr(result)
    with language("ru"):
        assert "линейно разделимы" in repr(result)
