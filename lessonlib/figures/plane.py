"""A model's answers over a whole plane, as shaded bands: many times quicker than `imshow`."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from contourpy import contour_generator
from matplotlib.axes import Axes
from matplotlib.patches import PathPatch
from matplotlib.path import Path

import lessonlib as ll
from lessonlib.figures.marks import Array, moving, tint
from lessonlib.figures.scene import Point
from lessonlib.figures.style import BLUE, INK, ORANGE
from lessonlib.i18n import _

_NOWHERE = Path(np.empty((0, 2)))


def grid(across: tuple[float, float], up: tuple[float, float], size: int) -> Array:
    """size × size points, one a row."""
    x, y = np.meshgrid(np.linspace(*across, size), np.linspace(*up, size))
    return np.column_stack([x.ravel(), y.ravel()])


def polynomial(points: Array, degree: int) -> Array:
    """X for a curved boundary. The points are halved, so that their high powers stay modest."""
    return ll.with_intercept(ll.polynomial_features(points / 2, degree))


class Mesh:
    """A grid over a panel, whose limits must be set first. Values are given at its `points`."""

    def __init__(self, axes: Axes, size: int) -> None:
        self.axes = axes
        self.points = grid(axes.get_xlim(), axes.get_ylim(), size)
        self._x, self._y = self.points.T.reshape(2, size, size)

    def patch(self, colour: Any) -> PathPatch:
        patch = PathPatch(_NOWHERE, facecolor=colour, linewidth=0, zorder=0.5, animated=True)
        self.axes.add_artist(patch)
        return patch

    def between(self, values: Array, levels: Sequence[float]) -> list[Path]:
        """The area between each level and the next."""
        contours = self._contours(values)
        areas = (contours.filled(low, high) for low, high in pairwise(levels))
        return [_NOWHERE if xy[0] is None else Path(xy[0], codes[0]) for xy, codes in areas]

    def level(self, values: Array, level: float) -> Array:
        """The x and y of a contour line."""
        ((line,),) = self._contours(values).lines(level)
        return np.empty((2, 0)) if line is None else line.T

    def _contours(self, values: Array) -> Any:
        z = values.reshape(self._x.shape)
        return contour_generator(
            self._x, self._y, z, line_type="ChunkCombinedNan", fill_type="ChunkCombinedCode"
        )


class Prediction:
    """A two-class model over a plane: the deeper the shade the surer it is, and its boundary."""

    def __init__(self, axes: Axes, size: int = 60) -> None:
        self.mesh = Mesh(axes, size)
        self.points = self.mesh.points
        shades = [tint(BLUE, s) for s in (0.36, 0.23, 0.1)]
        shades += [tint(ORANGE, s) for s in (0.12, 0.28, 0.45)]
        self.bands = [self.mesh.patch(shade) for shade in shades]
        self.boundary = moving(axes, color=INK, label=_("boundary"))

    def show(self, logits: Array, cut: float = 0) -> None:
        """The colour changes where the logit is `cut`, and deepens 1 and 3 away from there."""
        # A logit equal to the cut belongs to class 1, and `between` leaves out its lower level.
        margin = logits - cut + 1e-9
        areas = self.mesh.between(margin, (-np.inf, -3, -1, 0, 1, 3, np.inf))
        for band, area in zip(self.bands, areas, strict=True):
            band.set_path(area)
        self.boundary.set_data(*self.mesh.level(margin, 0))


def snapped(point: Point | Array, reach: Array) -> dict[str, float]:
    """A pointer's place as values of the sliders x1 and x2, whose step is 0.1."""
    x1, x2 = np.clip(point, -reach, reach).round(1).tolist()
    return {"x1": x1, "x2": x2}
