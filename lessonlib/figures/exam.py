"""A panel with the study-hours data, on which scenes draw their fitted sigmoids."""

import numpy as np
from matplotlib.axes import Axes

import lessonlib as ll
from lessonlib.figures.marks import Array, Examples
from lessonlib.i18n import _

HOURS = np.linspace(0, 6, 200)


class ExamModel:
    def __init__(self, axes: Axes) -> None:
        self.data = ll.data.study_hours()
        axes.set(title=_("The model"), xlabel=self.data.features[0], xlim=HOURS[[0, -1]])
        axes.set(ylabel=_("probability of passing"), ylim=(-0.06, 1.06))
        self.students = Examples(axes, self.data.classes)

    def show(self, passed: Array) -> None:
        self.students.show(np.column_stack([self.data.X, passed]), passed)

    @staticmethod
    def curve(w: Array) -> tuple[Array, Array]:
        return HOURS, ll.predict_proba(ll.with_intercept(HOURS), w)
