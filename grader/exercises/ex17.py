import lessonlib as ll
from grader.exercises.declaration import Problem, exercise
from grader.exercises.diagnoses import BASE_10, MINUS_LEFT_OUT, SUM_NOT_MEAN, slips_of_the_logarithm
from grader.exercises.draws import Given, grid
from grader.judging.answer import Mistake
from grader.judging.kinds.formula import Formula
from grader.judging.kinds.number import Number
from lessonlib.i18n import N_

P_FOR_A_NEGATIVE = N_("For the example of class 0 you took the probability of class 1.")
SUMMED = N_("You added the probabilities. For independent examples they multiply.")


@exercise(
    "03_cross_entropy",
    N_("From likelihood to loss"),
    points=3,
    widget="likelihood",
    own_words=True,
    p1=Given(0.8, grid(0.55, 0.95, 0.05)),
    p2=Given(0.4, grid(0.1, 0.7, 0.1)),
)
def ex17(p1: float, p2: float) -> Problem:
    y, p = [1, 0], [p1, p2]
    return Problem(
        {
            "likelihood": Number(
                ll.likelihood(y, p),
                Mistake("p_for_a_negative", ll.likelihood([1, 1], p), P_FOR_A_NEGATIVE),
                Mistake("summed", ll.bernoulli(y, p).sum(), SUMMED),
            ),
            "loss": Number(
                ll.log_loss(y, p),
                Mistake(
                    "sum_not_mean", ll.example_losses(y, p).sum(), SUM_NOT_MEAN, is_factor=True
                ),
                Mistake("p_for_a_negative", ll.log_loss([1, 1], p), P_FOR_A_NEGATIVE),
                *slips_of_the_logarithm(ll.log_loss(y, p)),
                on_paper=lambda rounded: rounded(ll.example_losses(y, p)).mean(),
            ),
            "link": Formula(
                "-log(L)/n",
                Mistake("sum_not_mean", "-log(L)", SUM_NOT_MEAN),
                Mistake("minus_left_out", "log(L)/n", MINUS_LEFT_OUT),
                Mistake("base_10", "-log10(L)/n", BASE_10, is_factor=True, optional=True),
                over={"L": (0.05, 0.9), "n": range(2, 9)},
            ),
        },
        hints=(
            N_(
                "For each example, write down the probability that the model gave to its true "
                "label."
            ),
            N_(
                "The likelihood is their product. The loss is the mean of their logarithms, "
                "negated."
            ),
            N_(
                "The two probabilities are ${p1}$ and $1 - {p2}$. For the formula, use "
                "$\\ln a + \\ln b = \\ln(ab)$."
            ),
        ),
    )
