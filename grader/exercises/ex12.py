import lessonlib as ll
from grader.exercises.declaration import Problem, exercise
from grader.exercises.diagnoses import GRADIENT_SIGN, X_LEFT_OUT
from grader.exercises.draws import Given, grid
from grader.judging.answer import Mistake
from grader.judging.kinds.number import Number
from lessonlib.i18n import N_


@exercise(
    "04_gradient_descent",
    N_("The gradient on one example"),
    points=3,
    widget="descent",
    p=Given(0.7, grid(0.1, 0.9, 0.05)),
    y=Given(1, [0, 1]),
    x=Given(2, grid(2, 6)),
)
def ex12(p: float, y: int, x: float) -> Problem:
    error = ll.log_loss_by_logit(y, ll.logit(p))
    return Problem(
        {
            "gradient": Number(
                error * x,
                Mistake("sign", -error * x, GRADIENT_SIGN),
                Mistake("x_left_out", error, X_LEFT_OUT),
            )
        },
        hints=(
            N_(
                "Should the weight grow or shrink to help this example? The gradient points the "
                "other way."
            ),
            N_("The gradient is the error times the feature: $(p - y)x$."),
            N_("Work out $({p} - {y}) \\cdot {x}$, and keep the sign."),
        ),
    )
