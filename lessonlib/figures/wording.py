"""Notes that several scenes write alike."""

import numpy as np

from lessonlib.figures.marks import Array
from lessonlib.i18n import _


def errors_note(wrong: Array) -> str:
    return _("Errors: {count} of {total}").format(count=np.count_nonzero(wrong), total=len(wrong))


def linear_formula(w: Array) -> str:
    w0, w1, w2 = np.round(w, 2)
    return f"{w0:zg} + {w1:zg}·x₁ + {w2:zg}·x₂".replace("+ -", "− ").replace("-", "−")


def vector(name: str, values: Array, decimals: int) -> str:
    numbers = ", ".join(f"{value:z.{decimals}f}" for value in values)
    return f"{name} = ({numbers})"
