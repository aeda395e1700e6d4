import numpy as np

import lessonlib as ll
from grader.exercises.declaration import Problem, exercise
from grader.exercises.diagnoses import (
    LOGITS_NORMALISED,
    NOT_NORMALISED,
    SIGMOID_OF_EACH,
    SUM_NOT_MEAN,
    slips_of_the_logarithm,
)
from grader.exercises.draws import Given, grid
from grader.judging.answer import Mistake
from grader.judging.kinds.number import Number, Vector
from lessonlib.i18n import N_
from lessonlib.maths.checks import Array

OVER_CLASSES = N_(
    "You averaged over the classes too. Sum over the classes, and average over the examples."
)
FROM_ZERO = N_("You took the wrong class's probability. Take the one where the label has its 1.")


def probs(z: Array) -> Vector:
    return Vector(
        ll.softmax(z),
        Mistake("sigmoid_of_each", ll.sigmoid(z), SIGMOID_OF_EACH),
        Mistake("logits_normalised", z / z.sum() if z.sum() else None, LOGITS_NORMALISED),
        Mistake("not_normalised", np.exp(z), NOT_NORMALISED),
        on_paper=lambda rounded: rounded(np.exp(z)) / rounded(np.exp(z)).sum(),
    )


@exercise(
    "05_softmax",
    N_("Cross-entropy for three classes"),
    points=5,
    widget="softmax_bars",
    a=Given(1, grid(0.5, 2, 0.5)),
    b=Given(-1, grid(-2, -0.5, 0.5)),
    c=Given(2, grid(1, 3, 0.5)),
    d=Given(0, [-1, 0, 0.5]),
)
def ex29(a: float, b: float, c: float, d: float) -> Problem:
    Z = np.array([[a, 0, b], [0, c, d]])
    loss = ll.categorical_cross_entropy_from_logits([0, 1], Z)
    return Problem(
        {
            "probs_1": probs(Z[0]),
            "probs_2": probs(Z[1]),
            "loss": Number(
                loss,
                Mistake("sum_not_mean", loss * len(Z), SUM_NOT_MEAN, is_factor=True),
                Mistake("mean_over_classes_too", loss * len(Z) / Z.size, OVER_CLASSES),
                Mistake(
                    "classes_counted_from_zero",
                    ll.categorical_cross_entropy_from_logits([1, 2], Z),
                    FROM_ZERO,
                ),
                *slips_of_the_logarithm(loss),
                on_paper=lambda rounded: -np.log(rounded(ll.softmax(Z).diagonal())).mean(),
            ),
        },
        hints=(
            N_("Apply softmax to each example by itself."),
            N_(
                "A one-hot label keeps one term: minus the logarithm of the true class's "
                "probability."
            ),
            N_(
                "The exponentials add up to ${total1}$ and ${total2}$. Take the first probability "
                "of the first example and the second of the second, and average their losses."
            ),
        ),
        working={"total1": np.exp(Z[0]).sum(), "total2": np.exp(Z[1]).sum()},
    )
