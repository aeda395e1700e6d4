"""Any container will do for a result, but a wrong shape would derail the later steps."""

import numpy as np

from grader.judging.kinds.function import Case
from lessonlib.i18n import _
from lessonlib.maths.checks import Numbers


def wrong_shape(result: Numbers, expected: Numbers, _case: Case) -> str:
    shape = np.array(result, dtype=object).shape
    if shape == np.shape(expected):
        return ""
    if np.ndim(expected) == 0:
        return _("The value is right, but it is inside a list or an array. Return the number.")
    message = _("The numbers are right, but their shape is {given}. It should be {expected}.")
    return message.format(given=shape, expected=np.shape(expected))
