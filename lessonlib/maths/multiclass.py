"""More than two classes: a logit for each, along the last axis. W has a column per class.

Labels are either class numbers from 0 or one-hot rows.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from lessonlib.i18n import _
from lessonlib.maths import checks
from lessonlib.maths.checks import Array, Numbers
from lessonlib.maths.losses import surprise
from lessonlib.maths.objective import ridge_strengths


def softmax(z: ArrayLike) -> Array:
    """e^z_k / Σ e^z_j. Taking the largest logit from all changes nothing and stops overflow."""
    z = _logits(z)
    powers: Array = np.exp(z - z.max(axis=-1, keepdims=True))
    total: Array = powers.sum(axis=-1, keepdims=True)
    return powers / total


def logsumexp(z: ArrayLike) -> Numbers:
    """ln Σ e^z_j = m + ln Σ e^(z_j - m), where m is the largest logit."""
    z = _logits(z)
    m = z.max(axis=-1)
    return m + np.log(np.exp(z - m[..., None]).sum(axis=-1))


def one_hot(y: ArrayLike, classes: int | None = None) -> Array:
    """A row per label, with 1 in the label's column and 0 in the others."""
    y = checks.finite("y", y)
    classes = classes or int(y.max(initial=0)) + 1
    if ((y < 0) | (y >= classes) | (y % 1 != 0)).any():
        message = _("y must hold class numbers: whole numbers from 0 to {last}.")
        raise ValueError(message.format(last=classes - 1))
    return np.asarray(y[..., None] == np.arange(classes), dtype=float)


def categorical_cross_entropy(y: ArrayLike, p: ArrayLike) -> float:
    """-(1/n) Σ Σ y_ik ln p_ik."""
    p = np.atleast_1d(checks.probabilities("p", p))
    # Wide enough for probabilities that were rounded to two digits.
    if p.size == 0 or (np.abs(p.sum(axis=-1) - 1) > 0.005 * p.shape[-1]).any():
        raise ValueError(_("The probabilities of the classes must add up to 1 in each row of p."))
    return float(np.mean((_targets(y, p.shape) * surprise(p)).sum(axis=-1)))


def categorical_cross_entropy_from_logits(y: ArrayLike, z: ArrayLike) -> float:
    """The same at p = softmax(z), by ln p_k = z_k - logsumexp(z)."""
    z = _logits(z)
    return _cross_entropy(_targets(y, z.shape), z)


@dataclass(frozen=True)
class SoftmaxObjective:
    X: Array
    Y: Array  # one-hot
    lam: Array

    @classmethod
    def of(cls, X: ArrayLike, y: ArrayLike, lam: float = 0, classes: int | None = None) -> Self:
        X, y = checks.matrix(X), checks.finite("y", y)
        classes = classes or (y.shape[1] if y.ndim == 2 else int(y.max(initial=1)) + 1)
        return cls(X, _targets(y, (len(X), classes)), ridge_strengths(X, lam, False))

    def loss_and_gradient(self, w: Array) -> tuple[float, Array]:
        Z, ridge = self.X @ w, self.lam[:, None] * w
        loss = _cross_entropy(self.Y, Z) + np.vdot(ridge, w) / 2
        return float(loss), self.X.T @ (softmax(Z) - self.Y) / len(Z) + ridge

    def hessian(self, w: Array) -> Array:
        """The block of classes k and j is XᵀSX/n, with S = diag(p_k([k = j] - p_j))."""
        X, P, (features, classes) = self.X, softmax(self.X @ w), w.shape
        H = np.empty((features, classes, features, classes))
        for k in range(classes):
            for j in range(k + 1):
                rest = np.delete(P, k, axis=1).sum(axis=1) if k == j else -P[:, j]
                H[:, k, :, j] = H[:, j, :, k] = (X.T * (P[:, k] * rest)) @ X / len(X)
        return H.reshape(w.size, w.size) + np.diag(np.repeat(self.lam, classes))

    def lacks_class(self) -> bool:
        return not self.Y.any(axis=0).all()

    def margins(self, w: Array) -> Array:
        """By how much each example's own logit exceeds each of its other logits."""
        Z = self.X @ w
        leads: Array = (self.Y * Z).sum(axis=1, keepdims=True) - Z
        return np.asarray(leads[self.Y == 0])


def softmax_gradient(X: ArrayLike, y: ArrayLike, W: ArrayLike, lam: float = 0) -> Array:
    """∇L = Xᵀ(P - Y)/n + λW at P = softmax(XW)."""
    W = np.atleast_1d(checks.finite("W", W))
    objective = SoftmaxObjective.of(X, y, lam, classes=W.shape[-1])
    checks.shaped("W", W, (objective.X.shape[1], W.shape[-1]))
    return objective.loss_and_gradient(W)[1]


def _cross_entropy(Y: Array, Z: Array) -> float:
    return float(np.mean(logsumexp(Z) - (Y * Z).sum(axis=-1)))


def _logits(z: ArrayLike) -> Array:
    z = checks.finite("z", z)
    if z.ndim == 0 or z.size == 0:
        raise ValueError(_("z must hold a logit for each class."))
    return z


def _targets(y: ArrayLike, shape: tuple[int, ...]) -> Array:
    y = checks.finite("y", y)
    if y.ndim < len(shape):
        return one_hot(checks.shaped("y", y, shape[:-1]), shape[-1])
    if (checks.labels(checks.shaped("y", y, shape)).sum(axis=-1) != 1).any():
        raise ValueError(_("Each one-hot row of y must hold exactly one 1."))
    return y
