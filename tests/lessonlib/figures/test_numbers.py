"""The numbers shown, against the lesson's worked examples, SciPy and scikit-learn.

Each scene's thing to discover is checked too: it has to be true.
"""

import re
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import special, stats
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import PolynomialFeatures

import lessonlib as ll
from lessonlib.figures.scenes import decision_boundary, feature_scaling, softmax_regions
from tests.lessonlib.figures.scenes import make_scene
from tests.lessonlib.widgets.loops import train

scene = cache(make_scene)
tenths = st.integers(-30, 30).map(lambda tenths: tenths / 10)


def notes(name, **changes):
    return scene(name).update(**scene(name).defaults() | changes)


def numbers(note):
    return [float(found) for found in re.findall(r"-?\d+\.?\d*(?:e[-+]\d+)?", note)]


def oracle(X, y, lam, **options):
    alpha = lam * len(y)
    return LogisticRegression(alpha=alpha, solver="newton-cholesky", tol=1e-10, **options).fit(X, y)


def test_the_far_off_tumour_upsets_only_the_line():
    (near_line, near_sigmoid), (far_line, far_sigmoid) = (
        notes("line_against_sigmoid", size=size) for size in (6, 16)
    )
    line = stats.linregress(*ll.data.tumour_sizes(16))
    assert numbers(far_line) == [round((0.5 - line.intercept) / line.slope, 2), 1]
    assert numbers(near_line)[1] == numbers(far_sigmoid)[1] == 0
    assert far_sigmoid == near_sigmoid


@pytest.mark.parametrize(
    ("x", "z", "p", "answer", "slope"),
    [(8, 2.4, 0.917, 1, 0.061), (5, 0, 0.5, 1, 0.2), (2, -2.4, 0.083, 0, 0.061)],
)
def test_the_exam_example(x, z, p, answer, slope):
    assert [numbers(note)[-1] for note in notes("sigmoid_curve", x=x)] == [z, p, answer, slope]


@given(tenths, tenths, tenths, st.sampled_from([0.05, 0.5, 0.6, 0.95]))
def test_the_boundary_is_where_the_probability_meets_the_threshold(w0, w1, w2, threshold):
    shown = notes("decision_boundary", w0=w0, w1=w1, w2=w2, threshold=threshold)
    p = special.expit(w0 + decision_boundary.POINTS @ [w1, w2])
    assert numbers(shown[1]) == [np.sum((p >= threshold) != decision_boundary.Y), 40]
    line = scene("decision_boundary").prediction.boundary.get_xydata()
    assert special.expit(w0 + line @ [w1, w2]) == pytest.approx(threshold)


def test_the_boundary_of_the_worked_example_and_of_zero_weights():
    assert notes("decision_boundary")[0] == "Class 1 where −3 + 1·x₁ + 1·x₂ ≥ 0.00"
    assert len(scene("decision_boundary").prediction.boundary.get_xydata()) >= 2
    assert "no boundary" in notes("decision_boundary", w0=0, w1=0, w2=0)[-1]
    bands = scene("decision_boundary").prediction.bands
    assert [band.get_path().contains_point((1, 1)) for band in bands] == [0, 0, 0, 1, 0, 0]


def test_the_refit_is_scikit_learns():
    formula = notes("boundary_refit", x1=-3, x2=1)[0].replace("− ", "-").replace("−", "-")
    model = oracle(scene("boundary_refit").points, scene("boundary_refit").y, 0.01)
    assert numbers(formula) == pytest.approx([*model.intercept_, *model.coef_[0]], abs=0.006)


@pytest.mark.parametrize("data", ["xor", "rings"])
def test_curved_classes_need_degree_two(data):
    errors = [numbers(notes("curved_classes", data=data, degree=d)[1])[0] for d in (1, 2)]
    assert errors[0] >= 25 and errors[1] <= 4


def test_the_likelihood_example_and_its_underflow():
    product, mean = notes("likelihood")
    assert product == "Likelihood: 0.80 · 0.70 · 0.60 = 0.336"
    assert mean == "Mean loss: (0.223 + 0.357 + 0.511) / 3 = 0.364"
    many = notes("likelihood", copies=1000)
    assert many[0].endswith("= 0") and many[1] == mean and "rounded to 0" in many[2]


def test_mse_has_the_weaker_gradient_and_a_worse_start_slows_it():
    assert numbers(notes("mse_against_cross_entropy")[0]) == [0.98, 0.0384, 25.5]
    _ratio, entropy, mse = notes("mse_against_cross_entropy", step=1)
    for note, gradient in ((entropy, 0.98), (mse, 2 * 0.98 * 0.98 * 0.02)):
        assert numbers(note)[0] == round(special.expit(special.logit(0.98) - gradient), 3)
    _ratio, entropy, mse = notes("mse_against_cross_entropy", start=0.999, step=60)
    assert numbers(entropy)[0] < 0.05 and numbers(mse)[0] > 0.99


def test_descent_takes_the_steps_of_a_plain_loop():
    hours, passed = ll.data.study_hours()
    w, losses = train(np.column_stack([hours**0, hours]), passed, 0.5, 20)
    assert numbers(notes("descent")[0]) == w.round(3).tolist()
    assert numbers(notes("descent", step=19)[1]) == [round(losses[19], 4)]


