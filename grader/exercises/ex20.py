from functools import cache, partial
from typing import Any

from grader.exercises.declaration import Problem, exercise
from grader.exercises.draws import Given, grid
from grader.exercises.fits import Fitting, ridge_weights, sample
from grader.judging.answer import Mistake
from grader.judging.kinds.formula import Formula
from grader.judging.kinds.function import Case, Rng
from grader.judging.kinds.number import Number
from lessonlib.i18n import N_

DEFAULT = N_("The model was fitted with the default penalty. Set the one from the statement.")
INVERTED = N_("alpha and C have been mixed up: each is the inverse of the other.")
C_AS_LAMBDA = N_("C is not the strength of the penalty: the larger C is, the weaker the penalty.")
LIBLINEAR = N_("The intercept is penalised too, as liblinear does it. Keep the default solver.")
SUMMED = N_("This is for the summed loss. Taking the mean divides the whole objective by n.")
N_ON_TOP = N_("n is on the wrong side of the fraction. If you meant it below, add brackets.")
NO_MODEL = N_("Return the model itself, after calling its fit method.")


def cases(rng: Rng) -> list[Case]:
    return [sample(rng, features=2)]


def weights_of(model: Any) -> Any:
    model = model[-1] if hasattr(model, "steps") else model  # a Pipeline's last step
    return [model.intercept_, model.coef_] if hasattr(model, "coef_") else None


@cache
def fit(C: float) -> Fitting:
    return Fitting(
        partial(ridge_weights, alpha=1 / C),
        Mistake("default_c", partial(ridge_weights, alpha=1), DEFAULT),
        Mistake("c_taken_as_lambda", partial(ridge_weights, alpha=C), INVERTED),
        Mistake(
            "liblinear", partial(ridge_weights, alpha=1 / C, penalise_intercept=True), LIBLINEAR
        ),
        cases=cases,
        observe=weights_of,
        returns=NO_MODEL,
        tolerance=3e-3,
    )


@exercise(
    "07_common_mistakes",
    N_("What C means in scikit-learn"),
    points=3,
    widget="regularisation",
    C=Given(0.1, [*grid(0.02, 0.09, 0.01), 0.025, 0.125, *grid(0.15, 0.6, 0.05), *grid(2, 5, 0.5)]),
)
def ex20(C: float) -> Problem:
    return Problem(
        {
            "fit": fit(C),
            "lambda_sum": Number(1 / C, Mistake("c_taken_as_lambda", C, C_AS_LAMBDA)),
            "lambda_mean": Formula(
                "1/(C*n)",
                Mistake("summed_loss", "1/C", SUMMED),
                Mistake("n_on_top", "n/C", N_ON_TOP),
                over={"C": (0.2, 3), "n": range(2, 9), "alpha": "1/C"},
            ),
        },
        hints=(
            N_("Dividing an objective by a positive number does not move its minimum."),
            N_("Divide the objective by $C$, and see what multiplies $\\|w\\|^2/2$."),
            N_(
                "For the mean loss, divide once more, by $n$. The model is "
                "`LogisticRegression(alpha=1 / {C})`, and its `fit` returns the model itself."
            ),
        ),
    )
