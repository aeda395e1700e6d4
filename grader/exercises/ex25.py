import numpy as np

import lessonlib as ll
from grader.exercises.declaration import Problem, exercise
from grader.exercises.diagnoses import LOGITS_NORMALISED, NOT_NORMALISED, SIGMOID_OF_EACH
from grader.exercises.draws import Given, grid
from grader.judging.answer import Mistake
from grader.judging.kinds.function import Case, Function, Rng
from grader.judging.kinds.number import Vector
from lessonlib.i18n import N_
from lessonlib.maths.checks import Array, Numbers

OVERFLOW = N_(
    "The exponentials overflow or vanish when the logits are far from zero. Shift them first."
)
WRONG_SHIFT = N_(
    "After your shift an exponential can still overflow. Which shift leaves no logit positive?"
)
NOT_ADDED_BACK = N_("The shift cancels in softmax, but here it does not: it has to be restored.")
ONLY_MAX = N_("This is only the largest logit. The others add to the sum too.")


def cases(rng: Rng) -> list[Case]:
    def near(*centres: float) -> Case:
        return {"z": rng.permutation((centres + rng.uniform(-0.4, 0.4, len(centres))).round(1))}

    spread = near(-2000, 0, 1000)["z"]
    return [
        near(0, 1, 2),
        near(3),
        near(-3, -1, 0, 0, 2, 4),
        near(999, 1000),
        near(-1000, -999, -998),
        # The largest logit takes each place, so that no shift by a fixed entry passes by luck.
        *({"z": np.roll(spread, places)} for places in range(len(spread))),
    ]


def plain_softmax(z: Array) -> Numbers:
    return np.exp(z) / np.exp(z).sum()


def plain_logsumexp(z: Array, shift: float = 0) -> Numbers:
    return shift + np.log(np.exp(z - shift).sum())


SOFTMAX = Function(
    ll.softmax,
    Mistake("overflow", plain_softmax, OVERFLOW),
    Mistake("wrong_shift", lambda z: plain_softmax(z - z.mean()), WRONG_SHIFT),
    Mistake("shifted_by_first", lambda z: plain_softmax(z - z[0]), WRONG_SHIFT),
    Mistake("not_normalised", lambda z: np.exp(z - z.max()), NOT_NORMALISED),
    Mistake("logits_normalised", lambda z: z / z.sum(), LOGITS_NORMALISED),
    Mistake("sigmoid_of_each", ll.sigmoid, SIGMOID_OF_EACH),
    cases=cases,
    not_from_a_library=["softmax"],
)
LOGSUMEXP = Function(
    ll.logsumexp,
    Mistake("overflow", plain_logsumexp, OVERFLOW),
    Mistake("wrong_shift", lambda z: plain_logsumexp(z, z.mean()), WRONG_SHIFT),
    Mistake("shifted_by_first", lambda z: plain_logsumexp(z, z[0]), WRONG_SHIFT),
    Mistake("shift_not_restored", lambda z: ll.logsumexp(z) - z.max(), NOT_ADDED_BACK),
    Mistake("only_the_maximum", np.max, ONLY_MAX),
    cases=cases,
    not_from_a_library=["logsumexp"],
)


@exercise(
    "05_softmax",
    N_("Softmax without overflow"),
    points=5,
    widget="softmax_bars",
    top=Given(1000, grid(800, 2000, 100)),
    gap2=Given(1, grid(0.5, 2, 0.5)),
    gap3=Given(2, grid(1, 4, 0.5)),
)
def ex25(top: float, gap2: float, gap3: float) -> Problem:
    z = top - np.array([0, gap2, gap3])
    return Problem(
        {
            "probs": Vector(
                ll.softmax(z),
                Mistake("logits_normalised", z / z.sum(), LOGITS_NORMALISED),
                on_paper=lambda rounded: rounded(np.exp(z - top)) / rounded(np.exp(z - top)).sum(),
            ),
            "softmax": SOFTMAX,
            "logsumexp": LOGSUMEXP,
        },
        hints=(
            N_("Softmax does not change when the same number is subtracted from every logit."),
            N_("Subtract the largest logit $m$. Then no exponential is above one."),
            N_(
                "The shifted logits are $0$, $-{gap2}$ and $-{gap3}$. For the second function, "
                "take $e^m$ out of the sum before the logarithm."
            ),
        ),
        working={"total": np.exp(z - top).sum()},
        suitable=gap2 < gap3,
    )
