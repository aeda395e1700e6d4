"""Three examples: the probabilities of their labels multiply, and their losses average."""

from typing import ClassVar

import numpy as np
from matplotlib.axes import Axes

import lessonlib as ll
from lessonlib.figures import marks
from lessonlib.figures.controls import Scale, Slider
from lessonlib.figures.scene import Scene
from lessonlib.figures.style import BLUE, INK, ORANGE
from lessonlib.i18n import N_, _

Y = np.array([1, 0, 1])


class Likelihood(Scene):
    question = N_(
        "Two predictions are nearly perfect and the third is confidently wrong. Is that better "
        "or worse than answering 0.5 three times?"
    )
    discovery = N_(
        "One factor near zero ruins the whole product, and its loss has no upper limit, so a "
        "confident mistake costs more than honest doubt. With many examples the product becomes "
        "too small for a computer to hold, while the mean loss stays as it was."
    )
    alt = N_(
        "Bars for the probability given to each of three true labels and for their product, and "
        "the three examples on the curves of the log loss."
    )
    controls: ClassVar = {
        "p1": Slider(N_("Example 1 (y = 1): p"), 0.01, 0.99, 0.01, 0.8),
        "p2": Slider(N_("Example 2 (y = 0): p"), 0.01, 0.99, 0.01, 0.3),
        "p3": Slider(N_("Example 3 (y = 1): p"), 0.01, 0.99, 0.01, 0.6),
        "copies": Scale(N_("Copies of each example"), (1, 2, 5, 10, 100, 1000), 1),
    }

    def build(self, bars: Axes, losses: Axes) -> None:
        bars.set(title=_("Likelihood: a product"), ylabel=_("probability of the true label"))
        bars.set(xlim=(-0.6, 3.9), ylim=(0, 1.12), xlabel=_("example"))
        bars.set_xticks([0, 1, 2, 3.2], ["1\ny = 1", "2\ny = 0", "3\ny = 1", _("all of\nthem")])
        self.factors = [marks.Bars(bars, 30, color=colour) for colour in (BLUE, ORANGE)]
        self.product = marks.Bars(bars, 30, color=INK)
        self.product_label = marks.caption(bars)

        losses.set(title=_("Log loss: a mean"), xlabel=_("predicted p"), ylabel=_("loss"))
        losses.set(xlim=(-0.03, 1.03), ylim=(-0.15, 5.5))
        p = np.linspace(0.005, 0.995, 200)
        losses.plot(p, ll.example_losses(0, p), color=BLUE, label="y = 0: −ln(1 − p)")
        losses.plot(p, ll.example_losses(1, p), color=ORANGE, linestyle="--", label="y = 1: −ln p")
        self.examples = marks.Examples(losses, ["", ""], markersize=8)
        self.numbers = [marks.caption(losses, weight="bold") for _label in Y]
        self.mean = marks.rule(losses, linestyle=":", label=_("mean"))
        marks.legend(losses)

    def update(self, p1: float, p2: float, p3: float, copies: int) -> list[str]:
        p = np.array([p1, p2, p3])
        factors, losses, mean = ll.bernoulli(Y, p), ll.example_losses(Y, p), ll.log_loss(Y, p)
        product = ll.likelihood(Y, p) ** copies
        for label, bars in enumerate(self.factors):
            bars.show(np.flatnonzero(label == Y), factors[label == Y])
        self.product.show(3.2, product)
        self.product_label.set(text=f"{product:.3g}", position=(3.2, product + 0.01))
        self.examples.show(np.column_stack([p, losses]), Y)
        beside = np.clip(p, 0.07, 0.93)  # clear of the curves where they turn upright
        for index, number in enumerate(self.numbers):
            number.set(text=str(index + 1), position=(beside[index], losses[index] + 0.25))
        self.mean.set_ydata([mean])

        written = " · ".join(f"{factor:.2f}" for factor in factors)
        written = written if copies == 1 else f"({written})^{copies}"
        terms = " + ".join(f"{loss:.3f}" for loss in losses)
        notes = [
            _("Likelihood: {formula}").format(formula=f"{written} = {product:.3g}"),
            _("Mean loss: {formula}").format(formula=f"({terms}) / 3 = {mean:.3f}"),
        ]
        if product == 0:
            notes.append(_("The product is too small for a float, and has rounded to 0."))
        return notes
