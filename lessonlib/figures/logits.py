"""Panels that lay examples out along the logit."""

import numpy as np
from matplotlib.axes import Axes

import lessonlib as ll
from lessonlib.figures.marks import Array, Examples, class_names, legend, rule
from lessonlib.figures.style import GREY
from lessonlib.i18n import _


def logit_axis(axes: Axes) -> Array:
    """Make the x axis one of logits, and return some to draw a curve through."""
    axes.set(xlabel=_("logit z"), xlim=(-8.5, 8.5))
    axes.set_xticks([-8, -4, 0, 4, 8], ["≤ −8", "−4", "0", "4", "≥ 8"])
    return np.linspace(-8, 8, 100)


def on_axis(logits: Array) -> Array:
    return np.asarray(np.clip(logits, -8, 8))


class OnTheSigmoid:
    """A whole panel: each example at its logit and its probability."""

    def __init__(self, axes: Axes) -> None:
        axes.set(title=_("The same points on the sigmoid"), ylim=(-0.06, 1.06))
        axes.set_ylabel(_("probability of class 1"))
        z = logit_axis(axes)
        axes.plot(z, ll.sigmoid(z), color=GREY, linewidth=1)
        self.examples = Examples(axes, class_names())
        self.threshold = rule(axes, label=_("threshold"))
        legend(axes, 3)

    def show(self, logits: Array, classes: Array, threshold: float = 0.5) -> None:
        self.examples.show(np.column_stack([on_axis(logits), ll.sigmoid(logits)]), classes)
        self.threshold.set_ydata([threshold])
