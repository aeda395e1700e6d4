"""The moving parts that scenes share. Points are lines, since `scatter` is slow."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.colors import to_rgb
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from matplotlib.text import Text
from numpy.typing import ArrayLike, NDArray

from lessonlib.figures.style import CLASS_COLOURS, CLASSES, GREY, INK, ORANGE, RED
from lessonlib.i18n import _

Array = NDArray[Any]
Style = dict[str, Any]

# A legend goes below its panel, where nothing that moves can cover it.
BELOW: Style = {
    "loc": "upper center",
    "bbox_to_anchor": (0.42, -0.235),
    "borderaxespad": 0,
    "borderpad": 0.1,
    "columnspacing": 1,
    "handlelength": 1.7,
    "handletextpad": 0.5,
    "labelspacing": 0.4,
}


def moving(axes: Axes, **style: Any) -> Line2D:
    """An empty line or set of markers, to be placed with `set_data`."""
    return axes.plot([], [], animated=True, **style)[0]


def dot(axes: Axes, **style: Any) -> Line2D:
    """Marks where the reader is."""
    look = {"color": INK, "marker": "D", "markersize": 7, "markeredgecolor": "white"}
    return moving(axes, linestyle="none", zorder=5, **look | style)


def rings(axes: Axes, **style: Any) -> Line2D:
    """Circles that single out some points."""
    look = {"color": RED, "marker": "o", "markersize": 11, "markeredgewidth": 1.3}
    return moving(axes, linestyle="none", fillstyle="none", zorder=4, **look | style)


def rule(axes: Axes, **style: Any) -> Line2D:
    """A level line across the panel, to be placed with `set_ydata([y])`."""
    look: Style = {"color": INK, "linewidth": 1, "linestyle": "--"}
    return axes.axhline(animated=True, **look | style)


def cursor(axes: Axes) -> Line2D:
    """An upright line, to be placed with `set_xdata([x])`."""
    return axes.axvline(animated=True, color=GREY, linewidth=0.8)


def caption(axes: Axes, **style: Any) -> Text:
    """Moving text. Laying it out is slow, so most numbers belong in a scene's notes."""
    look: Style = {"ha": "center", "va": "bottom", "clip_on": True}
    return axes.text(0, 0, "", animated=True, **look | style)


def guide(axes: Axes, level: float, **style: Any) -> None:
    look: Style = {"color": GREY, "linewidth": 0.8, "linestyle": ":"}
    axes.axhline(level, **look | style)


def legend(axes: Axes, columns: int = 2) -> None:
    axes.legend(ncols=columns, **BELOW)


def plain_ticks(axis: Axis, ticks: Sequence[int]) -> None:
    """For a logarithmic axis, whose own labels would need mathtext."""
    axis.set_ticks(ticks, [str(tick).replace("-", "−") for tick in ticks])
    axis.set_ticks([], minor=True)


def tint(colour: str, strength: float) -> tuple[float, float, float]:
    """The colour mixed with white: unlike transparency, this costs nothing to draw."""
    red, green, blue = (1 - strength * (1 - channel) for channel in to_rgb(colour))
    return red, green, blue


def class_names(count: int = 2) -> list[str]:
    return [_("class {number}").format(number=number) for number in range(count)]


class Bars:
    """Upright bars of one colour, drawn as a single broken line. The width is in points."""

    def __init__(self, axes: Axes, width: float, **style: Any) -> None:
        self.line = moving(axes, linewidth=width, solid_capstyle="butt", **style)

    def show(self, x: ArrayLike, top: ArrayLike) -> None:
        x, bottom, top, gap = np.broadcast_arrays(x, 0, top, np.nan)
        self.line.set_data(np.repeat(x, 3), np.column_stack([bottom, top, gap]).ravel())


class Examples:
    """Points in their classes' colours and shapes."""

    def __init__(self, axes: Axes, names: Sequence[str], **style: Any) -> None:
        self.lines = [
            moving(axes, label=name, zorder=3, **look | style)
            for name, look in zip(names, CLASSES, strict=False)
        ]

    def show(self, points: Array, classes: Array) -> None:
        for number, line in enumerate(self.lines):
            line.set_data(*points[classes == number].T)


class LabelledBars:
    """A bar for each class, with a number on it."""

    def __init__(self, axes: Axes) -> None:
        axes.set_xlim(-0.6, 2.6)
        axes.set_xticks(range(3), class_names(3))
        self.bars = [Bars(axes, 38, color=colour) for colour in CLASS_COLOURS]
        self.labels = [caption(axes, size=9) for _bar in self.bars]

    def show(self, heights: Array, labels: Sequence[str]) -> None:
        for place, (height, label) in enumerate(zip(heights, labels, strict=True)):
            self.bars[place].show(place, height)
            self.labels[place].set(text=label, x=place, y=max(height, 0))


class Verdict:
    """Shades the stretch of the x axis where a one-feature model says class 1."""

    def __init__(self, axes: Axes, label: str | None = None) -> None:
        self.span = Rectangle((0, 0), 0, 1, transform=axes.get_xaxis_transform(), label=label)
        self.span.set(facecolor=tint(ORANGE, 0.16), linewidth=0, zorder=0.5, animated=True)
        axes.add_artist(self.span)

    def show(self, x: Array, is_one: Array) -> None:
        inside = x[is_one]
        self.span.set_bounds(*((inside[0], 0, np.ptp(inside), 1) if inside.size else (0, 0, 0, 1)))
