from math import exp

import lessonlib as ll
from grader.exercises.declaration import Problem, exercise
from grader.exercises.diagnoses import LOGIT_GIVEN, SIGN_OF_Z
from grader.exercises.draws import Given, grid
from grader.judging.answer import Mistake
from grader.judging.kinds.number import Number
from lessonlib.i18n import N_

NO_INTERCEPT = N_("The intercept is missing from the logit.")
INTERCEPT_SIGN = N_("The intercept has lost its sign. Add it just as it is given.")


@exercise(
    "01_sigmoid",
    N_("A prediction from start to finish"),
    points=2,
    widget="sigmoid_curve",
    w0=Given(-3, grid(-6, -1)),
    w1=Given(1, [0.2, 0.4, 0.5, 0.8, 1, 1.5, 2]),
    x=Given(5, grid(2, 9)),
)
def ex03(w0: float, w1: float, x: float) -> Problem:
    z = ll.logits([[1, x]], [w0, w1])[0]
    return Problem(
        {
            "z": Number(
                z,
                Mistake("intercept_left_out", w1 * x, NO_INTERCEPT),
                Mistake("intercept_sign", w1 * x - w0, INTERCEPT_SIGN),
            ),
            "p": Number(
                ll.sigmoid(z),
                Mistake("logit_given", z, LOGIT_GIVEN),
                Mistake("intercept_left_out", ll.sigmoid(w1 * x), NO_INTERCEPT),
                Mistake("sign_of_z", ll.sigmoid(-z), SIGN_OF_Z),
                Mistake("intercept_sign", ll.sigmoid(w1 * x - w0), INTERCEPT_SIGN, optional=True),
                on_paper=lambda rounded: 1 / (1 + rounded(exp(-z))),
            ),
        },
        hints=(
            N_("There are two steps: a straight line gives the logit, and the sigmoid bends it."),
            N_("The logit is $z = w_0 + w_1 x$, and the probability is $\\sigma(z)$."),
            N_("Work out $z = {w0} + {w1} \\cdot {x}$ and put it into $1/(1 + e^{{-z}})$."),
        ),
        working={"power": exp(-z)},
        suitable=abs(z) < 3.05,
    )
