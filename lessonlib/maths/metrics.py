"""How good the decisions are, at one threshold or at all of them. Class 1 is "positive"."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lessonlib.i18n import _
from lessonlib.maths import checks
from lessonlib.maths.checks import Array
from lessonlib.maths.model import classify


class Confusion(NamedTuple):
    """Counts of true and false negatives and positives. A share of no examples counts as 0."""

    tn: int
    fp: int
    fn: int
    tp: int

    @property
    def matrix(self) -> Array:
        """A row per true class and a column per predicted class."""
        return np.reshape(self, (2, 2))

    @property
    def accuracy(self) -> float:
        return (self.tp + self.tn) / sum(self)

    @property
    def precision(self) -> float:
        return self.tp / max(self.tp + self.fp, 1)

    @property
    def recall(self) -> float:
        return self.tp / max(self.tp + self.fn, 1)

    @property
    def false_positive_rate(self) -> float:
        return self.fp / max(self.fp + self.tn, 1)

    @property
    def f1(self) -> float:
        return 2 * self.tp / max(2 * self.tp + self.fp + self.fn, 1)

    def cost(self, false_positive: float, false_negative: float) -> float:
        return false_positive * self.fp + false_negative * self.fn


def confusion(y: ArrayLike, p: ArrayLike, threshold: float = 0.5) -> Confusion:
    """`p` holds probabilities, or classes that are already decided."""
    y, p = checks.paired(checks.labels(y), "p", checks.probabilities("p", p))
    cells = 2 * y.astype(int) + classify(p, threshold)
    return Confusion(*np.bincount(np.ravel(cells), minlength=4).tolist())


def accuracy(y: ArrayLike, p: ArrayLike, threshold: float = 0.5) -> float:
    return confusion(y, p, threshold).accuracy


def precision_recall(y: ArrayLike, p: ArrayLike, threshold: float = 0.5) -> tuple[float, float]:
    counts = confusion(y, p, threshold)
    return counts.precision, counts.recall


def cost_threshold(false_positive: float, false_negative: float) -> float:
    """The threshold with the least expected cost, given what each kind of error costs."""
    costs = checks.positive("cost", [false_positive, false_negative])
    return float(costs[0] / costs.sum())


def roc_curve(y: ArrayLike, p: ArrayLike) -> tuple[Array, Array, Array]:
    """False positive rates, recalls and their thresholds, from (0, 0) to (1, 1)."""
    fp, tp, thresholds = _counts_by_threshold(y, p)
    return np.r_[0, fp / max(fp[-1], 1)], np.r_[0, tp / max(tp[-1], 1)], np.r_[np.inf, thresholds]


def pr_curve(y: ArrayLike, p: ArrayLike) -> tuple[Array, Array, Array]:
    """Recalls, precisions and their thresholds, from the highest threshold down."""
    fp, tp, thresholds = _counts_by_threshold(y, p)
    return tp / max(tp[-1], 1), tp / (tp + fp), thresholds


def roc_auc(y: ArrayLike, p: ArrayLike) -> float:
    """The area under the ROC curve: how often a positive outranks a negative."""
    rates, recalls, _thresholds = roc_curve(y, p)
    if rates[-1] == 0 or recalls[-1] == 0:
        raise ValueError(_("The area under the ROC curve needs examples of both classes."))
    return float(np.trapezoid(recalls, rates))


def average_precision(y: ArrayLike, p: ArrayLike) -> float:
    """The area under the steps of the PR curve."""
    recalls, precisions, _thresholds = pr_curve(y, p)
    return float(np.diff(recalls, prepend=0) @ precisions)


def _counts_by_threshold(y: ArrayLike, p: ArrayLike) -> tuple[Array, Array, Array]:
    y, p = checks.paired(np.ravel(checks.labels(y)), "p", np.ravel(checks.numbers("p", p)))
    negated, group = np.unique(-p, return_inverse=True)
    fp, tp = (np.cumsum(np.bincount(group, weights), dtype=float) for weights in (1 - y, y))
    return fp, tp, -negated
