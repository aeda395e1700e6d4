"""The picture in the browser: its tiles, the notes under it, and the pointer on it."""

from importlib.resources import files

import anywidget
import traitlets


class Picture(anywidget.AnyWidget):
    _esm = (files(__package__) / "picture.js").read_text(encoding="utf-8")
    _css = (files(__package__) / "picture.css").read_text(encoding="utf-8")

    # What never changes: the tiles as JPEG files, their sizes and their alt texts.
    setup = traitlets.Dict().tag(sync=True)
    # {"windows", "notes", "problem"}: one trait, so that a frame is one message.
    frame = traitlets.Dict().tag(sync=True)
    # {"press", "start", "now"}: state and not events, so that ipywidgets can drop stale moves.
    pointer = traitlets.Dict().tag(sync=True, echo_update=False)
