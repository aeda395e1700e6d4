import lessonlib as ll
from grader.exercises.declaration import Problem, exercise
from grader.exercises.draws import Given, grid
from grader.judging.answer import Mistake
from grader.judging.kinds.number import Number
from lessonlib.i18n import N_

NO_TWO = N_("The factor that comes from differentiating the square is missing.")
ERROR_INCLUDED = N_("This is the whole gradient. Leave out the error, which both losses share.")
INVERTED = N_("The ratio is upside down: it is cross-entropy's factor that is the larger.")


@exercise(
    "03_cross_entropy",
    N_("How squared error loses its gradient"),
    points=3,
    widget="mse_against_cross_entropy",
    p=Given(0.95, [*grid(0.7, 0.89, 0.01), *grid(0.9, 0.98, 0.005)]),
)
def ex13(p: float) -> Problem:
    z = ll.logit(p)
    factor = ll.mse_by_logit(0, z) / ll.log_loss_by_logit(0, z)
    return Problem(
        {
            "mse_factor": Number(
                factor,
                Mistake("two_left_out", factor / 2, NO_TWO, is_factor=True),
                Mistake("error_included", ll.mse_by_logit(0, z), ERROR_INCLUDED),
            ),
            "ratio": Number(
                1 / factor,
                Mistake("inverted", factor, INVERTED),
                Mistake("two_left_out", 2 / factor, NO_TWO),
                on_paper=lambda rounded: 1 / rounded(factor),
            ),
        },
        hints=(
            N_("Both gradients hold the error $p - y$. Only what multiplies it is asked for."),
            N_("By the chain rule, $(p - y)^2$ has the derivative $2(p - y) \\cdot p(1 - p)$."),
            N_("Work out $2 \\cdot {p} \\cdot (1 - {p})$, then divide one by it."),
        ),
    )
