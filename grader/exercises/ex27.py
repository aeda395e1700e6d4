import numpy as np

import lessonlib as ll
from grader.exercises.declaration import Problem, exercise
from grader.exercises.draws import Given, grid
from grader.judging.answer import Mistake
from grader.judging.kinds.choice import Fallacy, Proof, Truth
from grader.judging.kinds.formula import Formula
from grader.judging.kinds.number import Number
from lessonlib.i18n import N_

AS_LOGIT = N_("The threshold is a probability. Which logit does the sigmoid turn into it?")
ODDS_ONLY = N_("These are the odds at the threshold. One step is left to the logit.")
SEPARABLE = N_(
    "Try to draw a line with both corners of class 1 on one side, and neither of the others."
)
CHANCE = N_("A line can do better than that. It need not pass through the middle of the square.")

PROOF = (
    Truth(
        "boundary",
        N_("By definition, the boundary is the set of points where $\\sigma(w_0 + w^T x) = t$."),
    ),
    Truth(
        "monotone",
        N_(
            "The sigmoid is strictly increasing, so it takes the value $t$ at exactly one logit, "
            "$c$."
        ),
    ),
    Truth(
        "linear",
        N_("So the boundary is the set of points where $w_0 + w^T x = c$."),
        after=("boundary", "monotone"),
    ),
    Truth(
        "plane",
        N_("This equation is linear in $x$ and $w \\ne 0$, so it describes a hyperplane."),
        after=("linear",),
    ),
    Fallacy(
        "sigmoid_linear",
        N_("The sigmoid is a linear function, so the probability is linear in $x$."),
        N_("A rising straight line cannot stay between zero and one, as the sigmoid does."),
    ),
    Fallacy(
        "always_zero",
        N_("Whatever the threshold, the logit is zero on the boundary."),
        N_(
            "A zero logit belongs to one particular threshold. The proof must hold for all of them."
        ),
    ),
    Fallacy(
        "separable",
        N_("The classes are linearly separable, so a hyperplane lies between them."),
        N_("Nothing is assumed about the data. The boundary's shape comes from the model."),
    ),
)


@exercise(
    "02_decision_boundary",
    N_("The boundary is always flat"),
    points=5,
    widget="curved_classes",
    own_words=True,
    n00=Given(1, grid(1, 6)),
    n11=Given(1, grid(1, 6)),
    n01=Given(1, grid(1, 6)),
    n10=Given(1, grid(1, 6)),
)
def ex27(n00: int, n11: int, n01: int, n10: int) -> Problem:
    counts = [n00, n01, n10, n11]
    X = ll.with_intercept(np.repeat([[0, 0], [0, 1], [1, 0], [1, 1]], counts, axis=0))
    y = np.repeat([0, 1, 1, 0], counts)
    # No line gets all four corners right, and each of these gets all but one.
    lines = [[3, -2, -2], [-1, 2, -2], [-1, -2, 2], [-1, 2, 2]]
    best = max(ll.accuracy(y, ll.predict(X, w)) for w in lines)
    return Problem(
        {
            "logit": Formula(
                "log(t/(1 - t))",
                Mistake("threshold_taken_as_logit", "t", AS_LOGIT),
                Mistake("odds_given", "t/(1 - t)", ODDS_ONLY),
                over={"t": (0.05, 0.95)},
            ),
            "xor_accuracy": Number(
                best, Mistake("assumed_separable", 1, SEPARABLE), Mistake("chance", 0.5, CHANCE)
            ),
            "proof": Proof(*PROOF),
        },
        hints=(
            N_("Solve $\\sigma(z) = t$ for $z$. For XOR, draw the square and try some lines."),
            N_(
                "From $1/(1 + e^{{-z}}) = t$, find $e^{{-z}}$ first. A line can cut any one corner "
                "off the square."
            ),
            N_(
                "A line can get any three corners right, but never all four: give up a corner with "
                "the fewest of the {total} examples. The proof has four steps."
            ),
        ),
        working={"total": sum(counts), "fewest": min(counts)},
    )
