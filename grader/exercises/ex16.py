import lessonlib as ll
from grader.exercises.declaration import Problem, exercise
from grader.exercises.draws import Given, grid
from grader.judging.answer import Mistake
from grader.judging.kinds.formula import Formula
from lessonlib.i18n import N_

INTERCEPT_SIGN = N_("The intercept changes its sign when it moves to the other side.")
SLOPE_SIGN = N_("The first feature's term changes its sign when it moves to the other side.")
SOLVED_FOR_X1 = N_("You solved for the first feature. Leave the second one alone on the left.")
HALF = N_("You set the logit to one half. On the boundary that is the probability, not the logit.")


@exercise(
    "02_decision_boundary",
    N_("The equation of the boundary"),
    points=3,
    widget="decision_boundary",
    w0=Given(-6, grid(-12, -2)),
    w1=Given(2, grid(1, 6)),
    w2=Given(3, grid(2, 5)),
)
def ex16(w0: float, w1: float, w2: float) -> Problem:
    def line(w: list[float], threshold: float = 0.5) -> str:
        at_0, at_1 = ll.boundary_x2(w, [0, 1], threshold)
        return f"{at_0} + {at_1 - at_0}*x1"

    return Problem(
        {
            "x2": Formula(
                line([w0, w1, w2]),
                Mistake("intercept_sign", line([-w0, w1, w2]), INTERCEPT_SIGN),
                Mistake("solved_for_x1", line([w0, w2, w1]), SOLVED_FOR_X1),
                Mistake("logit_set_to_half", line([w0, w1, w2], ll.sigmoid(0.5)), HALF),
                Mistake("slope_sign", line([w0, -w1, w2]), SLOPE_SIGN, optional=True),
                over={"x1": (-4, 4)},
            )
        },
        hints=(
            N_("On the boundary the probability is one half. What is the logit there?"),
            N_("Write $w_0 + w_1 x_1 + w_2 x_2 = 0$ with your weights."),
            N_(
                "In ${w0} + {w1} x_1 + {w2} x_2 = 0$, move two terms to the right and divide by "
                "${w2}$."
            ),
        ),
    )
