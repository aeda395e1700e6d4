from collections.abc import Callable

import lessonlib as ll
from grader.exercises.declaration import Problem, exercise
from grader.exercises.diagnoses import SUM_NOT_MEAN
from grader.exercises.draws import Given, grid
from grader.judging.answer import Mistake
from grader.judging.kinds.number import Number
from lessonlib.i18n import N_

ASCENT = N_("You stepped along the gradient, uphill. Descent subtracts it.")
NO_RATE = N_("The step has not been multiplied by the learning rate.")
INTERCEPT = N_("A model with an intercept gives this value, but this model has none.")
SUMMED_ASCENT = N_("You summed over the examples and stepped uphill. Subtract the mean gradient.")
REUSED = N_("You used the first gradient twice. The weight has moved, so compute it anew.")


@exercise(
    "04_gradient_descent",
    N_("Two steps of descent by hand"),
    points=5,
    widget="descent",
    a=Given(1, [1, 2]),
    b=Given(-1, [-1, -2, -3]),
    c=Given(2, [2, 3, 4]),
    rate=Given(0.2, grid(0.1, 0.5, 0.1)),
)
def ex22(a: float, b: float, c: float, rate: float) -> Problem:
    X, y = [[a], [b], [c]], [1, 0, 1]

    def walk(rate: float, rounded: Callable[[float], float] = float) -> tuple[float, float]:
        first = rounded(-rate * ll.gradient(X, y, [0])[0])
        return first, first - rate * ll.gradient(X, y, [first])[0]

    def with_an_intercept() -> float:
        table = ll.with_intercept(X)
        first = -rate * ll.gradient(table, y, [0, 0])
        return float((first - rate * ll.gradient(table, y, first))[1])

    (w1, w2), summed, uphill = walk(rate), walk(rate * len(y)), walk(-rate)
    pa, pb, pc = ll.predict_proba(X, [w1])
    return Problem(
        {
            "w1": Number(
                w1,
                Mistake("sum_not_mean", summed[0], SUM_NOT_MEAN, is_factor=True),
                Mistake("ascent", uphill[0], ASCENT),
                Mistake("rate_left_out", walk(1)[0], NO_RATE),
                on_paper=lambda rounded: rate * rounded(w1 / rate),
            ),
            "w2": Number(
                w2,
                Mistake("sum_not_mean", summed[1], SUM_NOT_MEAN),
                Mistake("ascent", uphill[1], ASCENT),
                Mistake("gradient_reused", 2 * w1, REUSED),
                Mistake("intercept_added", with_an_intercept(), INTERCEPT, optional=True),
                Mistake("rate_left_out", walk(1)[1], NO_RATE, optional=True),
                Mistake("summed_ascent", walk(-rate * len(y))[1], SUMMED_ASCENT, optional=True),
                on_paper=lambda rounded: walk(rate, rounded)[1],
            ),
        },
        hints=(
            N_("Each step is the same: the probabilities, then the gradient, then the new weight."),
            N_(
                "The gradient is the mean of $(p_i - y_i) x_i$. At $w = 0$ every $p_i$ is one half."
            ),
            N_(
                "The first gradient is ${g1}$. After that step the probabilities are ${pa}$, "
                "${pb}$ and ${pc}$."
            ),
        ),
        working={"g1": -w1 / rate, "g2": (w1 - w2) / rate, "pa": pa, "pb": pb, "pc": pc},
        suitable=a != c,
    )
