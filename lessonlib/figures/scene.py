"""A scene: a figure that is built once, and whose moving parts then follow its controls."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from typing import Any, ClassVar

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lessonlib.figures.controls import Control
from lessonlib.figures.style import STYLE

Settings = dict[str, Any]
Point = tuple[float, float]

# In inches. Every panel has a tile of the same size, so a narrow window can stack the tiles.
TILE_WIDTH, TILE_HEIGHT = 3.6, 3.4
LEFT, RIGHT, BOTTOM, TOP = 0.62, 0.16, 0.92, 0.32


class Problem(Exception):
    """Raised by `update` once it has drawn what it can. The reader sees its message."""


class Scene:
    """Subclasses give the texts, the controls, `build` and `update`.

    `build(*panels)` draws what never changes, and makes the moving parts with `animated=True`.
    `update(**settings)` moves them, and returns the numbers worth reading as short notes. It may
    run beside a notebook's cells on another thread, so it leaves pyplot and mathtext alone.
    """

    question: ClassVar[str]  # to answer before touching anything
    discovery: ClassVar[str]
    alt: ClassVar[str]
    controls: ClassVar[Mapping[str, Control]]
    # The label of each button's method, which takes the settings and returns those to change.
    actions: ClassVar[Mapping[str, str]] = {}
    rows: ClassVar[int] = 1
    columns: ClassVar[int] = 2
    draggable: ClassVar[bool] = False

    build: Callable[..., None]
    update: Callable[..., list[str]]
    # If draggable, these follow the pointer on the first panel, and return settings to change.
    press: Callable[[Point, Settings], Settings]
    drag: Callable[[Point], Settings]

    def __init__(self) -> None:
        size = (self.columns * TILE_WIDTH, self.rows * TILE_HEIGHT)
        with own_style():
            self.figure = Figure(size)
            self.panels = [self._add_panel(index) for index in range(self.rows * self.columns)]
            self.build(*self.panels)

    @classmethod
    def defaults(cls) -> Settings:
        return {name: control.value for name, control in cls.controls.items()}

    def _add_panel(self, index: int) -> Axes:
        row, column = divmod(index, self.columns)
        width, height = self.figure.get_size_inches()
        return self.figure.add_axes(
            (
                (column * TILE_WIDTH + LEFT) / width,
                ((self.rows - 1 - row) * TILE_HEIGHT + BOTTOM) / height,
                (TILE_WIDTH - LEFT - RIGHT) / width,
                (TILE_HEIGHT - BOTTOM - TOP) / height,
            )
        )


def own_style() -> AbstractContextManager[None]:
    """The course's look, whatever style the reader has chosen for their own plots."""
    return matplotlib.style.context(["default", STYLE])
