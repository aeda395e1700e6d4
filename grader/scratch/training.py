"""The training loop, right and with its usual bugs."""

from collections.abc import Set
from typing import Any

import numpy as np

import lessonlib as ll
from grader.judging.answer import Mistake
from grader.judging.kinds.function import Case, Function
from grader.judging.plain import flatten
from grader.scratch import cases
from grader.scratch.shapes import wrong_shape
from lessonlib.i18n import N_, _
from lessonlib.maths.checks import Array, Numbers


def _loop(
    X: Array, y: Array, rate: float, steps: int, start: float = 0, refresh: bool = True
) -> Array:
    w = np.full(X.shape[1], start, dtype=float)
    for _step in range(steps):
        w = w - rate * ll.gradient(X, y, w if refresh else 0 * w)
    return w


def _losses(X: Array, y: Array, rate: float, steps: int) -> list[float]:
    """The loss at the start, and after each step."""
    return [ll.loss(X, y, _loop(X, y, rate, taken)) for taken in range(steps + 1)]


def _weights(result: Any) -> Any:
    is_pair = isinstance(result, tuple | list) and len(result) == 2
    return result[0] if is_pair and all(hasattr(part, "__len__") for part in result) else None


def wrong_history(result: Any, expected: Numbers, case: Case) -> str:
    """A loop may note its loss before each step, after each step, or at both ends."""
    w, history = result
    if flaw := wrong_shape(w, expected, case):
        return flaw
    if len(history) not in (case["steps"], case["steps"] + 1):
        message = _(
            "The weights are right, but the history of losses is not. Steps: {steps}. Losses in "
            "the list: {losses}. Append the loss at every step."
        )
        return message.format(steps=case["steps"], losses=len(history))
    given, losses = flatten(history) or [], _losses(**case)
    if not isinstance(history, Set) and all(isinstance(loss, float) for loss in given):
        for right in (losses, losses[1:], losses[:-1]):
            if len(given) == len(right) and np.allclose(np.array(given), right, atol=1e-4):
                return ""
    return _("The weights are right, but the history of losses is not. Append loss(X, y, w).")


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
    Mistake(
        "one_step_over",
        lambda X, y, rate, steps: _loop(X, y, rate, steps + 1),
        N_("The loop takes one step too many. Check its range."),
    ),
    Mistake(
        "pair_swapped",
        lambda *case: _losses(*case)[1:],
        N_("The losses come first here. Return the weights, then the losses."),
    ),
    cases=cases.trainings,
    not_from_a_library=("fit",),
    observe=_weights,
    returns=N_("Return a pair: a flat array of weights, then the list of losses."),
)
