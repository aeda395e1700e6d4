"""Where the class changes: w0 + w1·x1 + … = logit(threshold). NaN stands for "nowhere"."""

import numpy as np
from numpy.typing import ArrayLike

from lessonlib.maths import checks
from lessonlib.maths.checks import Array, Numbers
from lessonlib.maths.model import logit


def boundary_point(w: ArrayLike, threshold: float = 0.5) -> float:
    """One feature: the x at which the probability equals the threshold."""
    w0, w1 = _weights(w, 2)
    return float((logit(threshold) - w0) / w1) if w1 else np.nan


def boundary_x2(w: ArrayLike, x1: ArrayLike, threshold: float = 0.5) -> Numbers:
    """Two features: the boundary's x2 at each x1. A vertical boundary needs `boundary_segment`."""
    w0, w1, w2 = _weights(w, 3)
    return (logit(threshold) - w0 - w1 * checks.finite("x1", x1)) / (w2 or np.nan)


def boundary_segment(w: ArrayLike, reach: float, threshold: float = 0.5) -> Array:
    """Two features: two points, one a row, that span the boundary within `reach` of the origin."""
    w0, w1, w2 = _weights(w, 3)
    length, level = np.hypot(w1, w2), logit(threshold) - w0
    if length == 0 or np.isinf(level):
        return np.full((2, 2), np.nan)
    across, along = np.array([w1, w2]) / length, np.array([-w2, w1]) / length
    nearest = across * level / length
    return np.array([nearest - reach * along, nearest + reach * along])


def _weights(w: ArrayLike, count: int) -> Array:
    return checks.shaped("w", checks.finite("w", w), (count,))
