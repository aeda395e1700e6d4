"""The training loop, right and with its usual bugs."""

import numpy as np

import lessonlib as ll
from grader.judging.answer import Mistake
from grader.judging.kinds.function import Function
from grader.scratch import cases
from lessonlib.i18n import N_
from lessonlib.maths.checks import Array


def _loop(
    X: Array, y: Array, rate: float, steps: int, start: float = 0, refresh: bool = True
) -> Array:
    w, losses = np.full(X.shape[1], start), []
    for _ in range(steps):
        w = w - rate * ll.gradient(X, y, w if refresh else 0 * w)
        losses.append(ll.loss(X, y, w))
    return np.concatenate([w, losses[:2]])


TRAIN = Function(
    _loop,
    Mistake(
        "ascent",
        lambda X, y, rate, steps: _loop(X, y, -rate, steps),
        N_("The steps go uphill. The gradient points to where the loss grows."),
    ),
    Mistake(
        "rate_left_out",
        lambda X, y, rate, steps: _loop(X, y, 1, steps),
        N_("The learning rate plays no part in your steps."),
    ),
    Mistake(
        "gradient_reused",
        lambda X, y, rate, steps: _loop(X, y, rate, steps, refresh=False),
        N_("The first gradient is used for every step. Compute it anew inside the loop."),
    ),
    Mistake(
        "one_step_only",
        lambda X, y, rate, steps: _loop(X, y, rate, 1),
        N_("Only one step is taken. Is the return indented inside the loop?"),
    ),
    Mistake(
        "one_step_short",
        lambda X, y, rate, steps: _loop(X, y, rate, steps - 1),
        N_("The loop takes one step too few. Check its range."),
    ),
    Mistake(
        "started_from_ones",
        lambda X, y, rate, steps: _loop(X, y, rate, steps, start=1),
        N_("The weights start from ones. Start them from zeros."),
    ),
    cases=cases.trainings,
    not_from_a_library=("fit",),
    observe=cases.weights_and_first_losses,
    returns=N_("Return a pair: a flat array of weights, then the list of losses."),
)
