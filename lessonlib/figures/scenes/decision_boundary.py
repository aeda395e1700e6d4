"""A straight boundary whose weights and threshold the reader sets by hand."""

from typing import ClassVar

import numpy as np
from matplotlib.axes import Axes

import lessonlib as ll
from lessonlib.figures import marks, wording
from lessonlib.figures.controls import Slider
from lessonlib.figures.logits import OnTheSigmoid
from lessonlib.figures.plane import Prediction
from lessonlib.figures.scene import Scene
from lessonlib.i18n import N_, _

POINTS, Y = ll.data.blobs(40, ((0.9, 1.3), (3.5, 2.6)), 0.85, seed=2)


class DecisionBoundary(Scene):
    question = N_(
        "If you raise the threshold from 0.5 to 0.8, does the line turn, bend or shift? And how "
        "few errors can you reach with the weights?"
    )
    discovery = N_(
        "The threshold and w₀ shift the line parallel to itself; only w₁ and w₂ turn it, and "
        "nothing bends it. At threshold 0.5, doubling all three weights leaves the line in place "
        "and makes the model surer."
    )
    alt = N_(
        "Two classes of points on a plane cut by a straight boundary, and the same points "
        "placed along the sigmoid."
    )
    controls: ClassVar = {
        "w0": Slider(N_("Intercept w₀"), -10, 10, 0.1, -3),
        "w1": Slider(N_("Weight w₁"), -4, 4, 0.1, 1),
        "w2": Slider(N_("Weight w₂"), -4, 4, 0.1, 1),
        "threshold": Slider(N_("Threshold"), 0.05, 0.95, 0.05, 0.5),
    }

    def build(self, plane: Axes, curve: Axes) -> None:
        plane.set(title=_("The plane of features"), xlabel="x₁", ylabel="x₂")
        plane.set(xlim=(-2.1, 5.7), ylim=(-1, 5))
        self.examples = marks.Examples(plane, marks.class_names())
        self.prediction = Prediction(plane, size=2)  # a plane is fixed by its corners
        self.wrong = marks.rings(plane, label=_("error"))
        marks.legend(plane)
        self.sigmoid = OnTheSigmoid(curve)

    def update(self, w0: float, w1: float, w2: float, threshold: float) -> list[str]:
        z, cut = w0 + POINTS @ [w1, w2], ll.logit(threshold)
        wrong = ll.classify(ll.sigmoid(z), threshold) != Y
        self.examples.show(POINTS, Y)
        self.prediction.show(w0 + self.prediction.points @ [w1, w2], cut)
        self.wrong.set_data(*POINTS[wrong].T)
        self.sigmoid.show(z, Y, threshold)
        rule = f"{wording.linear_formula(np.array([w0, w1, w2]))} ≥ {cut:z.2f}"
        notes = [_("Class 1 where {rule}").format(rule=rule), wording.errors_note(wrong)]
        if w1 == w2 == 0:
            notes.append(_("With w₁ = w₂ = 0 every point gets the same answer: no boundary."))
        return notes
