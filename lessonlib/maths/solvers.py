"""Two ways down a convex loss. Both stop once a step promises to gain less than `tolerance`."""

from dataclasses import dataclass
from typing import Literal, Protocol

import numpy as np

from lessonlib.maths.checks import Array

type Status = Literal["converged", "out_of_steps", "diverged", "separable", "one_class"]
ROUNDING = 1e-13  # a relative change of the loss that means nothing
RUNAWAY = 1e100  # weights past this would soon overflow


class Convex(Protocol):
    def loss_and_gradient(self, w: Array) -> tuple[float, Array]: ...
    def hessian(self, w: Array) -> Array: ...


@dataclass
class Walk:
    path: list[Array]
    losses: list[float]
    status: Status = "out_of_steps"

    def add(self, w: Array, loss: float) -> None:
        self.path.append(w)
        self.losses.append(loss)


def descend(objective: Convex, w: Array, rate: float, steps: int, tolerance: float) -> Walk:
    """w ← w - α∇L."""
    loss, gradient = objective.loss_and_gradient(w)
    walk = Walk([w], [loss])
    for count in range(steps):
        promised = rate * np.vdot(gradient, gradient)
        w = w - rate * gradient
        if np.abs(w).max() > RUNAWAY:
            return Walk(walk.path, walk.losses, "diverged")
        loss, gradient = objective.loss_and_gradient(w)
        overshot = walk.losses[-1] - loss < promised / 1000 - ROUNDING * loss
        walk.add(w, loss)
        if promised < tolerance:
            return Walk(walk.path, walk.losses, "converged")
        # Descent can recover from an early overshoot, so only the second half counts.
        if overshot and count >= steps // 2:
            walk.status = "diverged"
    return walk


def newton(
    objective: Convex, w: Array, steps: int, tolerance: float, guess: Array | None = None
) -> Walk:
    """w ← w - H⁻¹∇L: to the bottom of the parabola that matches the loss at w.

    `guess` is a cheap estimate of H to begin with.
    """
    loss, gradient = objective.loss_and_gradient(w)
    walk, promised = Walk([w], [loss]), np.inf if guess is None else loss
    H = _invertible(objective.hessian(w) if guess is None else guess)
    for _ in range(steps):
        step = _solve(H, gradient)
        # H is the costly part: keep it for as long as each step leaves under 1% of the work.
        if np.vdot(gradient, step) / 2 > promised / 100:
            H = _invertible(objective.hessian(w))
            step = _solve(H, gradient)
        promised = np.vdot(gradient, step) / 2
        loss, gradient = objective.loss_and_gradient(w - step)
        while loss > walk.losses[-1] * (1 + ROUNDING):  # far away, the parabola is a poor guide
            step = step / 2
            loss, gradient = objective.loss_and_gradient(w - step)
        w = w - step
        walk.add(w, loss)
        if promised < tolerance:
            return Walk(walk.path, walk.losses, "converged")
    return walk


def _invertible(H: Array) -> Array:
    """A hair on the diagonal makes up for a column of X that is repeated or all zeros."""
    return H + np.diag(1e-13 * H.diagonal() + 1e-40)


def _solve(H: Array, gradient: Array) -> Array:
    return np.asarray(np.linalg.solve(H, gradient.ravel()), float).reshape(gradient.shape)
