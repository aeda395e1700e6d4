"""Classes that no straight line separates, and the polynomial features that do."""

from collections.abc import Callable
from typing import ClassVar

from matplotlib.axes import Axes

import lessonlib as ll
from lessonlib.figures import marks, wording
from lessonlib.figures.controls import Choice, Slider
from lessonlib.figures.logits import OnTheSigmoid
from lessonlib.figures.plane import Prediction, polynomial
from lessonlib.figures.scene import Scene
from lessonlib.i18n import N_, _

DATA: dict[str, Callable[..., ll.data.Dataset]] = {"xor": ll.data.xor, "rings": ll.data.rings}
RIDGE = 1e-3  # with enough features the classes become separable


class CurvedClasses(Scene):
    question = N_(
        "What share of these points can a straight boundary get right? What is the lowest degree "
        "of features that separates them?"
    )
    discovery = N_(
        "Degree 2 is enough for both: x₁·x₂ solves XOR, and x₁² + x₂² solves the rings. The model "
        "is still linear in its features. Its boundary looks curved only because we draw it over "
        "x₁ and x₂."
    )
    alt = N_(
        "Points in an XOR pattern or in two rings, with the boundary of a model on polynomial "
        "features, and the same points placed along the sigmoid."
    )
    controls: ClassVar = {
        "data": Choice(N_("Data"), {"xor": N_("XOR"), "rings": N_("Rings")}, "xor"),
        "degree": Slider(N_("Degree of the features"), 1, 6, 1, 1),
        "noise": Slider(N_("Noise"), 0.1, 0.5, 0.05, 0.3),
    }

    def build(self, plane: Axes, curve: Axes) -> None:
        plane.set(title=_("The plane of features"), xlabel="x₁", ylabel="x₂")
        plane.set(xlim=(-3.5, 3.5), ylim=(-2.7, 2.7))
        self.examples = marks.Examples(plane, marks.class_names(), markersize=5)
        self.prediction = Prediction(plane)
        marks.legend(plane, 3)
        self.sigmoid = OnTheSigmoid(curve)

    def update(self, data: str, degree: int, noise: float) -> list[str]:
        points, y = DATA[data](80, noise)
        X = polynomial(points, degree)
        w = ll.fit(X, y, RIDGE).w
        self.examples.show(points, y)
        self.prediction.show(polynomial(self.prediction.points, degree) @ w)
        self.sigmoid.show(X @ w, y)
        names = ["x₁", "x₂", "x₁²", "x₁·x₂", "x₂²", "…"][: len(w) - 1]
        return [
            _("Features ({count}): {names}").format(count=len(w) - 1, names=", ".join(names)),
            wording.errors_note(ll.predict(X, w) != y),
        ]
