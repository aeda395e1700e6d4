import lessonlib as ll
from grader.exercises.declaration import Problem, exercise
from grader.exercises.draws import Given, grid
from grader.judging.answer import Mistake
from grader.judging.kinds.number import Number
from lessonlib.i18n import N_

ONE_YEAR = N_("This is the factor for a single year.")
NO_EXP = N_("This is the change in the logit. The odds are the exponential of the logit.")
ADDED = N_("You added up the yearly increases. Each year multiplies the odds, so they compound.")
TIMES_YEARS = N_(
    "You multiplied the yearly factor by the years. It is applied once a year: a power."
)


@exercise(
    "06_odds_ratio",
    N_("An odds ratio over several years"),
    points=2,
    widget="odds_ratio",
    w=Given(0.03, grid(0.02, 0.09, 0.01)),
    years=Given(10, [5, 8, 10, 12, 15, 20, 25, 30]),
)
def ex09(w: float, years: int) -> Problem:
    yearly = ll.odds_ratio(w)
    return Problem(
        {
            "factor": Number(
                ll.odds_ratio(w, years),
                Mistake("one_year", yearly, ONE_YEAR),
                Mistake("exp_left_out", w * years, NO_EXP),
                Mistake("added_not_multiplied", 1 + years * (yearly - 1), ADDED),
                Mistake("ten_times_ratio", years * yearly, TIMES_YEARS),
                on_paper=lambda rounded: rounded(yearly) ** years,
            )
        },
        hints=(
            N_("The odds are $e^z$. By how much does the logit $z$ grow over these years?"),
            N_("Adding $d$ to the logit multiplies the odds by $e^d$."),
            N_("The logit grows by ${w} \\cdot {years}$. Raise $e$ to that power."),
        ),
        working={"growth": w * years},
    )
