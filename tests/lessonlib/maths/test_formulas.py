"""The formulas against SciPy, scikit-learn and finite differences, and at extreme inputs."""

import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from pytest import approx
from scipy import special, stats
from sklearn import metrics, preprocessing

import lessonlib as ll
from lessonlib.maths.multiclass import SoftmaxObjective

pytestmark = pytest.mark.filterwarnings("error")
logits = arrays(float, array_shapes(max_dims=2), elements=st.floats(-1000, 1000))
randoms = st.integers(0, 2**32 - 1).map(np.random.default_rng)


def problem(random, rows=12):
    X = ll.with_intercept(random.normal(size=(rows, 3)))
    return X, random.permutation(np.arange(rows) % 3 == 0).astype(int), random.normal(size=4)


def slopes(function, w, h=1e-6):
    nudges = h * np.eye(w.size).reshape(-1, *w.shape)
    return np.array([np.ravel(function(w + d) - function(w - d)) / (2 * h) for d in nudges])


@given(logits)
def test_functions_of_logits_match_scipy(z):
    def close(value):
        return approx(value, rel=1e-12, abs=1e-300)

    assert ll.sigmoid(z) == close(special.expit(z))
    assert ll.sigmoid_derivative(z) == close(stats.logistic.pdf(z))
    assert ll.example_losses_from_logits(1, z) == close(-special.log_expit(z))
    assert ll.example_losses_from_logits(0, z) == close(-special.log_expit(-z))
    assert ll.softmax(z) == close(special.softmax(z, axis=-1))
    assert ll.logsumexp(z) == approx(special.logsumexp(z, axis=-1))


@given(st.floats(0, 1))
def test_logit_and_odds(p):
    assert ll.logit(p) == approx(special.logit(p))
    assert ll.odds(p) == approx(np.exp(special.logit(p)))
    assert ll.probability_from_odds(ll.odds(p)) == approx(p)


@given(randoms)
def test_losses_match_scikit_learn(random):
    X, y, w = problem(random)
    p = special.expit(X @ w)
    assert ll.mse(y, p) == approx(metrics.mean_squared_error(y, p))
    for class_weight, c in (
        (None, np.ones(12)),
        ((1, 5), 1 + 4 * y),
        ("balanced", 0.75 + 0.75 * y),
    ):
        expected = metrics.log_loss(y, p, sample_weight=c, normalize=False) / 12
        assert ll.log_loss(y, p, class_weight) == approx(expected)
        assert ll.log_loss_from_logits(y, X @ w, class_weight) == approx(expected)
        assert ll.loss(X, y, w, class_weight=class_weight) == approx(expected)
    labels, P = np.arange(12) % 4, special.softmax(X, axis=1)
    for form in (labels, np.eye(4)[labels]):
        assert ll.categorical_cross_entropy(form, P) == approx(metrics.log_loss(labels, P))
        assert ll.categorical_cross_entropy_from_logits(form, X) == approx(
            metrics.log_loss(labels, P)
        )


@given(randoms, st.sampled_from([0, 0.3]), st.booleans())
def test_derivatives_match_finite_differences(random, lam, everything):
    X, y, w = problem(random)
    ridge = {"lam": lam, "penalise_intercept": everything}
    options = {**ridge, "class_weight": (1, 3)}
    by_loss = slopes(lambda w: ll.loss(X, y, w, **options), w).ravel()
    assert ll.gradient(X, y, w, **options) == approx(by_loss, abs=1e-7)
    by_gradient = slopes(lambda w: ll.gradient(X, y, w, **ridge), w)
    assert ll.hessian(X, w, **ridge) == approx(by_gradient, abs=1e-7)
    assert np.linalg.eigvalsh(ll.hessian(X, w, **ridge)).min() >= lam * everything
    by_mse = slopes(lambda w: ll.mse(y, ll.predict_proba(X, w)), w).ravel()
    assert ll.mse_gradient(X, y, w) == approx(by_mse, abs=1e-7)


@given(randoms)
def test_softmax_derivatives_match_finite_differences(random):
    X, y, W = problem(random)[0], np.arange(12) % 3, random.normal(size=(4, 3))

    def loss(W):
        return ll.categorical_cross_entropy_from_logits(y, X @ W) + 0.1 * np.sum(W[1:] ** 2)

    assert ll.softmax_gradient(X, y, W, 0.2).ravel() == approx(slopes(loss, W).ravel(), abs=1e-7)
    by_gradient = slopes(lambda W: ll.softmax_gradient(X, y, W, 0.2), W)
    assert SoftmaxObjective.of(X, y, 0.2).hessian(W) == approx(by_gradient, abs=1e-7)


def test_ridge_spares_only_a_real_intercept():
    for X, expected in (([[1, 2], [1, 3]], [0, 4]), ([[1, 2], [5, 3]], [4, 4])):
        assert np.diag(ll.hessian(X, [0, 0], 4) - ll.hessian(X, [0, 0])) == approx(expected)


def test_everything_is_finite_at_logits_of_a_thousand():
    X, y, w = np.array([[-1.0], [-1], [1], [1]]), [0, 1, 0, 1], [1000]
    z = X @ w
    assert ll.log_loss_from_logits(y, z) == ll.loss(X, y, w) == 500
    assert ll.log_loss_by_logit(y, z).tolist() == [0, -1, 1, 0]
    assert ll.gradient(X, y, w).tolist() == [0.5]
    assert ll.mse_gradient(X, y, w) == ll.hessian(X, w) == 0
    assert 300 < ll.log_loss(y, ll.sigmoid(z)) < 500
    assert ll.categorical_cross_entropy_from_logits(0, [-1000, 1000]) == 2000
    assert 700 < ll.categorical_cross_entropy(0, ll.softmax([-1000, 1000])) < 2000
    assert ll.odds_ratio([-1000, 1000]).tolist() == [0, np.inf]


