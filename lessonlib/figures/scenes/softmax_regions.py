"""A softmax model of three clouds: its regions, and its probabilities at one point."""

from typing import ClassVar

import numpy as np
from matplotlib.axes import Axes

import lessonlib as ll
from lessonlib.figures import marks, wording
from lessonlib.figures.controls import Slider
from lessonlib.figures.plane import Mesh, snapped
from lessonlib.figures.scene import Point, Scene, Settings
from lessonlib.figures.style import CLASS_COLOURS, INK
from lessonlib.i18n import N_, _

POINTS, Y = ll.data.blobs(60, ((-1.7, -0.9), (1.7, -0.9), (0, 1.4)), 0.75, seed=1)
W = ll.fit_softmax(ll.with_intercept(POINTS), Y, 0.05).w
REACH = np.array([4, 3])
LEADS = (0, 1, 3, np.inf)  # of the best logit over the next, at which the shade deepens


class SoftmaxRegions(Scene):
    question = N_(
        "Can a class win at a point where its probability is under 0.5? If every weight is "
        "doubled, do the borders move? Click or drag on the plane to move the probe."
    )
    discovery = N_(
        "Two classes tie where their logits are equal, so every border is straight. Where the "
        "three borders meet, each class has 1/3, and near there a class wins with far less than "
        "half. Scaling all the weights changes how sure the model is, but not its answers."
    )
    alt = N_(
        "A plane divided among three classes by straight borders, and bars for the three "
        "probabilities at one point."
    )
    controls: ClassVar = {
        "x1": Slider(N_("Probe: x₁"), -4, 4, 0.1, 0.8),
        "x2": Slider(N_("Probe: x₂"), -3, 3, 0.1, 0.2),
        "scale": Slider(N_("Multiply all weights by"), 0, 4, 0.1, 1),
        "bonus": Slider(N_("Add to the intercept of class 2"), -4, 4, 0.1, 0),
    }
    draggable = True

    def build(self, plane: Axes, bars: Axes) -> None:
        plane.set(title=_("The plane of features"), xlabel="x₁", ylabel="x₂")
        plane.set(xlim=(-4.2, 4.2), ylim=(-3.2, 3.2))
        self.mesh = Mesh(plane, 70)
        self.bands = [
            [self.mesh.patch(marks.tint(colour, shade)) for shade in (0.1, 0.24, 0.38)]
            for colour in CLASS_COLOURS
        ]
        self.borders = [marks.moving(plane, color=INK, linewidth=1.5) for _class in range(2)]
        self.examples = marks.Examples(plane, marks.class_names(3), markersize=5)
        self.probe = marks.dot(plane, markersize=9, label=_("probe"))
        marks.legend(plane)
        bars.set(title=_("At the probe"), ylabel=_("probability"), ylim=(0, 1.12))
        self.bars = marks.LabelledBars(bars)

    def update(self, x1: float, x2: float, scale: float, bonus: float) -> list[str]:
        weights = scale * (W + np.outer([1, 0, 0], [0, 0, bonus]))
        logits = (ll.with_intercept(self.mesh.points) @ weights).T
        leads = [logits[k] - np.maximum(logits[k - 1], logits[k - 2]) for k in range(3)]
        for bands, lead in zip(self.bands, leads, strict=True):
            for band, area in zip(bands, self.mesh.between(lead, LEADS), strict=True):
                band.set_path(area)
        for border, lead in zip(self.borders, leads, strict=False):  # two outlines hold all three
            border.set_data(*self.mesh.level(lead, 0))
        self.examples.show(POINTS, Y)
        self.probe.set_data([x1], [x2])
        z = np.array([1, x1, x2]) @ weights
        p = ll.softmax(z)
        self.bars.show(p, [f"{share:.3f}" for share in p])
        winner = _("Prediction: class {number}").format(number=p.argmax())
        return [
            wording.vector("z", z, 2),
            wording.vector("p", p, 3),
            winner if scale else _("With all weights zero, the three classes tie everywhere."),
        ]

    def press(self, point: Point, settings: Settings) -> Settings:
        return self.drag(point)

    def drag(self, point: Point) -> Settings:
        return snapped(point, REACH)
