"""Diagnoses that several exercises share."""

from math import log

from grader.judging.answer import Mistake
from lessonlib.i18n import N_

SIGN_OF_Z = N_("This is the other class's probability. Check the sign in the exponent.")
LOGIT_GIVEN = N_("This is the logit. It becomes a probability only after the sigmoid.")
MINUS_LEFT_OUT = N_(
    "The minus sign is missing: a probability's logarithm is negative, a loss is not."
)
BASE_10 = N_("You took the logarithm to base ten. The loss uses the natural logarithm.")
BASE_2 = N_("You took the logarithm to base two. The loss uses the natural logarithm.")
WRONG_CLASS = N_("This is the loss for the other label. Take the probability of the true class.")
SUM_NOT_MEAN = N_("This is the sum over the examples. The loss here is their mean.")
GRADIENT_SIGN = N_("The sign is reversed: the error is the prediction minus the label.")
X_LEFT_OUT = N_("This is the derivative by the logit. The chain rule has one more link, to w.")
SIGMOID_OF_EACH = N_(
    "You put each logit through its own sigmoid. Softmax makes the classes share one total."
)
NOT_NORMALISED = N_("These are the exponentials. They still have to be scaled into probabilities.")
LOGITS_NORMALISED = N_("You divided the logits by their sum. Softmax takes exponentials first.")
ODDS_GIVEN = N_("These are the new odds. Turn them back into a probability.")
RATIO_ON_PROBABILITY = N_("You multiplied the probability. An odds ratio multiplies the odds.")


def slips_of_the_logarithm(loss: float) -> list[Mistake]:
    return [
        Mistake("minus_left_out", -loss, MINUS_LEFT_OUT, optional=True),
        Mistake("base_10", loss / log(10), BASE_10, is_factor=True, optional=True),
    ]
