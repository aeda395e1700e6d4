from math import log, log2, log10

import lessonlib as ll
from grader.exercises.declaration import Problem, exercise
from grader.exercises.diagnoses import BASE_2, BASE_10, MINUS_LEFT_OUT, WRONG_CLASS
from grader.exercises.draws import Given, grid
from grader.judging.answer import Mistake
from grader.judging.kinds.number import Number
from lessonlib.i18n import N_

SQUARED_ERROR = N_("This is the squared error. The log loss takes a logarithm.")


@exercise(
    "03_cross_entropy",
    N_("The loss on a positive example"),
    points=2,
    widget="likelihood",
    p=Given(0.7, grid(0.11, 0.95, 0.01)),
)
def ex04(p: float) -> Problem:
    return Problem(
        {
            "loss": Number(
                ll.log_loss(1, p),
                Mistake("minus_left_out", log(p), MINUS_LEFT_OUT),
                Mistake("base_10", -log10(p), BASE_10, is_factor=True),
                Mistake("base_2", -log2(p), BASE_2, is_factor=True),
                Mistake("wrong_class", ll.log_loss(0, p), WRONG_CLASS),
                Mistake("squared_error", ll.mse(1, p), SQUARED_ERROR),
            )
        },
        hints=(
            N_("One example's loss is $-[y \\ln p + (1 - y) \\ln(1 - p)]$."),
            N_("Put in the label: one of the two terms vanishes."),
            N_("What is left is $-\\ln {p}$. In NumPy the natural logarithm is `np.log`."),
        ),
    )
