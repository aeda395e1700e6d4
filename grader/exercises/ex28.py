from math import log10

import lessonlib as ll
from grader.exercises.declaration import Problem, exercise
from grader.exercises.diagnoses import BASE_10, MINUS_LEFT_OUT, WRONG_CLASS, slips_of_the_logarithm
from grader.exercises.draws import Given, grid
from grader.judging.answer import Mistake
from grader.judging.kinds.number import Number
from lessonlib.i18n import N_

OTHER_WEIGHT = N_("You used the weight of class 0. An example takes the weight of its true class.")
DIVIDED = N_("You divided by the weight. A larger weight should make an error cost more.")


@exercise(
    "07_common_mistakes",
    N_("A loss with class weights"),
    points=5,
    widget="threshold_and_costs",
    p=Given(0.3, grid(0.1, 0.45, 0.05)),
    c1=Given(5, grid(2, 10)),
)
def ex28(p: float, c1: float) -> Problem:
    plain = ll.log_loss(1, p)
    return Problem(
        {
            "plain": Number(
                plain,
                Mistake("wrong_class", ll.log_loss(0, p), WRONG_CLASS),
                Mistake("base_10", -log10(p), BASE_10, is_factor=True),
                Mistake("minus_left_out", -plain, MINUS_LEFT_OUT, optional=True),
            ),
            "weighted": Number(
                ll.log_loss(1, p, class_weight=(1, c1)),
                Mistake(
                    "other_class_weight", ll.log_loss(1, p, class_weight=(c1, 1)), OTHER_WEIGHT
                ),
                Mistake("divided_by_weight", plain / c1, DIVIDED),
                Mistake("wrong_class", c1 * ll.log_loss(0, p), WRONG_CLASS, optional=True),
                *slips_of_the_logarithm(c1 * plain),
                on_paper=lambda rounded: c1 * rounded(plain),
            ),
        },
        hints=(
            N_("A class weight multiplies the loss of every example of that class."),
            N_(
                "The weighted loss is $-[c_1 y \\ln p + c_0 (1 - y) \\ln(1 - p)]$. Put in the "
                "label."
            ),
            N_("Work out $-\\ln {p}$, then multiply it by ${c1}$."),
        ),
    )
