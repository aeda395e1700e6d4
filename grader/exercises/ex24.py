import lessonlib as ll
from grader.exercises.declaration import Problem, exercise
from grader.exercises.diagnoses import ODDS_GIVEN, RATIO_ON_PROBABILITY
from grader.exercises.draws import Given, grid
from grader.judging.answer import Mistake
from grader.judging.kinds.choice import Claims, Fallacy, Truth
from grader.judging.kinds.formula import Formula
from grader.judging.kinds.number import Number
from lessonlib.i18n import N_

CLAIMS = (
    Truth(
        "base_rate",
        N_(
            "The same odds ratio changes the probability by different amounts, depending on where "
            "it starts."
        ),
    ),
    Truth("rare", N_("For a rare event, the probability is multiplied by nearly the odds ratio.")),
    Truth("logit", N_("The logit changes by the same amount in both groups.")),
    Fallacy(
        "risk_ratio",
        N_("The odds ratio says how many times the probability grows, whatever it was."),
        N_("Divide each new probability by the old one. Do you get the same ratio?"),
    ),
    Fallacy(
        "constant_shift",
        N_("A weight says how many percentage points its feature adds to the probability."),
        N_("Subtract each old probability from the new one. Do you get the same difference?"),
    ),
    Fallacy(
        "above_one",
        N_("A large enough odds ratio takes the probability above one."),
        N_("Odds have no upper limit, but turn very large odds into a probability and see."),
    ),
)


def new_probability(p: float, ratio: float) -> Number:
    return Number(
        ll.apply_odds_ratio(p, ratio),
        Mistake("probability_doubled", ratio * p, RATIO_ON_PROBABILITY),
        Mistake("odds_given", ratio * ll.odds(p), ODDS_GIVEN),
        on_paper=lambda rounded: ll.probability_from_odds(rounded(ratio * ll.odds(p))),
    )


@exercise(
    "06_odds_ratio",
    N_("One odds ratio, two base rates"),
    points=5,
    widget="odds_ratio",
    own_words=True,
    ratio=Given(2, [1.5, 2, 2.5, 3, 4]),
    rare=Given(0.01, grid(0.01, 0.05, 0.01)),
    even=Given(0.5, grid(0.4, 0.6, 0.05)),
)
def ex24(ratio: float, rare: float, even: float) -> Problem:
    return Problem(
        {
            "p_rare": new_probability(rare, ratio),
            "p_even": new_probability(even, ratio),
            "new_p": Formula(
                "r*p/(1 - p + r*p)",
                Mistake("probability_multiplied", "r*p", RATIO_ON_PROBABILITY),
                Mistake("odds_given", "r*p/(1 - p)", ODDS_GIVEN),
                over={"p": (0.05, 0.9), "r": (0.3, 4)},
            ),
            "claims": Claims(*CLAIMS),
        },
        hints=(
            N_("An odds ratio acts on the odds: go from the probability to the odds, and back."),
            N_(
                "The new odds are $o = r \\cdot p/(1 - p)$, and the new probability is $o/(1 + o)$."
            ),
            N_(
                "The new odds are ${rare_odds}$ and ${even_odds}$. For the formula, take the same "
                "steps with letters."
            ),
        ),
        working={"rare_odds": ratio * ll.odds(rare), "even_odds": ratio * ll.odds(even)},
    )
