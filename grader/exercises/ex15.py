from grader.exercises.declaration import Problem, exercise
from grader.judging.answer import Mistake
from grader.judging.kinds.formula import Formula
from lessonlib.i18n import N_

ZERO_POWER = N_("Class 0 has dropped out of the sum, but e to the power zero is not zero.")
OTHER_CLASS = N_("This is the probability of class 0.")
SIGN = N_("This is what you would multiply by. The question is what to divide by.")
NOT_DIVIDED = N_("This is the denominator before the division. Divide each of its terms.")


@exercise("05_softmax", N_("The sigmoid is a softmax"), points=3, widget="softmax_bars")
def ex15() -> Problem:
    over = {"z1": (-3, 3)}
    return Problem(
        {
            "p1": Formula(
                "exp(z1)/(1 + exp(z1))",
                Mistake("e_to_the_zero_taken_as_zero", "exp(z1)/(0 + exp(z1))", ZERO_POWER),
                Mistake("other_class", "1/(1 + exp(z1))", OTHER_CLASS),
                over=over,
            ),
            "divisor": Formula("exp(z1)", Mistake("sign", "exp(-z1)", SIGN), over=over),
            "denominator": Formula(
                "1 + exp(-z1)", Mistake("not_divided", "1 + exp(z1)", NOT_DIVIDED), over=over
            ),
        },
        hints=(
            N_("Softmax puts the class's own exponential over the sum of all the exponentials."),
            N_("The sum has two terms, $e^0$ and $e^{{z_1}}$. The sigmoid has 1 on top."),
            N_("Divide top and bottom by the numerator, and use $1/e^a = e^{{-a}}$."),
        ),
    )
