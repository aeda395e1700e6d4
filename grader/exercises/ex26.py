import numpy as np

from grader.exercises.declaration import Problem, exercise
from grader.exercises.fits import Fitting, ridge_weights, sample
from grader.judging.answer import Mistake
from grader.judging.kinds.choice import Claims, Fallacy, Proof, Truth
from grader.judging.kinds.function import Case, Rng
from lessonlib.i18n import N_
from lessonlib.maths.checks import Array

# Only those that every release's statement has named, since a function may refuse any other.
# There is one for each table, and the tables must stay as they are for marks to stay too.
SOLVERS = ("lbfgs", "newton-cg", "newton-cg", "saga")
SOLVER_IGNORED = N_("The solver is not used. Pass it on to a LogisticRegression, and fit that.")
NO_INTERCEPT = N_("The intercept is missing. The model keeps it apart from the other weights.")
INTERCEPT_LAST = N_("The intercept should come first, not last.")

PROOF = (
    Truth(
        "convex",
        N_(
            "Cross-entropy with an L2 penalty is strictly convex, and on data with both classes it "
            "has a minimum."
        ),
    ),
    Truth(
        "unique",
        N_("So there is exactly one point at which its gradient is zero: the global minimum."),
        after=("convex",),
    ),
    Truth(
        "stationary",
        N_(
            "A solver that has converged stands where the gradient is zero, to within its "
            "tolerance."
        ),
    ),
    Truth(
        "agree",
        N_(
            "Hence all converged solvers of this objective stand at the same point, to within "
            "their tolerance."
        ),
        after=("unique", "stationary"),
    ),
    Fallacy(
        "same_path",
        N_("All the solvers take the same steps from the same start."),
        N_("The solvers take quite different steps: some use curvature, some use random examples."),
    ),
    Fallacy(
        "closed_form",
        N_(
            "Setting the gradient to zero gives linear equations, which each solver solves exactly."
        ),
        N_("The gradient has the sigmoid inside it, so its equations are not linear."),
    ),
    Fallacy(
        "any_function",
        N_("For any smooth function, a point with zero gradient is the global minimum."),
        N_(
            "A zero gradient can also mark a local minimum, a maximum or a saddle. What rules them "
            "out?"
        ),
    ),
)
CLAIMS = (
    Truth(
        "liblinear",
        N_("liblinear can give other weights, because it also penalises the intercept."),
    ),
    Truth(
        "early",
        N_(
            "A solver that runs out of iterations, say on unscaled features, can stop far from the "
            "others."
        ),
    ),
    Truth(
        "separable",
        N_(
            "With no penalty on separable data there is no minimum, so the weights depend on when "
            "a solver stops."
        ),
    ),
    Fallacy(
        "local_minima",
        N_("Solvers can disagree because they fall into different local minima."),
        N_("How many separate local minima can a convex function have?"),
    ),
    Fallacy(
        "always_equal",
        N_("With the same alpha, all solvers always give the same weights."),
        N_("Solvers agree only under certain conditions. Which ones does the proof rely on?"),
    ),
    Fallacy(
        "random_limit",
        N_("saga picks examples at random, so it converges to a different point each time."),
        N_("Chance changes the path that saga takes. Can it change where the minimum is?"),
    ),
)


def weights(X: Array, y: Array, solver: str) -> Array:
    return ridge_weights(X, y, alpha=1)


def cases(rng: Rng) -> list[Case]:
    return [sample(rng, 1 + index % 2) | {"solver": solver} for index, solver in enumerate(SOLVERS)]


WEIGHTS = Fitting(
    weights,
    Mistake("solver_ignored", None, SOLVER_IGNORED),
    Mistake("intercept_left_out", lambda *case: weights(*case)[1:], NO_INTERCEPT),
    Mistake("intercept_last", lambda *case: np.roll(weights(*case), -1), INTERCEPT_LAST),
    cases=cases,
    tolerance=1e-2,
)


@exercise(
    "04_gradient_descent",
    N_("Four solvers, one minimum"),
    points=5,
    widget="descent",
    own_words=True,
)
def ex26() -> Problem:
    return Problem(
        {"weights": WEIGHTS, "proof": Proof(*PROOF), "claims": Claims(*CLAIMS)},
        hints=(
            N_("Write the function first, and try all four solvers on `ll.data.study_hours()`."),
            N_(
                "Solvers must agree if they have the same objective, it has one minimum, and they "
                "reach it. Each condition can fail."
            ),
            N_(
                "After fitting, join `model.intercept_` and `model.coef_[0]` with "
                "`np.concatenate`. The proof has four steps."
            ),
        ),
    )
