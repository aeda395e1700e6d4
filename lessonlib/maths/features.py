"""Building X. A flat array counts as one feature."""

from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import ArrayLike

from lessonlib.maths import checks
from lessonlib.maths.checks import Array


def with_intercept(X: ArrayLike) -> Array:
    """X with a column of ones in front, whose weight is the intercept w0."""
    X = _columns(X)
    return np.column_stack([np.ones(len(X)), X])


def polynomial_features(X: ArrayLike, degree: int) -> Array:
    """Every product of 1 to `degree` features: x1, x2, x1², x1·x2, x2², … No column of ones."""
    X = _columns(X)
    checks.positive("degree", degree)
    products: dict[tuple[int, ...], Array] = {(): np.ones(len(X))}
    for power in range(1, degree + 1):
        for factors in combinations_with_replacement(range(X.shape[1]), power):
            products[factors] = products[factors[:-1]] * X[:, factors[-1]]
    return np.column_stack(list(products.values())[1:])


def standardise(X: ArrayLike, like: ArrayLike | None = None) -> Array:
    """(x - mean) / deviation in each column. Do it before adding the ones: a constant becomes 0.

    For held-out data, pass the training data as `like`: they supply the means and deviations.
    """
    columns = _columns(X)
    sample = columns if like is None else _columns(like)
    checks.shaped("like", sample, (len(sample), columns.shape[1]))
    # Rounding can leave a constant column a deviation of 1e-17, so compare its ends.
    deviation = np.where(np.ptp(sample, axis=0) > 0, sample.std(axis=0), 1)
    scaled: Array = (columns - sample.mean(axis=0)) / deviation
    return scaled.reshape(np.shape(X))


def _columns(X: ArrayLike) -> Array:
    X = checks.finite("X", X)
    return checks.matrix(X[:, None] if X.ndim == 1 else X)
