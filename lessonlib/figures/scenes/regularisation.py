"""A model with too many features, tamed by the ridge penalty."""

from functools import cache
from typing import ClassVar

import numpy as np
from matplotlib.axes import Axes

import lessonlib as ll
from lessonlib.figures import marks
from lessonlib.figures.controls import Scale
from lessonlib.figures.marks import Array
from lessonlib.figures.plane import Prediction, polynomial
from lessonlib.figures.scene import Scene
from lessonlib.figures.style import GREEN, GREY, RED
from lessonlib.i18n import N_, _

DEGREE, NOISE = 6, 0.45
POWERS = tuple(range(-8, 2))
STRENGTHS = tuple(10.0**power for power in POWERS)
FRESH_POINTS, FRESH_Y = ll.data.rings(600, NOISE, seed=2)
FRESH_X = polynomial(FRESH_POINTS, DEGREE)


@cache
def study(count: int) -> tuple[ll.data.Dataset, Array, Array, Array]:
    """The training data, and for each strength the weights, training loss and held-out loss."""
    data = ll.data.rings(count, NOISE, seed=1)
    X = polynomial(data.X, DEGREE)
    weights = np.array([ll.fit(X, data.y, lam).w for lam in STRENGTHS])
    training = np.array([ll.loss(X, data.y, w) for w in weights])
    return data, weights, training, np.array([ll.loss(FRESH_X, FRESH_Y, w) for w in weights])


class Regularisation(Scene):
    question = N_(
        "With 27 features and almost no penalty, the model fits its training points closely. What "
        "will a larger λ do to the loss on those points, and to the loss on new ones?"
    )
    discovery = N_(
        "The penalty shrinks the weights and smooths the boundary. The training loss can only "
        "rise, but the loss on new data first falls, and rises again once the model is too timid. "
        "The more examples there are, the less a weak penalty hurts."
    )
    alt = N_(
        "A winding boundary around noisy rings, the model's weights, and the loss on training "
        "and on new data against the strength of the penalty."
    )
    columns = 3
    controls: ClassVar = {
        "lam": Scale(N_("Penalty λ"), STRENGTHS, STRENGTHS[1]),
        "count": Scale(N_("Training examples"), (30, 60, 120, 240), 60),
    }

    def build(self, plane: Axes, bars: Axes, curves: Axes) -> None:
        plane.set(title=_("The plane of features"), xlabel="x₁", ylabel="x₂")
        plane.set(xlim=(-3.5, 3.5), ylim=(-2.7, 2.7))
        self.examples = marks.Examples(plane, marks.class_names(), markersize=5)
        self.prediction = Prediction(plane)
        marks.legend(plane, 3)

        bars.set(title=_("The weights"), xlabel=_("feature"), xlim=(0, 28), yscale="symlog")
        marks.plain_ticks(bars.yaxis, [-1000, -100, -10, 0, 10, 100, 1000])
        bars.set_ylim(-2000, 2000)
        marks.guide(bars, 0, linestyle="-")
        self.weights = marks.Bars(bars, 5, color=GREEN)

        curves.set(title=_("Loss"), xlabel="λ", xlim=(-8.4, 1.4), ylim=(-0.05, 2.5))
        curves.set_xticks([-8, -6, -4, -2, 0], ["10⁻⁸", "10⁻⁶", "10⁻⁴", "10⁻²", "1"])
        self.training = marks.moving(curves, color=GREY, linestyle="--", label=_("training data"))
        self.fresh = marks.moving(curves, color=RED, label=_("new data"))
        self.dots, self.cursor = marks.dot(curves), marks.cursor(curves)
        marks.legend(curves, 1)

    def update(self, lam: float, count: int) -> list[str]:
        data, weights, training, fresh = study(count)
        index = STRENGTHS.index(lam)
        w = weights[index]
        self.examples.show(data.X, data.y)
        self.prediction.show(polynomial(self.prediction.points, DEGREE) @ w)
        self.weights.show(np.arange(1, len(w)), w[1:])
        self.training.set_data(POWERS, training)
        self.fresh.set_data(POWERS, fresh)
        self.cursor.set_xdata([POWERS[index]])
        self.dots.set_data([POWERS[index]] * 2, [training[index], fresh[index]])
        return [
            _("Loss on training data: {loss:.3f}").format(loss=training[index]),
            _("Loss on new data: {loss:.3f}").format(loss=fresh[index]),
            f"‖w‖ = {np.linalg.norm(w[1:]):.4g}",
            f"scikit-learn: alpha = {lam * count:.4g}",
        ]
