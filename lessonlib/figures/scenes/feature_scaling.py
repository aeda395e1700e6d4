"""The same people with their height in different units, under the same penalty."""

from typing import ClassVar

import numpy as np
from matplotlib.axes import Axes

import lessonlib as ll
from lessonlib.figures import marks, wording
from lessonlib.figures.controls import Choice, Scale, Switch
from lessonlib.figures.marks import Array
from lessonlib.figures.plane import Prediction
from lessonlib.figures.scene import Scene
from lessonlib.figures.style import RED, SKY
from lessonlib.i18n import N_, _

POINTS, Y = ll.data.blobs(60, ((64, 165), (76, 177)), 8, seed=5)  # kg and cm
PER_CENTIMETRE = {"mm": 10, "cm": 1, "dm": 0.1, "m": 0.01, "km": 1e-5}
UNPENALISED = ll.fit(ll.with_intercept(POINTS), Y).w


class FeatureScaling(Scene):
    question = N_(
        "Height in metres tells us exactly what height in centimetres does. Will a model with a "
        "penalty draw the same boundary from both?"
    )
    discovery = N_(
        "In metres the numbers are 100 times smaller, so the same effect needs a weight 100 times "
        "larger, and its penalty is 10,000 times larger. The model drops height because of its "
        "unit alone. After standardisation the unit makes no difference."
    )
    alt = N_(
        "Two classes of people by mass and height, the boundaries with and without a penalty, "
        "and how much each feature counts in the model."
    )
    controls: ClassVar = {
        "unit": Choice(
            N_("The model gets height in"),
            {
                "mm": N_("millimetres"),
                "cm": N_("centimetres"),
                "dm": N_("decimetres"),
                "m": N_("metres"),
                "km": N_("kilometres"),
            },
            "cm",
        ),
        "lam": Scale(N_("Penalty λ"), (0, 0.0001, 0.001, 0.01, 0.03, 0.1, 0.3, 1), 0.1),
        "is_standardised": Switch(N_("Standardise the features"), False),
    }

    def build(self, plane: Axes, bars: Axes) -> None:
        plane.set(title=_("The plane of features"), xlabel=_("mass, kg"), ylabel=_("height, cm"))
        plane.set(xlim=(35, 105), ylim=(142, 202))
        self.examples = marks.Examples(plane, marks.class_names(), markersize=5)
        self.prediction = Prediction(plane, size=2)
        self.unpenalised = marks.moving(plane, color=RED, linestyle="--", label=_("no penalty"))
        marks.legend(plane)

        bars.set(title=_("How much each feature counts"), ylabel=_("weight × standard deviation"))
        bars.set(xlim=(-0.7, 1.7), ylim=(0, 1.15 * effects(UNPENALISED).max()))
        bars.set_xticks([0, 1], [_("mass"), _("height")])
        for place, effect in enumerate(effects(UNPENALISED)):
            label = "" if place else _("no penalty")
            level = marks.moving(bars, color=RED, linestyle="--", zorder=3, label=label)
            level.set_data([place - 0.4, place + 0.4], [effect] * 2)
        self.bars = marks.Bars(bars, 50, color=SKY)
        marks.legend(bars)

    def update(self, unit: str, lam: float, is_standardised: bool) -> list[str]:
        def features(points: Array) -> Array:
            factors = [1, PER_CENTIMETRE[unit]]
            given = points * factors
            return ll.with_intercept(
                ll.standardise(given, like=POINTS * factors) if is_standardised else given
            )

        X, mass = features(POINTS), np.array([35, 105])
        w = ll.fit(X, Y, lam).w
        self.examples.show(POINTS, Y)
        self.prediction.show(features(self.prediction.points) @ w)
        self.unpenalised.set_data(mass, ll.boundary_x2(UNPENALISED, mass))
        self.bars.show([0, 1], effects(w, X[:, 1:]))
        return [
            _("Weight of mass: {weight:.3g}").format(weight=w[1]),
            _("Weight of height: {weight:.3g}").format(weight=w[2]),
            wording.errors_note(ll.predict(X, w) != Y),
        ]


def effects(w: Array, features: Array = POINTS) -> Array:
    """What one standard deviation of each feature adds to the logit."""
    return np.asarray(w[1:] * features.std(axis=0))