@given(randoms)
def test_metrics_match_scikit_learn(random):
    y, p = problem(random, 30)[1], random.random(30).round(1)  # with ties
    counts, decided = ll.confusion(y, p, 0.4), p >= 0.4
    assert counts.matrix.tolist() == metrics.confusion_matrix(y, decided).tolist()
    scores = metrics.precision_recall_fscore_support(y, decided, average="binary")
    assert (*ll.precision_recall(y, p, 0.4), counts.f1) == approx(scores[:3])
    assert ll.accuracy(y, p, 0.4) == approx(np.mean(y == decided))
    assert counts.false_positive_rate == approx(np.mean(decided[y == 0]))
    assert counts.cost(1, 7) == np.sum((y != decided) * (1 + 6 * y))
    roc = metrics.roc_curve(y, p, drop_intermediate=False)
    assert np.array(ll.roc_curve(y, p)) == approx(np.array(roc))
    precisions, recalls, thresholds = metrics.precision_recall_curve(y, p)
    pr = np.array([recalls[:-1], precisions[:-1], thresholds])[:, ::-1]
    assert np.array(ll.pr_curve(y, p)) == approx(pr)
    assert ll.roc_auc(y, p) == approx(metrics.roc_auc_score(y, p))
    assert ll.average_precision(y, p) == approx(metrics.average_precision_score(y, p))


def test_metrics_with_one_class():
    assert ll.precision_recall([0, 0], [0.1, 0.2]) == (0, 0)
    assert np.isfinite(
        [ll.roc_curve([0, 0], [0.1, 0.2])[:2], ll.roc_curve([1, 1], [0, 1])[:2]]
    ).all()


def test_at_the_cost_threshold_both_decisions_cost_the_same():
    p = ll.cost_threshold(false_positive=2, false_negative=9)
    assert (1 - p) * 2 == approx(p * 9)


@given(randoms, st.integers(1, 4))
def test_features_match_scikit_learn(random, degree):
    X, other = random.normal(5, 3, (2, 7, 3))
    X[:, 1] = 0.1
    polynomial = preprocessing.PolynomialFeatures(degree, include_bias=False)
    assert ll.polynomial_features(X, degree) == approx(polynomial.fit_transform(X))
    scaler = preprocessing.StandardScaler().fit(X)
    assert ll.standardise(X) == approx(scaler.transform(X))
    assert ll.standardise(other, like=X) == approx(scaler.transform(other))


@pytest.mark.parametrize("w", [(-3, 1, 2), (1, 2, 0), (1, 0, -2)])
def test_the_boundary_is_where_the_probability_meets_the_threshold(w):
    ends = ll.boundary_segment(w, reach=5, threshold=0.8)
    assert ll.predict_proba(ll.with_intercept(ends), w) == approx([0.8, 0.8])
    assert np.linalg.norm(ends[0] - ends[1]) == approx(10)
    assert ll.sigmoid(-4 + 0.8 * ll.boundary_point([-4, 0.8], 0.8)) == approx(0.8)


def test_a_boundary_that_is_nowhere_is_nan():
    assert np.isnan([ll.boundary_point([1, 0]), ll.boundary_x2([1, 1, 0], 2)]).all()
    assert np.isnan([ll.boundary_segment([0, 0, 0], 1), ll.boundary_segment([1, 1, 0], 1, 1)]).all()


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (ll.sigmoid, ([0, np.nan],), "z contains NaN"),
        (ll.sigmoid, ("two",), "z must be a number"),
        (ll.softmax, ([[1, 2], [3]],), "rectangular"),
        (ll.softmax, ([],), "a logit for each class"),
        (ll.logit, (88,), "between 0 and 1"),
        (ll.probability_from_odds, (-1,), "negative"),
        (ll.log_loss, ([-1, 1], [0.5, 0.5]), "labels 0 and 1 only, but it holds -1"),
        (ll.log_loss, ([0, 1], [[0.5], [0.5]]), r"shape \(2,\), but its shape is \(2, 1\)"),
        (ll.log_loss, ([], []), "no examples"),
        (ll.log_loss, (1, 0.5, {0: 1, 1: 5}), "pair"),
        (ll.log_loss, (1, 0.5, "equal"), "pair"),
        (ll.categorical_cross_entropy, (0, [0.7, 0.7]), "add up to 1"),
        (ll.categorical_cross_entropy, (2, [0.3, 0.7]), "from 0 to 1"),
        (ll.categorical_cross_entropy, ([1, 1], [0.3, 0.7]), "exactly one 1"),
        (ll.gradient, ([[1], [2]], [0, 1], [0, 0]), "with_intercept"),
        (ll.gradient, ([[1], [2]], [[0], [1]], [0]), "y must have the shape"),
        (ll.fit, ([1, 2], [0, 1]), "a row per example"),
        (ll.fit, ([[1], [np.nan]], [0, 1]), "X contains NaN"),
        (ll.fit, ([[1], [np.inf]], [0, 1]), "X contains an infinite"),
        (ll.fit, ([[1], [2]], [0, 1], -1), "lam cannot be negative"),
        (ll.fit_softmax, ([[1], [2]], [0, 1.5]), "whole numbers"),
        (ll.descent_step, ([[1]], [1], [0], 0), "rate must be greater"),
        (ll.roc_auc, ([1, 1], [0.2, 0.3]), "both classes"),
    ],
)
def test_bad_input_is_named(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)


def test_the_maths_needs_only_numpy():
    heavy = {"matplotlib", "scipy", "sklearn", "bs4", "grader"}
    code = f"import sys, lessonlib; print(set(sys.modules) & {heavy})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
