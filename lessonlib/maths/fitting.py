"""Finding the best weights, and saying so when there are none or they were missed."""

import warnings
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from lessonlib.i18n import N_, _
from lessonlib.maths import checks
from lessonlib.maths.checks import Array
from lessonlib.maths.losses import ClassWeight
from lessonlib.maths.multiclass import SoftmaxObjective
from lessonlib.maths.objective import Objective
from lessonlib.maths.solvers import Convex, Status, Walk, descend, newton

TOLERANCE = 1e-10
MANY_ROWS = 30_000
MESSAGES: dict[Status, str] = {
    "converged": N_("Converged: the loss has stopped falling."),
    "out_of_steps": N_("The steps ran out before the stopping rule was met."),
    "diverged": N_(
        "Diverged: the steps overshoot the minimum. Lower the learning rate or scale the features."
    ),
    "separable": N_(
        "The classes are separable, so the loss has no minimum and the weights grow without "
        "limit. Ridge (lam > 0) keeps them finite."
    ),
    "one_class": N_("A class has no examples, so the loss has no minimum."),
}


class FitWarning(UserWarning):
    """The weights of a fit are not a minimum, and more steps would not make them one."""


@dataclass(frozen=True, repr=False)
class Fit:
    path: Array  # the weights at the start and after each step
    losses: Array  # the loss at each of those, penalty included
    status: Status

    @property
    def w(self) -> Array:
        return np.asarray(self.path[-1])

    @property
    def loss(self) -> float:
        return float(self.losses[-1])

    @property
    def steps(self) -> int:
        return len(self.losses) - 1

    @property
    def message(self) -> str:
        return _(MESSAGES[self.status])

    def __repr__(self) -> str:
        return f"Fit(w={self.w.round(4)}, loss={self.loss:.4f}, steps={self.steps})\n{self.message}"


def fit(
    X: ArrayLike,
    y: ArrayLike,
    lam: float = 0,
    *,
    rate: float | None = None,
    steps: int = 1000,
    tolerance: float = TOLERANCE,
    start: ArrayLike | None = None,
    class_weight: ClassWeight = None,
    penalise_intercept: bool = False,
    warn: bool = True,
) -> Fit:
    """Minimise `loss`: by gradient descent if a `rate` is given, else by Newton's method.

    It stops after `steps`, or once a step promises to lower the loss by less than `tolerance`
    (0 takes every step). `warn=False` leaves any trouble to the result's `status` and `message`.
    """
    objective = Objective.of(X, y, lam, class_weight, penalise_intercept)
    w = np.zeros(objective.X.shape[1]) if start is None else checks.weights(start, objective.X)
    if start is None and rate is None and len(objective.y) > MANY_ROWS:
        walk = _newton_from_sample(objective, w, steps, tolerance)
    else:
        walk = _walk(objective, w, rate, steps, tolerance)
    thorough = start is None and rate is None and tolerance == TOLERANCE
    return _conclude(objective, walk, thorough, warn)


def fit_softmax(
    X: ArrayLike,
    y: ArrayLike,
    lam: float = 0,
    *,
    classes: int | None = None,
    rate: float | None = None,
    steps: int = 1000,
    tolerance: float = TOLERANCE,
    warn: bool = True,
) -> Fit:
    """`fit` for any number of classes: the probabilities are `softmax(X @ result.w)`."""
    objective = SoftmaxObjective.of(X, y, lam, classes)
    W = np.zeros((objective.X.shape[1], objective.Y.shape[1]))
    walk = _walk(objective, W, rate, steps, tolerance)
    result = _conclude(objective, walk, rate is None and tolerance == TOLERANCE, warn)
    # Adding the same weights to every class changes nothing, so report those that sum to zero.
    return Fit(result.path - result.path.mean(axis=2, keepdims=True), result.losses, result.status)


def is_separable(X: ArrayLike, y: ArrayLike) -> bool:
    """Whether some boundary has no example on its wrong side, and not all of them on itself."""
    return fit(X, y, warn=False).status in ("separable", "one_class")


def _walk(objective: Convex, w: Array, rate: float | None, steps: int, tolerance: float) -> Walk:
    checks.non_negative("steps", steps)
    checks.non_negative("tolerance", tolerance)
    if rate is None:
        return newton(objective, w, steps, tolerance)
    return descend(objective, w, float(checks.positive("rate", rate)), steps, tolerance)


def _newton_from_sample(objective: Objective, w: Array, steps: int, tolerance: float) -> Walk:
    """On a large table, a sample of the rows leads most of the way and stands in for H."""
    sample = objective.thinned(every=31)
    # The sample alone may be separable, so it gets a little ridge.
    near = newton(replace(sample, lam=sample.lam + 1 / len(sample.y)), w, 20, 1e-4).path[-1]
    return newton(objective, near, steps, tolerance, guess=sample.hessian(near))


def _conclude(
    objective: Objective | SoftmaxObjective, walk: Walk, thorough: bool, warn: bool
) -> Fit:
    """`thorough` tells that this was Newton's method, from its own start to its own tolerance."""
    status = walk.status
    if objective.lam.any():
        if objective.lam[0] == 0 and objective.lacks_class():
            status = "one_class"
    elif status != "diverged" and _runs_away(objective, walk, thorough and status == "converged"):
        status = "one_class" if objective.lacks_class() else "separable"
    result = Fit(np.array(walk.path), np.array(walk.losses), status)
    if warn and status not in ("converged", "out_of_steps"):
        warnings.warn(result.message, FitWarning, stacklevel=3)
    return result


def _runs_away(objective: Objective | SoftmaxObjective, walk: Walk, thorough: bool) -> bool:
    """Whether some direction of the weights helps some examples and harms none."""
    if not thorough:
        walk = newton(objective, 0 * walk.path[0], 100, TOLERANCE)
    if objective.margins(walk.path[-1]).min() > 0:
        return True
    # Examples of both classes may lie on the boundary itself. The last step then shows it: near
    # a true minimum it is tiny, but here it still moves the other examples' logits by about 1.
    gains = objective.margins(walk.path[-1] - walk.path[-2])
    return bool(gains.max() > 0.1 and gains.min() > -1e-4 * gains.max())
