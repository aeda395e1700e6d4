"""Odds, and what a weight does to them."""

import numpy as np
from numpy.typing import ArrayLike

from lessonlib.maths import checks
from lessonlib.maths.checks import Numbers


def odds(p: ArrayLike) -> Numbers:
    """p / (1 - p); inf at p = 1."""
    p = checks.probabilities("p", p)
    with np.errstate(divide="ignore"):
        return p / (1 - p)


def probability_from_odds(odds: ArrayLike) -> Numbers:
    """odds / (1 + odds), in a form that also holds for infinite odds."""
    odds = checks.non_negative("odds", odds)
    with np.errstate(divide="ignore", over="ignore"):
        return 1 / (1 + 1 / odds)


def odds_ratio(w: ArrayLike, change: ArrayLike = 1) -> Numbers:
    """e^(w·change): what the odds are multiplied by when the feature grows by `change`."""
    with np.errstate(over="ignore"):
        return np.exp(checks.finite("w", w) * checks.finite("change", change))


def apply_odds_ratio(p: ArrayLike, ratio: ArrayLike) -> Numbers:
    """The probability after the odds of p are multiplied by `ratio`."""
    p, r = checks.probabilities("p", p), checks.positive("ratio", ratio)
    return r * p / (1 - p + r * p)
