"""Softmax in three pictures, computed as written, so that it can overflow."""

from typing import ClassVar

import numpy as np
from matplotlib.axes import Axes

from lessonlib.figures import marks, wording
from lessonlib.figures.controls import Scale, Slider, Switch
from lessonlib.figures.scene import Scene
from lessonlib.i18n import N_, _


class SoftmaxBars(Scene):
    question = N_(
        "What happens to the three probabilities if you add 10 to every logit? And if you add 1000?"
    )
    discovery = N_(
        "Only the differences between logits matter, so a common shift cancels out. A computer, "
        "though, cannot hold the exponential of 710 or more, and inf / inf is nan. Subtracting "
        "the largest logit first is just such a shift, and makes the largest exponential 1."
    )
    alt = N_("Three bar charts: three logits, their exponentials, and their softmax probabilities.")
    columns = 3
    controls: ClassVar = {
        "z0": Slider(N_("Logit of class 0"), -5, 5, 0.1, 2),
        "z1": Slider(N_("Logit of class 1"), -5, 5, 0.1, 1),
        "z2": Slider(N_("Logit of class 2"), -5, 5, 0.1, 0),
        "shift": Scale(N_("Add c to every logit"), (-1000, -100, -10, 0, 10, 100, 708, 1000), 0),
        "is_safe": Switch(N_("Subtract the largest logit"), False),
    }

    def build(self, logits: Axes, powers: Axes, shares: Axes) -> None:
        logits.set(title=_("1. Logits"), ylim=(-5.3, 6.3))
        logits.set_yticks([-5, 0, 5], ["c − 5", "c", "c + 5"])
        marks.guide(logits, 0, linestyle="-")
        powers.set(title=_("2. Their exponentials"), ylim=(0, 1.12), yticks=[])
        powers.set_ylabel(_("height relative to the largest"))
        shares.set(title=_("3. Divided by their sum"), ylabel=_("probability"), ylim=(0, 1.12))
        self.logits, self.powers, self.shares = map(marks.LabelledBars, self.panels)

    def update(self, z0: float, z1: float, z2: float, shift: float, is_safe: bool) -> list[str]:
        unshifted = np.array([z0, z1, z2])
        z = unshifted + shift
        with np.errstate(all="ignore"):
            powers = np.exp(z - z.max() if is_safe else z)
            total = powers.sum()
            p = powers / total
            heights = np.nan_to_num(powers / powers.max(), nan=float(total > 0))
        self.logits.show(unshifted, [f"{logit:z.1f}" for logit in z])
        self.powers.show(heights, [short(power) for power in powers])
        self.shares.show(np.nan_to_num(p), [f"{share:.3f}" for share in p])
        notes = [
            _("Sum of the exponentials: {total:.5g}").format(total=total),
            wording.vector("p", p, 3),
        ]
        if np.isinf(total):
            notes.append(_("Overflow: the numbers are too large for a float."))
        if total == 0:
            notes.append(_("Underflow: every exponential has rounded to 0."))
        return notes


def short(number: float) -> str:
    return f"{number:.4g}" if 1e-3 <= number < 1e4 else f"{number:.2g}"
