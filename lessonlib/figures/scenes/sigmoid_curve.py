"""The exam example: the logit is a straight line, and the sigmoid bends it into a probability."""

from typing import ClassVar

import numpy as np
from matplotlib.axes import Axes

import lessonlib as ll
from lessonlib.figures import marks
from lessonlib.figures.controls import Slider
from lessonlib.figures.marks import Array
from lessonlib.figures.scene import Point, Scene
from lessonlib.figures.style import BLUE, RED
from lessonlib.i18n import N_, _

HOURS = np.linspace(0, 10, 401)


class SigmoidCurve(Scene):
    question = N_(
        "Which weight makes the curve steeper, and which only slides it sideways? At what "
        "probability does one more hour of study help most?"
    )
    discovery = N_(
        "w₀ slides the curve and w₁ sets how steep it is. The tangent is steepest at p = 0.5, "
        "where its slope is w₁/4. The threshold moves the decision and leaves the curve alone."
    )
    alt = N_(
        "The logit as a straight line over hours of study, and the S-shaped probability of "
        "passing, with its threshold and a tangent."
    )
    controls: ClassVar = {
        "w0": Slider(N_("Intercept w₀"), -10, 10, 0.1, -4),
        "w1": Slider(N_("Weight w₁"), -3, 3, 0.1, 0.8),
        "threshold": Slider(N_("Threshold"), 0.05, 0.95, 0.05, 0.5),
        "x": Slider(N_("Hours of study x"), 0, 10, 0.1, 8),
    }

    def build(self, left: Axes, right: Axes) -> None:
        left.set(title="z = w₀ + w₁·x", ylabel=_("logit z"), ylim=(-10, 10))
        left.set_yticks([-10, -5, 0, 5, 10])
        right.set(title="p = σ(z)", ylabel=_("probability of passing"), ylim=(-0.06, 1.06))
        self.logit, self.probability = Curve(left), Curve(right)
        self.tangent = marks.moving(right, color=RED, linestyle="-.", label=_("tangent"))
        marks.legend(left)
        right.legend(handles=[self.tangent], **marks.BELOW)

    def update(self, w0: float, w1: float, threshold: float, x: float) -> list[str]:
        logits, z, cut = w0 + w1 * HOURS, w0 + w1 * x, ll.logit(threshold)
        p, slope = ll.sigmoid(z), w1 * ll.sigmoid_derivative(z)
        self.logit.show(logits, cut, (x, z))
        self.probability.show(ll.sigmoid(logits), threshold, (x, p))
        self.tangent.set_data([x - 2, x + 2], [p - 2 * slope, p + 2 * slope])
        # Rounded, so that -4 + 0.8·5 is the zero that it is on paper.
        answer = ll.classify(round(p, 12), threshold)
        return [
            f"z = {z:z.2f}",
            f"p = {p:.3f}",
            _("Prediction: class {number}").format(number=answer),
            _("Slope w₁·p(1 − p) = {slope:z.3f}").format(slope=slope),
        ]


class Curve:
    def __init__(self, axes: Axes) -> None:
        axes.set(xlabel=_("hours of study x"), xlim=(HOURS[0], HOURS[-1]))
        self.curve = marks.moving(axes, color=BLUE, linewidth=2.5)
        self.cut = marks.rule(axes, label=_("threshold"))
        self.verdict = marks.Verdict(axes, _("called class 1"))
        self.dot = marks.dot(axes)

    def show(self, values: Array, cut: float, point: Point) -> None:
        self.curve.set_data(HOURS, values)
        self.cut.set_ydata([cut])
        self.verdict.show(HOURS, values >= cut)
        self.dot.set_data([point[0]], [point[1]])
