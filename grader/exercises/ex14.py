import numpy as np

import lessonlib as ll
from grader.exercises.declaration import Problem, exercise
from grader.exercises.diagnoses import NOT_NORMALISED, SIGMOID_OF_EACH
from grader.exercises.draws import Given, grid
from grader.judging.answer import Mistake
from grader.judging.kinds.number import Vector
from lessonlib.i18n import N_


@exercise(
    "05_softmax",
    N_("Softmax of three logits"),
    points=3,
    widget="softmax_bars",
    a=Given(1, grid(-1, 3)),
    b=Given(1, grid(-1, 3)),
    c=Given(1, grid(-1, 3)),
)
def ex14(a: float, b: float, c: float) -> Problem:
    z = np.array([a, b, c])
    return Problem(
        {
            "probs": Vector(
                ll.softmax(z),
                Mistake("sigmoid_of_each", ll.sigmoid(z), SIGMOID_OF_EACH),
                Mistake("not_normalised", np.exp(z), NOT_NORMALISED),
                on_paper=lambda rounded: rounded(np.exp(z)) / rounded(np.exp(z)).sum(),
            )
        },
        hints=(
            N_("The probabilities add up to one, and equal logits get equal shares."),
            N_("Raise $e$ to each logit, and divide each result by the sum of the three."),
            N_("The sum is ${total}$, so the first probability is $e^{{{a}}}/{total}$."),
        ),
        working={"total": np.exp(z).sum()},
    )
