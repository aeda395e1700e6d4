from math import log

import lessonlib as ll
from grader.exercises.declaration import Problem, exercise
from grader.exercises.diagnoses import LOGIT_GIVEN, SIGN_OF_Z
from grader.exercises.draws import Given, grid
from grader.judging.answer import Mistake
from grader.judging.kinds.number import Number
from lessonlib.i18n import N_

ZERO_POWER = N_("You took e to the power zero to be zero. What is any number to that power?")


@exercise(
    "01_sigmoid",
    N_("The sigmoid without a calculator"),
    points=2,
    widget="sigmoid_curve",
    k=Given(1, grid(2, 24)),
    sign=Given(1, [1, -1]),
)
def ex01(k: int, sign: int) -> Problem:
    z = sign * log(k)
    return Problem(
        {
            "p": Number(
                ll.sigmoid(z),
                Mistake("e_to_the_zero_taken_as_zero", 1 / (1 + 0) if z == 0 else None, ZERO_POWER),
                Mistake("logit_given", z, LOGIT_GIVEN),
                Mistake("sign_of_z", ll.sigmoid(-z) if z else None, SIGN_OF_Z),
            )
        },
        hints=(
            N_("Start from the definition: $\\sigma(z) = 1/(1 + e^{{-z}})$."),
            N_("Find $e^{{-z}}$ first. Recall that $e^0 = 1$ and $e^{{\\ln a}} = a$."),
            N_("Here $e^{{-z}} = {power}$. Add one, then divide one by the sum."),
        ),
        working={"power": k**-sign},
    )
