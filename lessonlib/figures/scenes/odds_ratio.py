"""The same step along the logit, and the different steps in probability that it makes."""

from typing import Any, ClassVar

import numpy as np
from matplotlib.axes import Axes

import lessonlib as ll
from lessonlib.figures import marks
from lessonlib.figures.controls import Scale, Slider
from lessonlib.figures.scene import Scene
from lessonlib.figures.style import (
    BLUE,
    GREY,
    RED,
)
from lessonlib.i18n import N_, _

RATES = np.linspace(0, 1, 201)
RATIOS = (0.2, 0.33, 0.5, 0.8, 1, 1.25, 1.5, 2, 3, 4, 5)


class OddsRatio(Scene):
    question = N_(
        "A risk factor doubles the odds. Does it double the probability? At which base rate does "
        "it add the most percentage points?"
    )
    discovery = N_(
        "An odds ratio r is always the same step ln r along the logit, but the sigmoid turns it "
        "into different steps in probability. Only a rare event becomes nearly r times as likely. "
        "The shift is largest at the base rate 1/(1 + √r), which for r = 2 is 0.414 and not 0.5."
    )
    alt = N_(
        "A step along the sigmoid from a base rate to the new probability, and the change in "
        "probability at every base rate."
    )
    controls: ClassVar = {
        "base": Slider(N_("Base rate p"), 0.01, 0.99, 0.01, 0.2),
        "ratio": Scale(N_("Odds ratio r"), RATIOS, 2),
    }

    def build(self, curve: Axes, shifts: Axes) -> None:
        curve.set(title=_("A step of ln r along the logit"), xlabel=_("logit z"))
        curve.set(ylabel=_("probability"), xlim=(-6.5, 6.5), ylim=(-0.06, 1.06))
        curve.set_xticks(range(-6, 7, 2))
        z = np.linspace(-6.5, 6.5, 120)
        curve.plot(z, ll.sigmoid(z), color=GREY, linewidth=1.5)
        self.step = marks.moving(curve, color=RED)
        self.before = marks.dot(curve, color=BLUE, marker="o", markersize=8, label=_("before"))
        self.after = marks.dot(curve, color=RED, label=_("after"))
        marks.legend(curve)

        shifts.set(title=_("The change in probability"), xlabel=_("base rate p"))
        shifts.set(ylabel=_("percentage points"), xlim=(-0.02, 1.02), ylim=(-42, 42))
        marks.guide(shifts, 0, linestyle="-")
        self.shifts = marks.moving(shifts, color=RED)
        self.largest = marks.dot(shifts, marker="*", markersize=13, label=_("largest"))
        self.shift = marks.dot(shifts, color=RED, label=_("at this base rate"))
        marks.legend(shifts)

    def update(self, base: float, ratio: float) -> list[str]:
        def points(p: Any) -> Any:
            return 100 * (ll.apply_odds_ratio(p, ratio) - p)

        new, peak = ll.apply_odds_ratio(base, ratio), 1 / (1 + np.sqrt(ratio))
        z, new_z = ll.logit([base, new])
        self.step.set_data([z, new_z, new_z], [base, base, new])
        self.before.set_data([z], [base])
        self.after.set_data([new_z], [new])
        self.shifts.set_data(RATES, points(RATES))
        self.largest.set(data=([peak], [points(peak)]), visible=ratio != 1)
        self.shift.set_data([base], [points(base)])
        return [
            _("Weight: ln r = {weight:.3f}").format(weight=np.log(ratio)),
            _("Odds: {old:.3g} → {new:.3g}").format(old=ll.odds(base), new=ll.odds(new)),
            _("Probability: {old:.3g} → {new:.3g}").format(old=base, new=new),
            _("Change: {points:+z.2f} points, or ×{factor:.2f}").format(
                points=points(base), factor=new / base
            ),
        ]