def test_descent_improves_up_to_a_rate_and_says_when_it_fails():
    runs = [notes("descent", rate=rate, step=100) for rate in (0.1, 0.5, 1, 1.5)]
    losses = [numbers(run[1])[0] for run in runs]
    assert losses == sorted(losses, reverse=True) and {len(run) for run in runs} == {3}
    assert "Diverged" in notes("descent", rate=2)[-1]
    assert "separable" in notes("descent", data="separable")[-1]


def test_regularisation_agrees_with_scikit_learn_and_has_a_best_strength():
    (X, y), (fresh_X, fresh_y) = ll.data.rings(60, 0.45, 1), ll.data.rings(600, 0.45, 2)
    expand = PolynomialFeatures(6, include_bias=False).fit(X).transform
    model = oracle(expand(X / 2), y, 1e-3)
    fresh = metrics.log_loss(fresh_y, model.predict_proba(expand(fresh_X / 2)))
    weak, best, strong = (
        [numbers(note)[-1] for note in notes("regularisation", lam=10.0**power)]
        for power in (-7, -3, 1)
    )
    assert best[1:] == pytest.approx([fresh, np.linalg.norm(model.coef_), model.alpha], rel=0.003)
    assert weak[0] < best[0] < strong[0] and best[1] < min(weak[1], strong[1])
    assert numbers(notes("regularisation", count=240)[1])[0] < weak[1]


def test_softmax_overflows_until_the_largest_logit_is_subtracted():
    plain = ["Sum of the exponentials: 11.107", "p = (0.665, 0.245, 0.090)"]
    assert notes("softmax_bars") == plain
    assert notes("softmax_bars", shift=10)[1] == plain[1]
    for shift, word in ((1000, "Overflow"), (-1000, "Underflow")):
        _total, p, warning = notes("softmax_bars", shift=shift)
        assert p == "p = (nan, nan, nan)" and word in warning
        assert notes("softmax_bars", shift=shift, is_safe=True)[1:] == plain[1:]


@given(tenths, tenths)
def test_the_probe_has_scikit_learns_probabilities_and_its_regions_shade(x1, x2):
    expected = three_classes().predict_proba([[x1, x2]])[0]
    _z, p, winner = notes("softmax_regions", x1=x1, x2=x2)
    assert numbers(p) == pytest.approx(expected, abs=6e-4)
    assert notes("softmax_regions", x1=x1, x2=x2, scale=2)[2] == winner
    if expected.max() > 0.6:
        bands = scene("softmax_regions").bands[expected.argmax()]
        assert any(band.get_path().contains_point((x1, x2)) for band in bands)


@cache
def three_classes():
    return oracle(softmax_regions.POINTS, softmax_regions.Y, 0.05)


@pytest.mark.parametrize(("base", "new", "points"), [(0.01, 0.0198, 0.98), (0.5, 0.667, 16.67)])
def test_odds_ratio_two(base, new, points):
    weight, _odds, probability, change = notes("odds_ratio", base=base)
    assert (numbers(weight), numbers(probability)) == ([0.693], [base, new])
    assert numbers(change)[0] == points
    curve, star = (
        getattr(scene("odds_ratio"), part).get_xydata() for part in ("shifts", "largest")
    )
    assert star[0] == pytest.approx(curve[curve[:, 1].argmax()], abs=0.005)


def test_the_unit_matters_until_the_features_are_standardised():
    model = oracle(feature_scaling.POINTS * [1, 0.01], feature_scaling.Y, 0.1)
    metres = [numbers(note)[0] for note in notes("feature_scaling", unit="m")]
    assert metres[:2] == pytest.approx(model.coef_[0], rel=0.005)
    assert metres[1] * 0.01 < numbers(notes("feature_scaling")[1])[0] / 20
    for fair in ({"is_standardised": True}, {"lam": 0}):
        errors = {notes("feature_scaling", unit=unit, **fair)[2] for unit in ("mm", "m", "km")}
        assert len(errors) == 1


@pytest.mark.parametrize(("threshold", "weight"), [(0.5, 1), (0.1, 1), (0.5, 19)])
def test_the_confusion_matrix_and_its_metrics(threshold, weight):
    X, y = ll.data.imbalanced(10_000)
    said = oracle(X, y, 0, class_weight={0: 1, 1: weight}).predict_proba(X)[:, 1] >= threshold
    shown = notes("threshold_and_costs", threshold=threshold, weight=weight)
    counts = metrics.confusion_matrix(y, said).ravel().tolist()
    assert [int(text.get_text()) for text in scene("threshold_and_costs").counts] == counts
    scores = metrics.accuracy_score, metrics.precision_score, metrics.recall_score
    expected = [round(100 * score(y, said), 1) for score in scores] + [counts[1] + 10 * counts[2]]
    assert [numbers(note)[0] for note in shown] == expected


def test_a_class_weight_brings_the_cheapest_threshold_back_near_a_half():
    plain, weighted = (numbers(notes("threshold_and_costs", weight=w)[3])[2] for w in (1, 10))
    assert plain == pytest.approx(1 / 11, abs=0.05)
    assert weighted == pytest.approx(0.5, abs=0.12)
