from math import log, log2, log10

import lessonlib as ll
from grader.exercises.declaration import Problem, exercise
from grader.exercises.diagnoses import BASE_2, BASE_10, MINUS_LEFT_OUT, WRONG_CLASS
from grader.exercises.draws import Given, grid
from grader.judging.answer import Mistake
from grader.judging.kinds.number import Number
from lessonlib.i18n import N_


def loss(y: int, p: float) -> Number:
    chance = ll.bernoulli(y, p)
    return Number(
        ll.log_loss(y, p),
        Mistake("base_10", -log10(chance), BASE_10, is_factor=True),
        Mistake("base_2", -log2(chance), BASE_2, is_factor=True),
        Mistake("minus_left_out", log(chance), MINUS_LEFT_OUT),
        Mistake("wrong_class", ll.log_loss(1 - y, p) if p != 0.5 else None, WRONG_CLASS),
    )


@exercise(
    "03_cross_entropy",
    N_("One prediction, two labels"),
    points=2,
    widget="likelihood",
    p=Given(0.5, grid(0.3, 0.7, 0.01)),
)
def ex06(p: float) -> Problem:
    return Problem(
        {"loss_y0": loss(0, p), "loss_y1": loss(1, p)},
        hints=(
            N_("The loss looks at the probability that the model gave to the true class."),
            N_("The loss is $-\\ln(1 - p)$ for the label 0, and $-\\ln p$ for the label 1."),
            N_("Work out $-\\ln(1 - {p})$ and $-\\ln {p}$."),
        ),
    )
