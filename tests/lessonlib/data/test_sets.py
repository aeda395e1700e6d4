import numpy as np
import pytest

import lessonlib as ll
from lessonlib import data
from lessonlib.i18n import language


def accuracy(X, y):
    X = ll.with_intercept(X)
    return ll.accuracy(y, ll.predict_proba(X, ll.fit(X, y, lam=1e-3).w))


def test_study_hours_are_the_published_ones():
    hours, passed = data.study_hours()
    quarters = [2, 3, 4, 5, 6, 7, 7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 18, 19, 20, 22]
    assert (4 * hours).tolist() == quarters
    assert "".join(map(str, passed)) == "00000010101010111111"


@pytest.mark.parametrize(("far_off", "missed"), [(None, 0), (20, 1)])
def test_a_far_off_tumour_misleads_the_line_but_not_the_sigmoid(far_off, missed):
    size, y = data.tumour_sizes(far_off)
    assert np.sum((np.polyval(np.polyfit(size, y, 1), size) >= 0.5) != y) == missed
    assert accuracy(size, y) == 1


@pytest.mark.parametrize("make", [data.xor, data.rings])
def test_curved_classes_need_polynomial_features(make):
    X, y = make()
    assert accuracy(X, y) < 0.7
    assert accuracy(ll.polynomial_features(X, 2), y) > 0.95


@pytest.mark.parametrize("make", [data.blobs, data.xor, data.rings, data.imbalanced])
def test_generators_follow_their_seed(make):
    assert np.array_equal(make(seed=1).X, make(seed=1).X)
    assert not np.array_equal(make(seed=1).X, make(seed=2).X)


def test_imbalanced_has_exactly_its_share():
    assert data.imbalanced(1000, share=0.05).y.sum() == 50


def test_the_sample_table_has_the_same_numbers_in_both_languages():
    english = data.read_table(data.sample_table(), "passed", warn=False)
    with language("ru"):
        russian = data.read_table(data.sample_table(), "сдал", warn=False)
    assert english.X.shape == (157, 4)
    assert (english.X.tolist(), english.y.tolist()) == (russian.X.tolist(), russian.y.tolist())
