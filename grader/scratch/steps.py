"""The seven functions that the student writes, each with its reference and its usual bugs."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

import lessonlib as ll
from grader.judging.answer import Mistake
from grader.judging.kinds.function import Case, Function
from grader.scratch import cases
from grader.scratch.shapes import wrong_shape
from grader.scratch.training import TRAIN, wrong_history
from lessonlib.i18n import N_
from lessonlib.maths.checks import Numbers

SUMMED = N_("This is the sum over the examples. Take their mean.")

type Flaw = Callable[[Numbers, Numbers, Case], str]  # of a result, the right one, and the input


class Step(NamedTuple):
    name: str
    answer: Function
    uses: tuple[int, ...] = ()  # the earlier steps that it is meant to call
    flaw: Flaw = wrong_shape  # what else may be wrong with a result whose numbers are right


ADD_ONES = Function(
    ll.with_intercept,
    Mistake(
        "ones_last",
        lambda X: np.roll(ll.with_intercept(X), -1, axis=1),
        N_("The ones are in the last column. Put them first, so that w[0] is the intercept."),
    ),
    Mistake(
        "zeros",
        lambda X: np.insert(X, 0, 0, axis=1),
        N_("The new column holds zeros, which would switch the intercept off."),
    ),
    Mistake(
        "row_of_ones",
        lambda X: np.insert(X, 0, 1, axis=0),
        N_("This adds a row, which is a new example. Add a column."),
    ),
    cases=cases.tables,
    not_from_a_library=("with_intercept",),
)

SIGMOID = Function(
    ll.sigmoid,
    Mistake(
        "sign_of_z",
        lambda z: ll.sigmoid(-z),
        N_("This curve falls as z grows. Check the sign in the exponent."),
    ),
    Mistake(
        "brackets_left_out",
        lambda z: 1 + np.exp(-z),
        N_("The results exceed 1. Put brackets round the whole denominator."),
    ),
    cases=cases.logits,
    not_from_a_library=("sigmoid",),
)

LOSS = Function(
    ll.loss,
    Mistake("sum_not_mean", lambda X, y, w: len(y) * ll.loss(X, y, w), SUMMED, is_factor=True),
    Mistake(
        "minus_left_out",
        lambda X, y, w: -ll.loss(X, y, w),
        N_("This loss is negative. The formula begins with a minus."),
    ),
    Mistake(
        "wrong_class",
        lambda X, y, w: ll.loss(X, 1 - y, w),
        N_("The classes are swapped: ln p belongs to the examples with y = 1."),
    ),
    Mistake(
        "negatives_left_out",
        lambda X, y, w: -np.mean(y * np.log(ll.predict_proba(X, w))),
        N_("The examples with y = 0 cost nothing here. The second term is missing."),
    ),
    Mistake(
        "base_10",
        lambda X, y, w: ll.loss(X, y, w) / np.log(10),
        N_("This uses base-10 logarithms. The natural one is np.log."),
        is_factor=True,
    ),
    cases=cases.models,
    not_from_a_library=("loss", "log_loss", "log_loss_from_logits"),
)

GRADIENT = Function(
    ll.gradient,
    Mistake("sum_not_mean", lambda X, y, w: len(y) * ll.gradient(X, y, w), SUMMED, is_factor=True),
    Mistake(
        "sign",
        lambda X, y, w: -ll.gradient(X, y, w),
        N_("The sign is reversed: the error is the probability minus the label."),
    ),
    Mistake(
        "sigmoid_left_out",
        lambda X, y, w: X.T @ (X @ w - y) / len(y),
        N_("This is linear regression's gradient. Turn the logits into probabilities first."),
    ),
    Mistake(
        "divided_by_columns",
        lambda X, y, w: ll.gradient(X, y, w) * len(y) / len(w),
        N_("This divides by the number of columns. n is the number of rows."),
        is_factor=True,
    ),
    cases=cases.models,
    not_from_a_library=("gradient",),
)

PREDICT = Function(
    ll.predict,
    Mistake(
        "probability_given",
        ll.predict_proba,
        N_("These are probabilities. Compare them with the threshold to get classes."),
    ),
    Mistake(
        "logit_against_half",
        lambda X, w: X @ w >= 0.5,
        N_("The logit is compared with 0.5. That threshold is for the probability."),
    ),
    Mistake(
        "tie_to_zero",
        lambda X, w: X @ w > 0,
        N_("A probability of exactly 0.5 should give class 1."),
    ),
    cases=cases.decisions,
    not_from_a_library=("predict",),
)

STANDARDISE = Function(
    ll.standardise,
    Mistake(
        "own_statistics",
        lambda X, like: ll.standardise(X),
        N_("The means and deviations come from X itself. Take them from like."),
    ),
    Mistake(
        "axis_left_out",
        lambda X, like: (X - like.mean()) / like.std(),
        N_("One mean is used for the whole table. Each column needs its own: axis=0."),
    ),
    Mistake(
        "variance",
        lambda X, like: (X - like.mean(axis=0)) / like.var(axis=0),
        N_("This divides by the variance. Divide by its root, the standard deviation."),
    ),
    Mistake(
        "sample_deviation",
        lambda X, like: (X - like.mean(axis=0)) / like.std(axis=0, ddof=1),
        N_("This deviation divides by n - 1. Divide by n, as np.std and scikit-learn do."),
    ),
    cases=cases.scalings,
    not_from_a_library=("standardise",),
)

STEPS = {
    1: Step("add_ones", ADD_ONES),
    2: Step("sigmoid", SIGMOID),
    3: Step("loss", LOSS, uses=(2,)),
    4: Step("gradient", GRADIENT, uses=(2,)),
    5: Step("train", TRAIN, uses=(3, 4), flaw=wrong_history),
    6: Step("predict", PREDICT, uses=(2,)),
    7: Step("standardise", STANDARDISE),
}
