"""Gradient descent on the study hours: its path over the loss, the model, and the loss curve."""

from functools import cache, lru_cache
from typing import ClassVar

import numpy as np
from matplotlib.axes import Axes

import lessonlib as ll
from lessonlib.figures import marks, wording
from lessonlib.figures.controls import Choice, Player, Scale, Slider
from lessonlib.figures.exam import ExamModel
from lessonlib.figures.marks import Array
from lessonlib.figures.plane import Mesh, grid
from lessonlib.figures.scene import Scene
from lessonlib.figures.style import RED, SKY
from lessonlib.i18n import N_, _

STEPS = 100
HOURS, PASSED = ll.data.study_hours()
X = ll.with_intercept(HOURS)
LABELS = {"real": PASSED, "separable": (HOURS > 2.6).astype(int)}
LEVELS = (0, 0.1, 0.15, 0.25, 0.42, 0.5, 0.7, 1.2, 2.5, 5)
W0_LIMITS, W1_LIMITS, MESH_SIZE = (-13, 2.5), (-2, 6), 90
BEST = ll.fit(X, PASSED)


@cache
def losses(data: str) -> Array:
    z = grid(W0_LIMITS, W1_LIMITS, MESH_SIZE) @ X.T
    y = np.broadcast_to(LABELS[data], z.shape)
    return np.asarray(ll.example_losses_from_logits(y, z).mean(axis=1))


@lru_cache(maxsize=8)  # so that stepping and playing only redraw
def descend(data: str, rate: float, start: tuple[float, float]) -> ll.Fit:
    return ll.fit(X, LABELS[data], rate=rate, steps=STEPS, tolerance=0, start=start, warn=False)


class Descent(Scene):
    question = N_(
        "A larger learning rate means longer steps. Does it always reach the minimum sooner? And "
        "where will descent stop if a boundary separates the classes perfectly?"
    )
    discovery = N_(
        "From any start the path finds the same valley and follows it to the one minimum. Up to "
        "α = 1.5 longer steps help; at α = 2 they leap from wall to wall and never settle. "
        "Separable data have no minimum at all: the sigmoid keeps getting steeper."
    )
    alt = N_(
        "The path of gradient descent over the contours of the loss, the sigmoid at the current "
        "step, and the loss at each step."
    )
    columns = 3
    controls: ClassVar = {
        "data": Choice(
            N_("Data"), {"real": N_("Study hours"), "separable": N_("Separable classes")}, "real"
        ),
        "w0": Slider(N_("Start: w₀"), -10, 2, 0.5, 0),
        "w1": Slider(N_("Start: w₁"), -1.5, 5, 0.5, 0),
        "rate": Scale(N_("Learning rate α"), (0.05, 0.1, 0.3, 0.5, 1, 1.5, 2, 3, 5), 0.5),
        "step": Player(N_("Step"), STEPS, 20),
    }

    def build(self, surface: Axes, model: Axes, history: Axes) -> None:
        surface.set(title=_("Contours of the loss"), xlabel="w₀", ylabel="w₁")
        surface.set(xlim=W0_LIMITS, ylim=W1_LIMITS, xticks=range(-12, 1, 4))
        self.mesh = Mesh(surface, MESH_SIZE)
        shades = np.linspace(1, 0.06, len(LEVELS) - 1)
        self.bands = [self.mesh.patch(marks.tint(SKY, shade)) for shade in shades]
        for band in self.bands:
            band.set(edgecolor="white", linewidth=0.5)
        self.path = marks.moving(surface, color=RED, linewidth=1, marker=".", markersize=3)
        self.minimum = marks.dot(surface, marker="*", markersize=13, label=_("minimum"))
        self.weights = marks.dot(surface, color=RED, label=_("current weights"))
        marks.legend(surface)

        self.model = ExamModel(model)
        self.curve = marks.moving(model, color=RED)
        marks.legend(model)

        history.set(title=_("The loss curve"), xlabel=_("step"), ylabel=_("loss"))
        history.set(xlim=(-2, STEPS + 2), ylim=(0, 2), yticks=[0, 0.5, 1, 1.5, 2])
        self.floor = marks.rule(history, linestyle=":", label=_("minimum"))
        self.losses = marks.moving(history, color=RED, linewidth=1.3)
        self.loss = marks.dot(history, color=RED)
        marks.legend(history)

    def update(self, data: str, w0: float, w1: float, rate: float, step: int) -> list[str]:
        fit = descend(data, rate, (w0, w1))
        w, loss = fit.path[step], fit.losses[step]
        for band, area in zip(self.bands, self.mesh.between(losses(data), LEVELS), strict=True):
            band.set_path(area)
        self.path.set_data(*fit.path[: step + 1].T)
        self.weights.set_data(w[:1], w[1:])
        self.minimum.set(data=BEST.w[:, None], visible=data == "real")
        self.floor.set(ydata=[BEST.loss], visible=data == "real")
        self.model.show(LABELS[data])
        self.curve.set_data(*self.model.curve(w))
        self.losses.set_data(range(step + 1), fit.losses[: step + 1])
        self.loss.set_data([step], [loss])
        notes = [
            wording.vector("w", w, 3),
            _("Loss: {loss:.4f}").format(loss=loss),
            f"‖∇L‖ = {np.linalg.norm(ll.gradient(X, LABELS[data], w)):.4f}",
        ]
        return [*notes, fit.message] if fit.status in ("diverged", "separable") else notes
