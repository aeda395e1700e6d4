import numpy as np

import lessonlib as ll
from grader.exercises.declaration import Problem, exercise
from grader.exercises.diagnoses import NOT_NORMALISED, SIGMOID_OF_EACH
from grader.judging.answer import Mistake
from grader.judging.kinds.formula import Formula
from grader.judging.kinds.function import Case, Function, Rng
from lessonlib.i18n import N_
from lessonlib.maths.checks import Array, Numbers

NO_REFERENCE = N_(
    "The first class has dropped out of the sum. Its logit is zero, but its term is not."
)
FIRST_MISSING = N_("The result lacks the first class: it needs one more entry than z_rest has.")
FIRST_LAST = N_("The class with the zero logit should come first, not last.")


def probs(z_rest: Array) -> Numbers:
    return ll.softmax([0, *z_rest])


def cases(rng: Rng) -> list[Case]:
    sizes = [(2, 2), (1, 2), (3, 2), (9, 3), (3, 50)]
    return [
        {"z_rest": (scale * rng.uniform(0.1, 1, k) * rng.choice([-1, 1], k)).round(1)}
        for k, scale in sizes
    ]


PROBS = Function(
    probs,
    Mistake("reference_class_left_out", lambda z: np.exp([0, *z]) / np.exp(z).sum(), NO_REFERENCE),
    Mistake("softmax_of_the_rest", ll.softmax, FIRST_MISSING),
    Mistake("first_class_missing", lambda z: probs(z)[1:], FIRST_MISSING),
    Mistake("first_class_last", lambda z: np.roll(probs(z), -1), FIRST_LAST),
    Mistake("sigmoid_of_each", lambda z: ll.sigmoid([0, *z]), SIGMOID_OF_EACH),
    Mistake("not_normalised", lambda z: np.exp([0, *z]), NOT_NORMALISED),
    cases=cases,
)


@exercise("05_softmax", N_("Softmax with a reference class"), points=5, widget="softmax_regions")
def ex23() -> Problem:
    over = {"zk": (-2, 0.5), "S": (2, 6)}
    return Problem(
        {
            "p1": Formula(
                "1/(1 + S)", Mistake("reference_class_left_out", "1/S", NO_REFERENCE), over=over
            ),
            "pk": Formula(
                "exp(zk)/(1 + S)",
                Mistake("reference_class_left_out", "exp(zk)/S", NO_REFERENCE),
                Mistake("sigmoid_of_each", "1/(1 + exp(-zk))", SIGMOID_OF_EACH),
                over=over,
            ),
            "probs": PROBS,
        },
        hints=(
            N_(
                "Write the usual softmax, and split its denominator into the first term and the "
                "rest."
            ),
            N_(
                "The first term is $e^0$ and the rest is $S$. All the classes share this "
                "denominator."
            ),
            N_(
                "In code, put the zero in front with `np.concatenate([[0], z_rest])`, take the "
                "exponentials and divide by their sum."
            ),
        ),
    )
