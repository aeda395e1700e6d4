"""Losses for two classes, and their derivatives by the logit. Logarithms are natural."""

from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from lessonlib.i18n import _
from lessonlib.maths import checks
from lessonlib.maths.checks import Array, Numbers
from lessonlib.maths.model import sigmoid, sigmoid_derivative

type ClassWeight = tuple[float, float] | Literal["balanced"] | None  # (c0, c1)


def bernoulli(y: ArrayLike, p: ArrayLike) -> Numbers:
    """p^y (1 - p)^(1 - y): the probability that the model gives to each true label."""
    y, p = checks.paired(checks.labels(y), "p", checks.probabilities("p", p))
    return p**y * (1 - p) ** (1 - y)


def likelihood(y: ArrayLike, p: ArrayLike) -> float:
    return float(np.prod(bernoulli(y, p)))


def example_losses(y: ArrayLike, p: ArrayLike) -> Numbers:
    """-[y ln p + (1 - y) ln(1 - p)] for each example."""
    return surprise(bernoulli(y, p))


def example_losses_from_logits(y: ArrayLike, z: ArrayLike) -> Numbers:
    """The same at p = σ(z): ln(1 + e^-z) for y = 1 and ln(1 + e^z) for y = 0."""
    y, z = checks.paired(checks.labels(y), "z", checks.numbers("z", z))
    return softplus((1 - 2 * y) * z)


def log_loss(y: ArrayLike, p: ArrayLike, class_weight: ClassWeight = None) -> float:
    """Binary cross-entropy: the mean of the examples' losses, each times its class's weight."""
    return float(np.mean(example_losses(y, p) * example_weights(y, class_weight)))


def log_loss_from_logits(y: ArrayLike, z: ArrayLike, class_weight: ClassWeight = None) -> float:
    """`log_loss` at p = σ(z), exact even where σ(z) rounds to 0 or 1."""
    return float(np.mean(example_losses_from_logits(y, z) * example_weights(y, class_weight)))


def mse(y: ArrayLike, p: ArrayLike) -> float:
    """The mean of (p - y)², with no factor ½."""
    y, p = checks.paired(checks.finite("y", y), "p", checks.finite("p", p))
    return float(np.mean((p - y) ** 2))


def log_loss_by_logit(y: ArrayLike, z: ArrayLike) -> Numbers:
    """The derivative of each example's cross-entropy by z: p - y."""
    y, z = checks.paired(checks.labels(y), "z", checks.numbers("z", z))
    return sigmoid(z) - y


def mse_by_logit(y: ArrayLike, z: ArrayLike) -> Numbers:
    """The derivative of each example's (p - y)² by z: 2(p - y)·p(1 - p)."""
    return 2 * log_loss_by_logit(y, z) * sigmoid_derivative(z)


def example_weights(y: ArrayLike, class_weight: ClassWeight) -> Numbers:
    """c1 where y = 1 and c0 where y = 0. "balanced" gives both classes the same total weight."""
    if class_weight is None:
        return 1.0
    y = checks.labels(y)
    if isinstance(class_weight, dict) or (
        isinstance(class_weight, str) and class_weight != "balanced"
    ):
        raise ValueError(_('class_weight must be a pair (c0, c1) or "balanced".'))
    if isinstance(class_weight, str):
        return 0.5 / np.where(y == 1, y.mean(), 1 - y.mean())
    c0, c1 = checks.shaped("class_weight", checks.positive("class_weight", class_weight), (2,))
    return np.where(y == 1, c1, c0)


def softplus(z: Array) -> Numbers:
    """ln(1 + e^z), without overflow."""
    return np.maximum(z, 0) + np.log1p(np.exp(-np.abs(z)))


def surprise(p: Array) -> Numbers:
    """-ln p. A probability that has rounded to 0 counts as the least float, and costs 708."""
    return np.abs(np.log(np.maximum(p, np.finfo(float).tiny)))
