from grader.exercises.declaration import Problem, exercise
from grader.exercises.diagnoses import GRADIENT_SIGN, X_LEFT_OUT
from grader.judging.answer import Mistake
from grader.judging.kinds.formula import Domain, Formula
from lessonlib.i18n import N_

INNER_SIGN = N_("Check the second term: the derivative of 1 - p brings a minus of its own.")
OUTER_SIGN = N_("The minus in front of the whole loss has been lost.")
FACTOR_LEFT_OUT = N_("The sigmoid's derivative has two factors, and one is missing.")
WRONG_VARIABLE = N_("You differentiated by the feature. The variable here is the weight.")
MSE_GRADIENT = N_("This is the gradient of the squared error, not of cross-entropy.")

OVER: dict[str, Domain] = {
    "p": (0.1, 0.9),
    "y": range(2),
    "x": (0.5, 3),
    "z": "log(p/(1 - p))",
    "w": "z/x",
}


@exercise("04_gradient_descent", N_("The gradient by the chain rule"), points=5, widget="descent")
def ex21() -> Problem:
    return Problem(
        {
            "dL_dp": Formula(
                "-y/p + (1 - y)/(1 - p)",
                Mistake("inner_sign", "-y/p - (1 - y)/(1 - p)", INNER_SIGN),
                Mistake("minus_left_out", "y/p - (1 - y)/(1 - p)", OUTER_SIGN),
                over=OVER,
            ),
            "dp_dz": Formula(
                "p*(1 - p)", Mistake("factor_left_out", "1 - p", FACTOR_LEFT_OUT), over=OVER
            ),
            "dz_dw": Formula("x", Mistake("wrong_variable", "w", WRONG_VARIABLE), over=OVER),
            "dL_dw": Formula(
                "(p - y)*x",
                Mistake("sign", "(y - p)*x", GRADIENT_SIGN),
                Mistake("x_left_out", "p - y", X_LEFT_OUT),
                Mistake("mse_gradient", "2*(p - y)*p*(1 - p)*x", MSE_GRADIENT),
                over=OVER,
            ),
        },
        hints=(
            N_(
                "Take one link at a time, and treat all else as constant. The last answer is the "
                "product of the first three."
            ),
            N_("The derivative of $\\ln p$ is $1/p$, and that of $\\ln(1 - p)$ is $-1/(1 - p)$."),
            N_(
                "Bring the first derivative to the denominator $p(1 - p)$: it cancels against the "
                "second."
            ),
        ),
    )
