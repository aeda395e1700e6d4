"""The student's own training loop and lessonlib's, on the same data with the same settings."""

from collections.abc import Callable
from typing import Any, ClassVar

import numpy as np
from matplotlib.axes import Axes

import lessonlib as ll
from lessonlib.figures import marks
from lessonlib.figures.controls import Scale
from lessonlib.figures.exam import ExamModel
from lessonlib.figures.marks import Array
from lessonlib.figures.scene import Problem, Scene
from lessonlib.figures.style import (
    RED,
    SKY,
)
from lessonlib.i18n import N_, _

HOURS, PASSED = ll.data.study_hours()
X = ll.with_intercept(HOURS)


class OwnTrainingLoop(Scene):
    question = N_(
        "Both loops start from zero weights and take the same steps. Should your curves merely "
        "look like the reference, or lie exactly on it?"
    )
    discovery = N_(
        "Nothing here is random, so a right loop lies exactly on the reference at every setting. "
        "If it does not, take a single step: a loss that rises suggests a wrong sign, and weights "
        "20 times too large suggest a sum over the 20 examples in place of their mean."
    )
    alt = N_("The loss curves and the fitted sigmoids of your training loop and of the reference.")
    controls: ClassVar = {
        "rate": Scale(N_("Learning rate α"), (0.01, 0.03, 0.1, 0.3, 0.5, 1, 1.5), 0.5),
        "steps": Scale(N_("Number of steps"), (1, 2, 5, 10, 20, 50, 100, 200, 500), 50),
    }

    def __init__(self, train: Callable[..., Any]) -> None:
        self.train = train
        super().__init__()

    def build(self, history: Axes, model: Axes) -> None:
        history.set(title=_("The loss curve"), xlabel=_("step"), ylabel=_("loss"), ylim=(0.3, 1))
        history.set(xscale="symlog", xlim=(-0.1, 600))
        marks.plain_ticks(history.xaxis, [0, 1, 2, 10, 100, 500])
        self.model = ExamModel(model)
        broad = {"color": marks.tint(SKY, 0.7), "linewidth": 6}
        thin = {"color": RED, "linewidth": 1.6, "linestyle": "--"}
        self.reference = marks.moving(history, label=_("reference"), **broad)
        self.own = marks.moving(history, label=_("your loop"), marker="o", markevery=[-1], **thin)
        self.reference_model, self.own_model = (marks.moving(model, **s) for s in (broad, thin))
        marks.legend(history)
        marks.legend(model)

    def update(self, rate: float, steps: int) -> list[str]:
        fit = ll.fit(X, PASSED, rate=rate, steps=steps, tolerance=0, warn=False)
        self.model.show(PASSED)
        self.reference.set_data(range(steps + 1), fit.losses)
        self.reference_model.set_data(*self.model.curve(fit.w))
        self.own.set_visible(False)
        self.own_model.set_visible(False)

        w, losses = self._run(rate, steps)
        # A loop may note its loss before each step, after each step, or at both ends.
        first = int(len(losses) == steps and agree(losses, fit.losses[1:]))
        self.own.set(data=(first + np.arange(len(losses)), losses), visible=True)
        self.own_model.set(data=self.model.curve(w), visible=True)
        if not agree(w, fit.w):
            verdict = _("✗ Your weights differ from the reference.")
        elif len(losses) < steps or not agree(losses, fit.losses[first : first + len(losses)]):
            verdict = _("✗ Your weights agree with the reference, but your losses do not.")
        else:
            verdict = _("✓ Your weights and losses agree with the reference.")
        return [
            _("Your weights: ({w0:.4g}, {w1:.4g})").format(w0=w[0], w1=w[1]),
            _("Reference: ({w0:.4g}, {w1:.4g})").format(w0=fit.w[0], w1=fit.w[1]),
            verdict,
        ]

    def _run(self, rate: float, steps: int) -> tuple[Array, Array]:
        try:
            with np.errstate(all="ignore"):
                result = self.train(X.copy(), PASSED.copy(), rate, steps)
        except (Exception, SystemExit) as error:
            message = _("Your train stopped with an error. {cause}")
            raise Problem(message.format(cause=f"{type(error).__name__}: {error}")) from None
        if result is None or result is ...:
            raise Problem(_("Your train returns nothing yet. Write it, then run this cell again."))
        try:
            w, losses = (np.asarray(part, dtype=float).ravel() for part in result)
        except TypeError, ValueError:
            w = losses = np.empty(0)
        if w.size != 2 or losses.size == 0:
            raise Problem(
                _("Your train must return (w, losses): a weight per column of X, a loss per step.")
            )
        if not (np.abs(w) < 1e100).all():
            raise Problem(_("Your weights have blown up: they are huge, infinite or nan."))
        return w, losses


def agree(own: Array, reference: Array) -> bool:
    return own.shape == reference.shape and np.allclose(own, reference, rtol=1e-4, atol=1e-6)
