import numpy as np

import lessonlib as ll
from grader.exercises.declaration import Problem, exercise
from grader.exercises.draws import Given, grid
from grader.judging.answer import Mistake
from grader.judging.kinds.choice import Claims, Fallacy, Truth
from grader.judging.kinds.function import Case, Function, Rng
from grader.judging.kinds.number import Number
from lessonlib.i18n import N_
from lessonlib.maths.checks import Array, Numbers

MINORITY = N_("This is the share of examples on which the model is wrong.")
RECALL_OF_0 = N_("This is the recall of class 0. The question is about class 1.")
ACCURACY_GIVEN = N_("This is the accuracy. Recall looks only at the examples of class 1.")
SWAPPED = N_("Precision and recall have changed places.")
STRICT = N_("A probability exactly equal to the threshold counts as class 1.")
FIXED = N_("The function does not use its threshold argument.")
NO_POSITIVES = N_("When a denominator is zero, that metric should be returned as zero.")

CLAIMS = (
    Truth("curves", N_("Look at precision, recall and the PR curve, not at accuracy alone.")),
    Truth("threshold", N_("Choose the threshold from the costs of the two kinds of error.")),
    Truth("weights", N_("Give the rare class more weight in the loss.")),
    Fallacy(
        "accuracy_trusted",
        N_("Keep the model: such a high accuracy shows that it has learnt the task."),
        N_("A model that ignores its input reaches that accuracy. What has it learnt?"),
    ),
    Fallacy(
        "threshold_raised",
        N_("Raise the threshold, so as to find more examples of the rare class."),
        N_(
            "Think again about which way the threshold must move for class 1 to be said more often."
        ),
    ),
    Fallacy(
        "rare_class_dropped",
        N_("Remove the rare examples from the data as outliers."),
        N_("The rare examples are the very ones that the model is meant to find."),
    ),
)


def by_plain_division(y: Array, p: Array, threshold: float) -> Numbers:
    counts = ll.confusion(y, p, threshold)
    return np.divide(counts.tp, [counts.tp + counts.fp, counts.tp + counts.fn])


def cases(rng: Rng) -> list[Case]:
    def case(labels: list[int], offsets: list[int]) -> Case:
        """Each probability is that many steps above the threshold."""
        threshold, order = (
            int(rng.choice([*range(25, 42), *range(59, 76)])),
            rng.permutation(len(labels)),
        )
        p = (threshold + np.array(offsets) * rng.integers(4, 8)) / 100
        return {"y": np.array(labels)[order], "p": p[order], "threshold": threshold / 100}

    return [
        case([1, 0, 0, 1, 0], [2, 1, 3, -1, -2]),
        case([1, 1, 0, 1], [0, 2, 1, -1]),  # one on the threshold
        *(case([1, *rng.integers(0, 2, n)], [1, *rng.integers(-3, 4, n)]) for n in (7, 11, 15)),
        case([1, 0, 0], [-1, -2, -3]),  # none called class 1
        case([0, 0, 0], [1, -2, 3]),  # none of class 1
    ]


METRICS = Function(
    ll.precision_recall,
    Mistake("swapped", lambda y, p, t: ll.precision_recall(y, p, t)[::-1], SWAPPED),
    Mistake("strict_threshold", lambda y, p, t: ll.precision_recall(y, p > t), STRICT),
    Mistake("threshold_ignored", lambda y, p, t: ll.precision_recall(y, p), FIXED),
    Mistake("division_by_zero", by_plain_division, NO_POSITIVES),
    Mistake("one_for_zero", lambda *c: np.nan_to_num(by_plain_division(*c), nan=1), NO_POSITIVES),
    cases=cases,
    returns=N_("Return a pair of numbers: the precision, then the recall."),
    not_from_a_library=["precision_recall", "precision", "recall"],
)


@exercise(
    "07_common_mistakes",
    N_("Accuracy on imbalanced classes"),
    points=3,
    widget="threshold_and_costs",
    own_words=True,
    percent=Given(95, grid(80, 99, 0.5)),
)
def ex19(percent: float) -> Problem:
    counts = ll.confusion(np.arange(1000) >= round(10 * percent), np.zeros(1000))
    return Problem(
        {
            "accuracy": Number(
                counts.accuracy, Mistake("minority_share", 1 - counts.accuracy, MINORITY)
            ),
            "recall": Number(
                counts.recall,
                Mistake("wrong_class", counts.tn / (counts.tn + counts.fp), RECALL_OF_0),
                Mistake("accuracy_given", counts.accuracy, ACCURACY_GIVEN),
            ),
            "metrics": METRICS,
            "claims": Claims(*CLAIMS),
        },
        hints=(
            N_("Imagine a thousand examples, and fill in the confusion matrix."),
            N_(
                "Precision is $TP/(TP + FP)$ and recall is $TP/(TP + FN)$. How many examples does "
                "this model call class 1?"
            ),
            N_(
                "Of a thousand examples, {tn} are true negatives and {fn} are false negatives. In "
                "the function, start from `said = p >= threshold` and count `said & (y == 1)`."
            ),
        ),
        working={"tn": counts.tn, "fn": counts.fn},
    )
