from math import exp

import lessonlib as ll
from grader.exercises.declaration import Problem, exercise
from grader.exercises.diagnoses import LOGIT_GIVEN, SIGN_OF_Z
from grader.exercises.draws import Given, grid
from grader.judging.answer import Mistake
from grader.judging.kinds.number import Number
from lessonlib.i18n import N_

DENOMINATOR = N_("This is the denominator of the sigmoid. One step is left.")


@exercise(
    "01_sigmoid",
    N_("From a logit to a probability"),
    points=2,
    widget="sigmoid_curve",
    z=Given(2, grid(-3, 3, 0.1, without=[0])),
)
def ex02(z: float) -> Problem:
    return Problem(
        {
            "p": Number(
                ll.sigmoid(z),
                Mistake("sign_of_z", ll.sigmoid(-z), SIGN_OF_Z),
                Mistake("logit_given", z, LOGIT_GIVEN),
                Mistake("denominator_only", 1 + exp(-z), DENOMINATOR),
                on_paper=lambda rounded: 1 / (1 + rounded(exp(-z))),
            )
        },
        hints=(
            N_("Look at the sign of the logit: should the result be above or below one half?"),
            N_("In $1/(1 + e^{{-z}})$ the exponent is the logit with its sign reversed."),
            N_("Here $e^{{-z}} = {power}$. Add one, then divide one by the sum."),
        ),
        working={"power": exp(-z)},
    )
