from math import log, log2, log10

import lessonlib as ll
from grader.exercises.declaration import Problem, exercise
from grader.exercises.diagnoses import BASE_2, BASE_10, MINUS_LEFT_OUT, WRONG_CLASS
from grader.exercises.draws import Given, grid
from grader.judging.answer import Mistake
from grader.judging.kinds.number import Number
from lessonlib.i18n import N_


@exercise(
    "03_cross_entropy",
    N_("The loss on a negative example"),
    points=2,
    widget="likelihood",
    p=Given(0.2, grid(0.05, 0.89, 0.01)),
)
def ex05(p: float) -> Problem:
    return Problem(
        {
            "loss": Number(
                ll.log_loss(0, p),
                Mistake("minus_left_out", log(1 - p), MINUS_LEFT_OUT),
                Mistake("base_10", -log10(1 - p), BASE_10, is_factor=True),
                Mistake("base_2", -log2(1 - p), BASE_2, is_factor=True),
                Mistake("wrong_class", ll.log_loss(1, p), WRONG_CLASS),
            )
        },
        hints=(
            N_("The loss looks at the probability that the model gave to the true class."),
            N_("$p$ is always the probability of class 1, so class 0 gets $1 - p$."),
            N_("Work out $-\\ln(1 - {p})$."),
        ),
    )
