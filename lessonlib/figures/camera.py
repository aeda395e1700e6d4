"""Quick pictures of a scene: the background is drawn once, and a frame adds the moving parts.

Each panel has a tile, with its title, axes and legend. Only the tile's window, which is the area
within the axes, ever changes, so a frame need hold nothing else.
"""

import io

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image

from lessonlib.figures.scene import Point, Scene, own_style

PIXEL_RATIO = 2
MARGIN = 2  # pixels around a window, for rounding

Box = tuple[int, int, int, int]  # left, top, right, bottom


class Camera:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        # More than two panels are shown smaller, to fit the page.
        scene.figure.set_dpi(220 if len(scene.panels) <= 2 else 180)
        self._canvas = FigureCanvasAgg(scene.figure)
        with own_style():
            self._canvas.draw()
        self._backgrounds = [
            self._canvas.copy_from_bbox(axes.bbox.padded(MARGIN)) for axes in scene.panels
        ]
        self._moving = sorted(
            (part for axes in scene.panels for part in axes.get_children() if part.get_animated()),
            key=lambda part: part.get_zorder(),
        )
        width, height = self.picture().size
        self.tile_size = width, height = width // scene.columns, height // scene.rows
        self.tiles: list[Box] = [
            (column * width, row * height, (column + 1) * width, (row + 1) * height)
            for row in range(scene.rows)
            for column in range(scene.columns)
        ]
        self.windows = [self._window(axes) for axes in scene.panels]

    def clear(self) -> None:
        for background in self._backgrounds:
            self._canvas.restore_region(background)

    def shoot(self) -> None:
        self.clear()
        for part in self._moving:
            part.draw(self._canvas.renderer)

    def picture(self) -> Image.Image:
        """A view of the canvas, not a copy: the next shot overwrites it."""
        size, pixels = self._canvas.get_width_height(), self._canvas.buffer_rgba()
        return Image.frombuffer("RGBX", size, pixels, "raw", "RGBX", 0, 1)

    def jpeg(self, box: Box | None = None) -> bytes:
        # Several times quicker than PNG, and at two pixels to the point as sharp to the eye.
        encoded = io.BytesIO()
        self.picture().crop(box).save(encoded, "JPEG", quality=85)
        return encoded.getvalue()

    def locate(self, across: float, down: float) -> Point:
        """The data coordinates of a place given as fractions of the first tile."""
        width, height = self.tile_size
        pixel = (across * width, (self._scene.rows - down) * height)
        x, y = self._scene.panels[0].transData.inverted().transform(pixel)
        return float(x), float(y)

    def _window(self, axes: Axes) -> Box:
        left, bottom, right, top = map(round, axes.bbox.padded(MARGIN).extents)
        height = self.picture().height
        return left, height - top, right, height - bottom
