import numpy as np

import lessonlib as ll
from grader.exercises.declaration import Problem, exercise
from grader.exercises.diagnoses import SUM_NOT_MEAN
from grader.judging.answer import Mistake
from grader.judging.kinds.choice import Fallacy, Proof, Truth
from grader.judging.kinds.formula import Formula
from grader.judging.kinds.function import Case, Function, Rng
from lessonlib.i18n import N_
from lessonlib.maths.checks import Array, Numbers

NO_RIDGE = N_("The penalty's own Hessian is missing.")
RIDGE_EVERYWHERE = N_("You added lam to every entry. It belongs on the diagonal only.")
RIDGE_FACTOR = N_(
    "The penalty's term has a wrong factor. Differentiate the penalty twice, with care."
)
RIDGE_AVERAGED = N_("You divided the penalty by n too. Only the data's part is a mean.")
NO_CURVATURE = N_("The weights of the examples, the diagonal of S, are missing or incomplete.")
NOT_SQUARED = N_("The vector v stands on both sides of H, so its length counts twice.")

PROOF = (
    Truth(
        "hessian",
        N_(
            "The Hessian of $J$ is $H = X^T S X / n + \\lambda I$, where $S$ is diagonal with the "
            "entries $s_i = p_i(1 - p_i)$."
        ),
    ),
    Truth(
        "form",
        N_(
            "Multiplying $H$ by $v$ on both sides gives $v^T H v = \\frac{1}{n} \\sum_i s_i (x_i^T "
            "v)^2 + \\lambda \\|v\\|^2$."
        ),
        after=("hessian",),
    ),
    Truth("weights", N_("Each $p_i$ lies between 0 and 1, so $p_i(1 - p_i) > 0$.")),
    Truth(
        "positive",
        N_(
            "For $v \\ne 0$ no term of the sum over $i$ is negative and $\\lambda \\|v\\|^2 > 0$, "
            "so $v^T H v > 0$."
        ),
        after=("form", "weights"),
    ),
    Truth(
        "convex",
        N_("So $H$ is positive definite at every $w$, and $J$ is strictly convex."),
        after=("positive",),
    ),
    Fallacy(
        "data_part_definite",
        N_("The matrix $X^T S X$ is positive definite whatever the data."),
        N_("One of your steps fails when two columns of X are equal."),
    ),
    Fallacy(
        "entries_positive",
        N_("All the entries of $H$ are positive, so $H$ is positive definite."),
        N_("The signs of a matrix's entries do not decide whether it is positive definite."),
    ),
    Fallacy(
        "sigmoid_convex",
        N_("The sigmoid is convex, so any loss built on it is convex."),
        N_("Look at the graph of the sigmoid: does it bend the same way everywhere?"),
    ),
)


def hessian(X: Array, w: Array, lam: float) -> Array:
    return ll.hessian(X, w, lam, penalise_intercept=True)


def weighted_by_p(X: Array, w: Array, lam: float) -> Numbers:
    return (X.T * ll.predict_proba(X, w)) @ X / len(X) + lam * np.eye(len(w))


def first_weight_spared(X: Array, w: Array, lam: float) -> Numbers:
    return hessian(X, w, 0) + lam * np.diag(np.arange(len(w)) > 0)


def cases(rng: Rng) -> list[Case]:
    # Rows, columns and the scale of w: the last two have saturated examples and w = 0.
    shapes = [(3, 2, 1), (2, 3, 1), (4, 4, 1), (1, 2, 1), (5, 1, 1), (4, 2, 15), (3, 2, 0)]
    drawn: list[Case] = [
        {
            "X": (rng.uniform(0.3, 2, (n, d)) * rng.choice([-1, 1], (n, d))).round(1),
            "w": (scale * rng.uniform(-1, 1, d)).round(1),
            "lam": round(rng.uniform(0.2, 2), 1) if scale else 0.01,
        }
        for n, d, scale in shapes
    ]
    drawn[2]["X"][:, 0] = 1  # an intercept, which this exercise penalises like any weight
    return drawn


HESSIAN = Function(
    hessian,
    Mistake("ridge_left_out", lambda X, w, lam: hessian(X, w, 0), NO_RIDGE),
    Mistake("ridge_everywhere", lambda X, w, lam: hessian(X, w, 0) + lam, RIDGE_EVERYWHERE),
    Mistake("ridge_halved", lambda X, w, lam: hessian(X, w, lam / 2), RIDGE_FACTOR),
    Mistake("ridge_doubled", lambda X, w, lam: hessian(X, w, 2 * lam), RIDGE_FACTOR),
    Mistake("ridge_averaged", lambda X, w, lam: hessian(X, w, lam / len(X)), RIDGE_AVERAGED),
    Mistake(
        "intercept_spared",
        first_weight_spared,
        N_("In this exercise every weight is penalised, the intercept too."),
    ),
    Mistake("sum_not_mean", lambda X, w, lam: len(X) * hessian(X, w, lam / len(X)), SUM_NOT_MEAN),
    Mistake("s_left_out", lambda X, w, lam: X.T @ X / len(X) + lam * np.eye(len(w)), NO_CURVATURE),
    Mistake("s_is_p", weighted_by_p, NO_CURVATURE),
    cases=cases,
    not_from_a_library=["hessian"],
)


@exercise(
    "04_gradient_descent",
    N_("Ridge makes the loss strictly convex"),
    points=3,
    widget="regularisation",
    own_words=True,
)
def ex18() -> Problem:
    return Problem(
        {
            "hessian": HESSIAN,
            "bound": Formula(
                "lam*r**2",
                Mistake("norm_not_squared", "lam*r", NOT_SQUARED),
                Mistake("half_kept", "lam*r**2/2", RIDGE_FACTOR),
                over={"lam": (0.1, 3), "r": (0.2, 3)},
            ),
            "proof": Proof(*PROOF),
        },
        hints=(
            N_(
                "The Hessian of a sum is the sum of the Hessians. Take the loss and the penalty "
                "apart."
            ),
            N_(
                "The penalty's gradient is $\\lambda w$. The data's part of $v^T H v$ is never "
                "negative, but it can be zero."
            ),
            N_(
                "With `s = p * (1 - p)`, the data's part is `(X.T * s) @ X / len(X)`. For the "
                "bound, work out $v^T (\\lambda I) v$. The proof has five steps."
            ),
        ),
    )
