"""A rare class: what the threshold and the class weights do to the errors and their cost."""

from functools import cache
from typing import ClassVar

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from matplotlib.text import Text

import lessonlib as ll
from lessonlib.figures import marks
from lessonlib.figures.controls import Scale, Slider
from lessonlib.figures.marks import Array
from lessonlib.figures.scene import Scene
from lessonlib.figures.style import BLUE, GREY, RED, SKY
from lessonlib.i18n import N_, _

POINTS, Y = ll.data.imbalanced(10_000)  # with fewer, chance decides the cheapest threshold
X = ll.with_intercept(POINTS)
THRESHOLDS = np.arange(1, 100) / 100

Curve = tuple[Array, Array]


@cache
def model(weight: float) -> tuple[Array, list[ll.Confusion], Curve, Curve]:
    """The probabilities, the counts at each of THRESHOLDS, and the ROC and PR curves."""
    p = ll.predict_proba(X, ll.fit(X, Y, class_weight=(1, weight)).w)
    every = [ll.confusion(Y, p, threshold) for threshold in THRESHOLDS]
    return p, every, ll.roc_curve(Y, p)[:2], ll.pr_curve(Y, p)[:2]


class ThresholdAndCosts(Scene):
    question = N_(
        "Only 500 of 10,000 examples are in class 1, and missing one costs as much as 10 false "
        "alarms. Is the cheapest threshold above or below 0.5? Is it also the most accurate one?"
    )
    discovery = N_(
        "At 0.5 the model is about 95% accurate and misses most of class 1. If a miss costs k "
        "false alarms, the best threshold is near 1/(1 + k), though accuracy falls there. A class "
        "weight of k brings that point back near 0.5, and hardly changes the ROC and PR curves."
    )
    alt = N_(
        "A confusion matrix, the total cost at each threshold, and the ROC and precision-recall "
        "curves with the current threshold marked."
    )
    rows = 2
    controls: ClassVar = {
        "threshold": Slider(N_("Threshold"), 0.01, 0.99, 0.01, 0.5),
        "miss": Scale(N_("Cost of a miss, in false alarms"), (1, 2, 5, 10, 20, 50), 10),
        "weight": Scale(N_("Weight of class 1 in training"), (1, 2, 5, 10, 19, 50), 1),
    }

    def build(self, matrix: Axes, costs: Axes, roc: Axes, pr: Axes) -> None:
        self.counts = confusion_cells(matrix)
        costs.set(title=_("Total cost of the errors"), xlabel=_("threshold"), xlim=(-0.02, 1.02))
        costs.set(ylabel=_("relative to no alarms at all"), ylim=(0, 2), yticks=[0, 0.5, 1, 1.5, 2])
        marks.guide(costs, 1)
        self.cursor = marks.cursor(costs)
        roc.set(title=_("ROC curve"), xlabel=_("false positive rate"), ylabel=_("recall"))
        pr.set(title=_("PR curve"), xlabel=_("recall"), ylabel=_("precision"))
        for axes, chance in ((roc, [0, 1]), (pr, [Y.mean()] * 2)):
            axes.set(xlim=(-0.03, 1.03), ylim=(-0.04, 1.04))
            axes.plot([0, 1], chance, ":", color=GREY, linewidth=1, label=_("guessing"))
        self.cheapest = marks.dot(costs, color=RED, marker="*", markersize=14, label=_("cheapest"))
        self.curves = [marks.moving(axes, color=BLUE, linewidth=1.6) for axes in (costs, roc, pr)]
        self.dots = [marks.dot(axes, label=_("your threshold")) for axes in (costs, roc, pr)]
        for axes in (costs, roc, pr):
            marks.legend(axes)

    def update(self, threshold: float, miss: float, weight: float) -> list[str]:
        p, every, roc, pr = model(weight)
        now = ll.confusion(Y, p, threshold)
        costs, cost = np.array([counts.cost(1, miss) for counts in every]), now.cost(1, miss)
        best = costs.argmin()
        for text, count in zip(self.counts, now, strict=True):
            text.set_text(str(count))
        unit = miss * Y.sum()
        self.cheapest.set_data([THRESHOLDS[best]], [costs[best] / unit])
        self.cursor.set_xdata([threshold])
        curves = (THRESHOLDS, costs / unit), roc, pr
        places = (
            (threshold, cost / unit),
            (now.false_positive_rate, now.recall),
            (now.recall, now.precision if now.tp + now.fp else np.nan),
        )
        for line, curve, dot, (x, y) in zip(self.curves, curves, self.dots, places, strict=True):
            line.set_data(*curve)
            dot.set_data([x], [y])
        return [
            _("Accuracy: {share:.1%}").format(share=now.accuracy),
            _("Precision: {share:.1%}").format(share=now.precision)
            if now.tp + now.fp
            else _("No alarms, so precision is undefined"),
            _("Recall: {share:.1%}").format(share=now.recall),
            _("Cost: {cost:g}; the least is {least:g}, at threshold {best:.2f}").format(
                cost=cost, least=costs[best], best=THRESHOLDS[best]
            ),
        ]


def confusion_cells(axes: Axes) -> list[Text]:
    """Draws the empty matrix, and returns its numbers in the order of `Confusion`."""
    axes.set(title=_("Confusion matrix"), xlabel=_("predicted class"), ylabel=_("true class"))
    axes.set(xlim=(-0.5, 1.5), ylim=(1.5, -0.5), xticks=[0, 1], yticks=[0, 1])
    axes.spines[:].set_visible(False)
    names = _("no alarm, rightly"), _("false alarms"), _("missed"), _("caught")
    numbers = []
    for index, name in enumerate(names):
        row, column = divmod(index, 2)
        shade = marks.tint(SKY if row == column else RED, 0.25)
        axes.add_artist(Rectangle((column - 0.49, row - 0.49), 0.98, 0.98, facecolor=shade))
        axes.text(column, row + 0.28, name, ha="center", size=9)
        numbers.append(marks.caption(axes, size=18, position=(column, row + 0.08)))
    return numbers
