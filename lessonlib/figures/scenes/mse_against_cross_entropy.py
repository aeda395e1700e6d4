"""One example under two losses: their values, their gradients, and a race down each."""

from collections.abc import Callable
from functools import cache
from typing import ClassVar

import numpy as np
from matplotlib.axes import Axes

import lessonlib as ll
from lessonlib.figures import marks
from lessonlib.figures.controls import Choice, Player, Scale
from lessonlib.figures.marks import Array
from lessonlib.figures.scene import Scene
from lessonlib.figures.style import BLUE, RED
from lessonlib.i18n import N_, _

STEPS = 60
STARTS = (0.001, 0.01, 0.02, 0.05, 0.1, 0.3, 0.5, 0.7, 0.9, 0.95, 0.98, 0.99, 0.999)
LOGITS = np.linspace(-7.5, 7.5, 151)


def squared_errors(y: int, z: Array) -> Array:
    return np.asarray(ll.log_loss_by_logit(y, z) ** 2)


@cache
def race(gradient: Callable[..., Array], y: int, rate: float) -> Array:
    """Descent on the logit itself: a row for each step and a column for each of STARTS."""
    path = [ll.logit(STARTS)]
    for _step in range(STEPS):
        path.append(path[-1] - rate * gradient(y, path[-1]))
    return np.array(path)


class MseAgainstCrossEntropy(Scene):
    question = N_(
        "The label is 0, but the model starts at p = 0.98. Cross-entropy puts that right in a few "
        "steps. How many will MSE need? Will a still worse start speed it up or slow it down?"
    )
    discovery = N_(
        "MSE's gradient carries the factor p(1 − p), which vanishes when the model is sure, even "
        "if it is wrong. So the worse the mistake, the slower MSE learns. The gradient of "
        "cross-entropy is p − y: the worse the mistake, the harder the push."
    )
    alt = N_(
        "Cross-entropy and MSE against the logit, the sizes of their gradients, and a training "
        "race in which MSE stalls after a confidently wrong start."
    )
    columns = 3
    controls: ClassVar = {
        "start": Scale(N_("Probability p at the start"), STARTS, 0.98),
        "label": Choice(N_("True label"), {"0": N_("● class 0"), "1": N_("▲ class 1")}, "0"),
        "rate": Scale(N_("Learning rate α"), (0.2, 0.5, 1, 2, 5), 1),
        "step": Player(N_("Step"), STEPS, 8),
    }

    def build(self, loss: Axes, push: Axes, track: Axes) -> None:
        loss.set(title=_("Loss"), xlabel=_("logit z"), xlim=LOGITS[[0, -1]], ylim=(-0.3, 7.6))
        push.set(title=_("Size of the gradient"), xlabel=_("logit z"), ylabel="|∂L/∂z|")
        push.set(xlim=LOGITS[[0, -1]], ylim=(-0.05, 1.05))
        track.set(title=_("The race"), xlabel=_("step"), ylabel=_("probability of class 1"))
        track.set(xlim=(-1.5, STEPS + 1.5), ylim=(-0.05, 1.05))
        for panel in (loss, push):
            panel.set_xticks(range(-6, 7, 3))
        marks.guide(track, 0.5)
        self.entropy = Runner(self.panels, _("cross-entropy"), BLUE, "-", "o")
        self.mse = Runner(self.panels, "MSE", RED, "--", "s")
        for panel in self.panels:
            marks.legend(panel, 1)

    def update(self, start: float, label: str, rate: float, step: int) -> list[str]:
        y, column = int(label), STARTS.index(start)
        notes = []
        for runner, loss, gradient in (
            (self.entropy, ll.example_losses_from_logits, ll.log_loss_by_logit),
            (self.mse, squared_errors, ll.mse_by_logit),
        ):
            path = race(gradient, y, rate)[: step + 1, column]
            z = np.append(LOGITS, path[-1])
            runner.show(z, loss(y, z), np.abs(gradient(y, z)), ll.sigmoid(path))
            note = _("{loss}: p = {p:.3f} at step {step}")
            notes.append(note.format(loss=runner.name, p=ll.sigmoid(path[-1]), step=step))
        z = ll.logit(start)
        strong, weak = abs(ll.log_loss_by_logit(y, z)), abs(ll.mse_by_logit(y, z))
        note = _("Gradients at the start: {strong:.3g} against {weak:.3g}, a ratio of {ratio:.1f}")
        return [note.format(strong=strong, weak=weak, ratio=strong / weak), *notes]


class Runner:
    """One loss on all three panels: a curve on each, and a marker where descent has got to."""

    def __init__(self, panels: list[Axes], name: str, colour: str, dashes: str, shape: str) -> None:
        self.name = name
        self.curves = [marks.moving(a, color=colour, linestyle=dashes, label=name) for a in panels]
        self.dots = [marks.dot(a, color=colour, marker=shape, markersize=9) for a in panels]

    def show(self, z: Array, losses: Array, pushes: Array, p: Array) -> None:
        """The last of `z` is where the runner is."""
        for curve, dot, values in zip(self.curves, self.dots, (losses, pushes), strict=False):
            curve.set_data(z[:-1], values[:-1])
            dot.set_data(z[-1:], values[-1:])
        self.curves[2].set_data(range(len(p)), p)
        self.dots[2].set_data([len(p) - 1], p[-1:])
