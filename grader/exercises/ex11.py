import lessonlib as ll
from grader.exercises.declaration import Problem, exercise
from grader.exercises.draws import Given, grid
from grader.judging.answer import Mistake
from grader.judging.kinds.number import Number
from lessonlib.i18n import N_

SIGMOID_GIVEN = N_("This is the height of the sigmoid at that point, not its slope.")
Z_AS_P = N_("You put the logit itself into the derivative's formula, where its sigmoid belongs.")


@exercise(
    "01_sigmoid",
    N_("The slope of the sigmoid"),
    points=3,
    widget="sigmoid_curve",
    z=Given(0, grid(-3, 3, 0.1)),
)
def ex11(z: float) -> Problem:
    p = ll.sigmoid(z)
    return Problem(
        {
            "slope": Number(
                ll.sigmoid_derivative(z),
                Mistake("sigmoid_given", p, SIGMOID_GIVEN),
                Mistake("z_taken_as_p", z * (1 - z), Z_AS_P),
                on_paper=lambda rounded: rounded(p) * (1 - rounded(p)),
            )
        },
        hints=(
            N_("The sigmoid's derivative can be written through the sigmoid itself."),
            N_("Use $\\sigma'(z) = \\sigma(z)(1 - \\sigma(z))$, and find $\\sigma({z})$ first."),
            N_("Here $\\sigma(z) = {p}$. Multiply it by $1 - {p}$."),
        ),
        working={"p": p},
    )
