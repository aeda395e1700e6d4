"""Quick pictures of a scene: the background is drawn once, and a frame adds the moving parts."""

import io

from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image

from lessonlib.figures.scene import Point, Scene, own_style

PIXEL_RATIO = 2


class Camera:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        # More than two panels are shown smaller, to fit the page.
        scene.figure.set_dpi(220 if len(scene.panels) <= 2 else 180)
        self._canvas = FigureCanvasAgg(scene.figure)
        with own_style():
            self._canvas.draw()
        self._background = self._canvas.copy_from_bbox(scene.figure.bbox)
        self._moving = sorted(
            (part for axes in scene.panels for part in axes.get_children() if part.get_animated()),
            key=lambda part: part.get_zorder(),
        )
        width, height = self._canvas.get_width_height()
        self.tile_size = (width // scene.columns, height // scene.rows)

    def shoot(self) -> Image.Image:
        self._canvas.restore_region(self._background)
        for part in self._moving:
            part.draw(self._canvas.renderer)
        return self.last_shot()

    def background(self) -> Image.Image:
        self._canvas.restore_region(self._background)
        return self.last_shot()

    def last_shot(self) -> Image.Image:
        """A view of the canvas, not a copy: the next shot overwrites it."""
        size = self._canvas.get_width_height()
        return Image.frombuffer("RGBX", size, self._canvas.buffer_rgba(), "raw", "RGBX", 0, 1)  # type: ignore[arg-type]

    def tiles(self, shot: Image.Image) -> list[Image.Image]:
        width, height = self.tile_size
        return [
            shot.crop((left, top, left + width, top + height))
            for top in range(0, self.scene.rows * height, height)
            for left in range(0, self.scene.columns * width, width)
        ]

    def locate(self, across: float, down: float) -> Point:
        """The data coordinates of a place given as fractions of the first tile."""
        width, height = self.tile_size
        pixel = (across * width, (self.scene.rows - down) * height)
        x, y = self.scene.panels[0].transData.inverted().transform(pixel)
        return float(x), float(y)


def jpeg(image: Image.Image) -> bytes:
    # Several times quicker than PNG, and at two pixels to the point just as sharp to the eye.
    encoded = io.BytesIO()
    image.save(encoded, "JPEG", quality=85)
    return encoded.getvalue()
