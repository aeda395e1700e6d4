import lessonlib as ll
from grader.exercises.declaration import Problem, exercise
from grader.exercises.draws import Given, grid
from grader.judging.answer import Mistake
from grader.judging.kinds.number import Number
from lessonlib.i18n import N_

COMPLEMENT = N_("This is the probability that the event does not happen.")
RECIPROCAL = N_("You turned the odds over, which gives the odds against, not a probability.")
AS_LOGIT = N_("The sigmoid takes the logarithm of the odds, and you gave it the odds themselves.")


@exercise(
    "06_odds_ratio",
    N_("From odds to a probability"),
    points=2,
    widget="odds_ratio",
    odds=Given(3, [0.2, 0.25, 0.4, 0.6, 0.75, 0.8, *grid(1.5, 9.5, 0.5), *grid(10, 19)]),
)
def ex08(odds: float) -> Problem:
    p = ll.probability_from_odds(odds)
    return Problem(
        {
            "p": Number(
                p,
                Mistake("complement", 1 - p, COMPLEMENT),
                Mistake("reciprocal", 1 / odds, RECIPROCAL),
                Mistake("odds_taken_as_logit", ll.sigmoid(odds), AS_LOGIT),
            )
        },
        hints=(
            N_("Odds of ${odds}$ mean ${odds}$ chances for the event to every one against it."),
            N_("Solve $p/(1 - p) = {odds}$ for $p$."),
            N_("Divide the chances for the event, ${odds}$, by all the chances, ${odds} + 1$."),
        ),
    )
