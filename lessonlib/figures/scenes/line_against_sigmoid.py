"""A least-squares line and a logistic fit to the same tumours, one of which can be moved."""

from typing import ClassVar

import numpy as np
from matplotlib.axes import Axes

import lessonlib as ll
from lessonlib.figures import marks
from lessonlib.figures.controls import Slider
from lessonlib.figures.marks import Array
from lessonlib.figures.scene import Scene
from lessonlib.figures.style import INK
from lessonlib.i18n import N_, _

SIZES = np.linspace(0, 17, 681)
RIDGE = 0.01  # the classes are separable, so without it the sigmoid would become a step


class LineAgainstSigmoid(Scene):
    question = N_(
        "Both models call a tumour malignant where their output is at least 0.5. We add one more "
        "malignant tumour, a huge one. Can so obvious a case make either model worse?"
    )
    discovery = N_(
        "The line pays for an output above 1 as for any other miss, so it tilts towards the huge "
        "tumour and lets a smaller malignant one slip under 0.5. The sigmoid is already near 1 "
        "there and has no reason to move."
    )
    alt = N_(
        "Benign and malignant tumours by size, with a least-squares line on one plot and a "
        "sigmoid on the other."
    )
    controls: ClassVar = {"size": Slider(N_("Size of the added tumour, cm"), 4, 16, 0.5, 6)}

    def build(self, left: Axes, right: Axes) -> None:
        self.line = Model(left, _("A straight line"))
        self.sigmoid = Model(right, _("Logistic regression"))
        left.legend(handles=self.line.tumours.lines, **marks.BELOW)
        right.legend(handles=[self.sigmoid.verdict.span, self.sigmoid.missed], **marks.BELOW)

    def update(self, size: float) -> list[str]:
        x, y = ll.data.tumour_sizes(far_off=size)
        X, everywhere = ll.with_intercept(x), ll.with_intercept(SIZES)
        line = np.linalg.lstsq(X, y)[0]
        w = ll.fit(X, y, RIDGE).w
        return [
            self.line.show(x, y, X @ line, everywhere @ line, (0.5 - line[0]) / line[1]),
            self.sigmoid.show(
                x, y, ll.predict_proba(X, w), ll.predict_proba(everywhere, w), ll.boundary_point(w)
            ),
        ]


class Model:
    def __init__(self, axes: Axes, name: str) -> None:
        data = ll.data.tumour_sizes()
        self.name = name
        axes.set(title=name, xlabel=data.features[0], ylabel=_("the model's output"))
        axes.set(xlim=(-0.3, SIZES[-1]), ylim=(-0.4, 1.7), yticks=[0, 0.5, 1, 1.5])
        axes.set_xticks(range(0, 17, 4))
        marks.rule(axes, y=0.5)
        self.tumours = marks.Examples(axes, data.classes, markersize=5)
        self.curve = marks.moving(axes, color=INK)
        self.missed = marks.rings(axes, label=_("error"), markersize=10)
        self.verdict = marks.Verdict(axes, _("called malignant"))

    def show(self, x: Array, y: Array, outputs: Array, curve: Array, cut: float) -> str:
        wrong = (outputs >= 0.5) != y
        self.tumours.show(np.column_stack([x, y]), y)
        self.curve.set_data(SIZES, curve)
        self.verdict.show(SIZES, curve >= 0.5)
        self.missed.set_data(x[wrong], y[wrong])
        note = _("{model}: malignant from {cut:.2f} cm, errors: {count}")
        return note.format(model=self.name, cut=cut, count=wrong.sum())
