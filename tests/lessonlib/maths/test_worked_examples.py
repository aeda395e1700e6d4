"""Every figure that the lessons work out, and every correction that they teach."""

import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import LogisticRegression

import lessonlib as ll

pytestmark = pytest.mark.filterwarnings("error")
CREDIT = [-1, 0.5, -2]
TWO_POINTS = [[2], [-1]], [1, 0]
HOURS, PASSED = ll.data.study_hours()
STUDY = ll.with_intercept(HOURS), PASSED


def exactly(value):
    return approx(value, rel=1e-10)


def test_exam():
    p = ll.predict_proba(ll.with_intercept([5, 8, 2]), [-4, 0.8])
    assert p == exactly([0.5, 0.916827303506, 0.0831726964939])
    assert ll.classify(p).tolist() == [1, 1, 0]


def test_credit():
    X = ll.with_intercept([[4, 0], [2, 1], [20, 0]])
    assert ll.logits(X, CREDIT).tolist() == [1, -2, 9]
    assert ll.predict_proba(X, CREDIT) == exactly([0.73105857863, 0.119202922022, 0.999876605424])


def test_a_higher_threshold_moves_the_boundary_parallel_to_itself():
    w, x1 = [-3, 1, 1], np.array([0, 1, 5])
    assert ll.boundary_x2(w, x1) == exactly(3 - x1)
    assert ll.boundary_x2(w, x1, 0.6) == exactly(3 - x1 + np.log(1.5))
    X = ll.with_intercept([[1, 1], [1, 2], [2, 2]])
    assert ll.predict(X, w).tolist() == [0, 1, 1]
    assert ll.predict(X, w, 0.6).tolist() == [0, 0, 1]


def test_losses():
    assert ll.example_losses(1, [0.9, 0.1]) == exactly([0.105360515658, 2.30258509299])
    y, p = [1, 0, 1], [0.8, 0.3, 0.6]
    assert ll.example_losses(y, p) == approx([0.223, 0.357, 0.511], abs=5e-4)
    assert ll.log_loss(y, p) == exactly(0.363548039673)
    assert ll.likelihood(y, p) == exactly(np.exp(-3 * 0.363548039673))
    assert ll.log_loss(1, 0.3, class_weight=(1, 5)) == exactly(6.01986402163)


def test_two_steps_of_descent():
    X, y = TWO_POINTS
    w1 = ll.descent_step(X, y, [0], 0.1)
    assert ll.predict_proba(X, w1) == approx([0.537, 0.481], abs=5e-4)
    assert [ll.gradient(X, y, w)[0] for w in ([0], w1)] == exactly([-0.75, -0.703199546717])
    path = ll.fit(X, y, rate=0.1, steps=2, warn=False).path
    assert path.ravel() == exactly([0, 0.075, 0.145319954672])


def test_softmax():
    for z in ([2, 1, 0], [1000, 999, 998]):
        assert ll.softmax(z) == exactly([0.665240955775, 0.244728471055, 0.0900305731704])
    assert np.exp(ll.logsumexp([2, 1, 0])) == approx(11.107, abs=5e-4)
    assert ll.softmax([0, 2.4])[1] == exactly(ll.sigmoid(2.4))
    z = [[1, 0, -1], [0, 2, 0]]
    assert ll.categorical_cross_entropy_from_logits([0, 1], z) == exactly(0.323575365333)


def test_odds_ratios():
    assert ll.odds_ratio(0.7) == exactly(2.01375270747)
    assert ll.odds_ratio(0.05, [1, 10]) == exactly([1.05127109638, 1.6487212707])
    assert ll.apply_odds_ratio([0.01, 0.5], 2) == exactly([0.019801980198, 0.666666666667])
    p = np.linspace(0, 1, 10001)
    assert p[np.argmax(ll.apply_odds_ratio(p, 2) - p)] == approx(1 / (1 + 2**0.5), abs=1e-4)


def test_the_published_study_hours_fit():
    result = ll.fit(*STUDY)
    assert result.status == "converged"
    assert result.w.round(4).tolist() == [-4.0777, 1.5046]
    assert ll.standard_errors(STUDY[0], result.w).round(4).tolist() == [1.7610, 0.6287]


