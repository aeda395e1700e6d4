"""Finding the best weights, and saying so when there are none or they were missed."""

import warnings
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from lessonlib.i18n import N_, _
from lessonlib.maths import checks
from lessonlib.maths.checks import Array
from lessonlib.maths.losses import ClassWeight
from lessonlib.maths.multiclass import SoftmaxObjective
from lessonlib.maths.objective import Objective
from lessonlib.maths.solvers import Status, Walk, descend, newton

TOLERANCE = 1e-10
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
    lacks_class = bool(objective.y.min() == objective.y.max())
    return _minimise(objective, w, rate, steps, tolerance, lacks_class, warn)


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
    lacks_class = not objective.Y.any(axis=0).all()
    result = _minimise(objective, W, rate, steps, tolerance, lacks_class, warn)
    # Adding the same weights to every class changes nothing, so report those that sum to zero.
    return Fit(result.path - result.path.mean(axis=2, keepdims=True), result.losses, result.status)


def is_separable(X: ArrayLike, y: ArrayLike) -> bool:
    """Whether some boundary has no example on its wrong side, and not all of them on itself."""
    return fit(X, y, warn=False).status in ("separable", "one_class")


def _minimise(
    objective: Objective | SoftmaxObjective,
    w: Array,
    rate: float | None,
    steps: int,
    tolerance: float,
    lacks_class: bool,
    warn: bool,
) -> Fit:
    checks.non_negative("steps", steps)
    checks.non_negative("tolerance", tolerance)
    if rate is None:
        walk = newton(objective, w, steps, tolerance)
    else:
        walk = descend(objective, w, float(checks.positive("rate", rate)), steps, tolerance)

    status = walk.status
    if objective.lam.any():
        if lacks_class and objective.lam[0] == 0:
            status = "one_class"
    elif status != "diverged":
        thorough = rate is None and status == "converged" and tolerance == TOLERANCE and not w.any()
        if _runs_away(objective, walk if thorough else newton(objective, 0 * w, 100, TOLERANCE)):
            status = "one_class" if lacks_class else "separable"

    result = Fit(np.array(walk.path), np.array(walk.losses), status)
    if warn and status not in ("converged", "out_of_steps"):
        warnings.warn(result.message, FitWarning, stacklevel=3)
    return result


def _runs_away(objective: Objective | SoftmaxObjective, walk: Walk) -> bool:
    """Whether Newton's finished walk found a direction that helps some examples and harms none."""
    if objective.margins(walk.path[-1]).min() > 0:
        return True
    # Examples of both classes may lie on the boundary itself. The last step then shows it: near a
    # true minimum it is tiny, but here it still moves the other examples' logits by 1 or more.
    gains = objective.margins(walk.path[-1] - walk.path[-2])
    return bool(gains.max() > 0.5 and gains.min() > -1e-6 * gains.max())
