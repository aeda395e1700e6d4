"""Points that the reader adds, drags and removes, and a model that is fitted again each time."""

from typing import ClassVar

import numpy as np
from matplotlib.axes import Axes

import lessonlib as ll
from lessonlib.figures import marks, wording
from lessonlib.figures.controls import Choice, Slider
from lessonlib.figures.logits import logit_axis, on_axis
from lessonlib.figures.marks import Array
from lessonlib.figures.plane import Prediction, snapped
from lessonlib.figures.scene import Point, Scene, Settings
from lessonlib.figures.style import BLUE, INK, ORANGE
from lessonlib.i18n import N_, _

REACH = np.array([4, 3])
GRAB = 0.35  # how near a press must be to take hold of a point
MOST_POINTS = 200
RIDGE = 0.01  # keeps the weights finite when the classes are separable

_START = ll.data.blobs(16, ((-1.2, -0.6), (1.2, 0.6)), 0.85, seed=3)
POINTS, Y = _START.X.round(1), _START.y


class BoundaryRefit(Scene):
    question = N_(
        "Which moves the boundary more: dragging a point deep into its own class, or deep into "
        "the other one? Click the plane to add a point, and drag any point to move it."
    )
    discovery = N_(
        "Each point pulls on the boundary with the force |p − y|. Deep in its own class a point "
        "hardly pulls at all, while on the wrong side it pulls with nearly full force. A small "
        "penalty on the weights keeps them finite here when no point is on the wrong side."
    )
    alt = N_(
        "Two classes of points with the boundary fitted to them, and how hard each point pulls "
        "on that boundary."
    )
    controls: ClassVar = {
        "x1": Slider(N_("Selected point: x₁"), -4, 4, 0.1, float(POINTS[-1, 0])),
        "x2": Slider(N_("Selected point: x₂"), -3, 3, 0.1, float(POINTS[-1, 1])),
        "new": Choice(N_("Class of new points"), {"0": N_("● class 0"), "1": N_("▲ class 1")}, "1"),
    }
    actions: ClassVar = {
        "select_next": N_("Select the next point"),
        "add": N_("Add a point"),
        "remove": N_("Remove the selected point"),
        "start_again": N_("Start again"),
    }
    draggable = True

    points: Array
    y: Array
    selected: int
    holding = False  # whether the last press took hold of a point

    def build(self, plane: Axes, pulls: Axes) -> None:
        plane.set(title=_("The plane of features"), xlabel="x₁", ylabel="x₂")
        plane.set(xlim=(-4.2, 4.2), ylim=(-3.2, 3.2))
        self.brush = marks.caption(plane, position=(-4, -3.05), ha="left", size=8.5)
        self.examples = marks.Examples(plane, marks.class_names())
        self.prediction = Prediction(plane, size=2)
        self.selection = marks.rings(plane, color=INK, label=_("selected"))
        marks.legend(plane)

        pulls.set(title=_("How hard each point pulls"), ylabel="|p − y|")
        pulls.set_ylim(-0.06, 1.06)
        z = logit_axis(pulls)
        pulls.plot(z, ll.sigmoid(z), color=BLUE, linewidth=1)
        pulls.plot(z, ll.sigmoid(-z), color=ORANGE, linewidth=1, linestyle="--")
        self.pulls = marks.Examples(pulls, marks.class_names())
        self.selected_pull = marks.rings(pulls, color=INK)
        marks.legend(pulls)
        self.start_again({})

    def update(self, x1: float, x2: float, new: str) -> list[str]:
        self.points[self.selected] = x1, x2
        X = ll.with_intercept(self.points)
        fit = ll.fit(X, self.y, RIDGE, warn=False)
        z = X @ fit.w
        pulls = np.column_stack([on_axis(z), np.abs(ll.log_loss_by_logit(self.y, z))])
        self.brush.set_text(_("A click adds: {shape}").format(shape="●▲"[int(new)]))
        self.examples.show(self.points, self.y)
        self.prediction.show(ll.with_intercept(self.prediction.points) @ fit.w)
        self.selection.set_data([x1], [x2])
        self.pulls.show(pulls, self.y)
        self.selected_pull.set_data(*pulls[[self.selected]].T)
        if fit.status == "one_class":
            return [fit.message]
        notes = [
            f"z = {wording.linear_formula(fit.w)}",
            wording.errors_note(ll.predict(X, fit.w) != self.y),
            _("The selected point pulls with {pull:.3f}").format(pull=pulls[self.selected, 1]),
        ]
        if len(self.y) == MOST_POINTS:
            notes.append(_("There is no room for more points."))
        return notes

    def press(self, point: Point, settings: Settings) -> Settings:
        self.holding = bool((np.abs(point) <= REACH + 0.2).all())
        if not self.holding:
            return {}
        distances = np.linalg.norm(self.points - point, axis=1)
        if distances.min() < GRAB:
            return self._select(int(distances.argmin()))
        return self._add(point, settings)

    def drag(self, point: Point) -> Settings:
        return snapped(point, REACH) if self.holding else {}

    def select_next(self, settings: Settings) -> Settings:
        return self._select(self.selected + 1)

    def add(self, settings: Settings) -> Settings:
        return self._add((0, 0), settings)

    def remove(self, settings: Settings) -> Settings:
        if len(self.y) > 1:
            self.points = np.delete(self.points, self.selected, axis=0)
            self.y = np.delete(self.y, self.selected)
        return self._select(self.selected - 1)

    def start_again(self, settings: Settings) -> Settings:
        self.points, self.y = POINTS.copy(), Y
        return self._select(-1)

    def _add(self, point: Point, settings: Settings) -> Settings:
        if len(self.y) == MOST_POINTS:
            self.holding = False
            return {}
        self.points = np.vstack([self.points, list(snapped(point, REACH).values())])
        self.y = np.append(self.y, int(settings["new"]))
        return self._select(-1)

    def _select(self, index: int) -> Settings:
        self.selected = index % len(self.y)
        return snapped(self.points[self.selected], REACH)
