import lessonlib as ll
from grader.exercises.declaration import Problem, exercise
from grader.exercises.draws import Given, grid
from grader.judging.answer import Mistake
from grader.judging.kinds.number import Class
from lessonlib.i18n import N_

WRONG_SIDE = N_("This is the other side of the boundary. Compare a probability with the threshold.")
PROBABILITY = N_("This is the probability. Compare it with the threshold to get a class.")


@exercise(
    "01_sigmoid",
    N_("From a logit to a class"),
    points=2,
    widget="sigmoid_curve",
    z=Given(-0.5, grid(-1.5, 1.5, 0.1, without=[0])),
    threshold=Given(0.5, grid(0.3, 0.7, 0.1)),
)
def ex10(z: float, threshold: float) -> Problem:
    p = ll.sigmoid(z)
    label = ll.classify(p, threshold)
    return Problem(
        {
            "class": Class(
                label,
                Mistake("wrong_side", 1 - label, WRONG_SIDE),
                Mistake("probability_given", p, PROBABILITY),
            )
        },
        hints=(
            N_("The threshold is for the probability, not for the logit."),
            N_("The model says class 1 when $\\sigma(z) \\ge {threshold}$, and class 0 otherwise."),
            N_("Here $\\sigma(z) \\approx {p}$. Does that reach the threshold?"),
        ),
        working={"p": p},
        suitable=abs(p - threshold) > 0.02,
    )