def test_correction_1_the_gradients_differ_25_times_not_50():
    z = ll.logit(0.98)
    slopes = ll.log_loss_by_logit(0, z), ll.mse_by_logit(0, z)
    assert ll.sigmoid_derivative(z) == exactly(0.0196)
    assert slopes == exactly((0.98, 0.038416))
    assert round(slopes[0] / slopes[1], 1) == 25.5


def test_correction_2_debt_alone_costs_46_points():
    without, with_debt = ll.predict_proba([[1, 4, 0], [1, 4, 1]], CREDIT)
    assert with_debt == exactly(0.26894142137)
    assert round(100 * (without - with_debt), 1) == 46.2


def test_correction_3_separable_data_have_no_minimum():
    with pytest.warns(ll.FitWarning, match="separable"):
        result = ll.fit(*TWO_POINTS, rate=0.1, steps=10**4, tolerance=0)
    assert result.path[[10**2, 10**4], 0].round(2).tolist() == [2.01, 6.23]
    # By now the loss is so flat that one step at rate 100 does the work of 1,000 at rate 0.1.
    later = ll.fit(*TWO_POINTS, start=result.w, rate=100, steps=990, tolerance=0, warn=False)
    assert later.w[0] == approx(10.82, abs=0.005)


def test_correction_3_too_large_a_step_fails():
    with pytest.warns(ll.FitWarning, match="Diverged"):
        assert ll.fit(*STUDY, rate=2).status == "diverged"


def test_correction_4_liblinear_penalises_the_intercept():
    for solver, slope in (("liblinear", 0.611), ("lbfgs", 1.149)):
        ours = ll.fit(*STUDY, lam=1 / 20, penalise_intercept=solver == "liblinear").w
        with pytest.warns(FutureWarning, match="deprecated"):
            model = LogisticRegression(C=1, solver=solver, tol=1e-10).fit(HOURS[:, None], PASSED)
        assert ours == approx([model.intercept_[0], model.coef_[0, 0]], abs=1e-4)
        assert round(ours[1], 3) == slope


def test_correction_5_old_arguments_of_scikit_learn():
    X, y = ll.data.blobs(centres=((0, 1), (1, 0), (-1, 0)))
    with pytest.raises(TypeError):
        LogisticRegression(multi_class="multinomial")
    with pytest.raises(TypeError, match="penalty"):
        LogisticRegression(penalty="l2")
    with pytest.warns(FutureWarning), pytest.raises(ValueError, match="liblinear"):
        LogisticRegression(solver="liblinear").fit(X, y)


def test_correction_6_the_plain_loop_needs_scaled_features():
    features, y = ll.data.breast_cancer()
    X = ll.with_intercept(features)
    raw = ll.fit(X, y, rate=0.01, steps=1000, warn=False)
    p = ll.sigmoid(raw.path @ X.T)
    with np.errstate(all="ignore"):
        plain_losses = -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p), axis=1)
    assert np.mean(~np.isfinite(plain_losses)) > 0.99
    assert raw.status == "diverged"

    X = ll.with_intercept(ll.standardise(features))
    scaled = ll.fit(X, y, rate=0.01, steps=1000, warn=False)
    assert round(scaled.loss, 3) == 0.103
    assert round(ll.accuracy(y, ll.predict_proba(X, scaled.w)), 3) == 0.982


def test_correction_7_scikit_learn_codes_malignant_as_0_and_we_as_1():
    from sklearn.datasets import load_breast_cancer

    theirs, ours = load_breast_cancer(), ll.data.breast_cancer()
    assert theirs.target_names[0] == ours.classes[1] == "malignant"
    assert [ours.classes[label] for label in ours.y] == list(theirs.target_names[theirs.target])
    assert ours.features == tuple(theirs.feature_names)


def test_correction_8_the_sigmoid_reaches_1_so_losses_come_from_logits():
    assert ll.sigmoid(36) < ll.sigmoid(37) == 1
    assert ll.log_loss_from_logits(0, 37) == exactly(37)
    assert ll.log_loss(0, ll.sigmoid(37)) > 700
