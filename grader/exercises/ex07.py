import lessonlib as ll
from grader.exercises.declaration import Problem, exercise
from grader.exercises.draws import Given, grid
from grader.judging.answer import Mistake
from grader.judging.kinds.number import Number
from lessonlib.i18n import N_

INVERTED = N_("These are the odds against the event. The fraction is upside down.")
LOG_ODDS = N_("This is the logarithm of the odds, the logit. No logarithm is needed here.")


@exercise(
    "06_odds_ratio",
    N_("From a probability to odds"),
    points=2,
    widget="odds_ratio",
    p=Given(0.8, grid(0.1, 0.96, 0.02)),
)
def ex07(p: float) -> Problem:
    return Problem(
        {
            "odds": Number(
                ll.odds(p),
                Mistake("inverted", ll.odds(1 - p), INVERTED),
                Mistake("log_odds", ll.logit(p), LOG_ODDS),
            )
        },
        hints=(
            N_("Odds say how many times likelier the event is to happen than not to."),
            N_("The odds are $p/(1 - p)$."),
            N_("Divide ${p}$ by $1 - {p}$."),
        ),
    )
