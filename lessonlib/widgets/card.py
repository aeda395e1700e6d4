"""The one mechanism behind every widget: a scene, its controls, and a new frame on each change.

A fast drag leaves no backlog, because ipywidgets sends a control's next value only when the
kernel has dealt with the last one.
"""

from base64 import b64encode
from collections.abc import Callable
from html import escape
from typing import Any

import ipywidgets as ipw
from IPython.display import display

from lessonlib.figures.camera import PIXEL_RATIO, Camera
from lessonlib.figures.scene import Problem, Scene, Settings
from lessonlib.i18n import _
from lessonlib.widgets.inputs import make_input
from lessonlib.widgets.picture import Picture
from lessonlib.widgets.titles import TITLES


class Card(ipw.VBox):
    def __init__(self, name: str, scene: Scene) -> None:
        self.scene = scene
        self.camera = Camera(scene)
        self.title = _(TITLES[name])
        self.inputs = {key: make_input(control) for key, control in scene.controls.items()}
        self.buttons = {key: self._button(key, label) for key, label in scene.actions.items()}
        self._changing = False
        self.picture = Picture(setup=self._setup(), frame=self._frame(dict))

        self.picture.observe(self._follow_pointer, "pointer")
        for one in self.inputs.values():
            one.holder.observe(lambda _change: self._change(dict), "value")
        controls = [w for one in self.inputs.values() for w in (one.holder, *one.companions)]
        parts = [
            ipw.HTML(self._heading()),
            ipw.Box(controls, _dom_classes=["logreg-controls"]),
            ipw.Box(list(self.buttons.values()), _dom_classes=["logreg-actions"]),
            self.picture,
            ipw.HTML(self._discovery()),
        ]
        super().__init__(parts, _dom_classes=["logreg-card"])

    def show(self) -> None:
        display(self)
        # In a reopened notebook JupyterLab puts "model not found" in the widget's place.
        reminder = _("To start this widget, run the notebook's first cell and then this one.")
        markup = f'<small class="logreg-reminder">{reminder}</small>'
        display({"text/html": markup, "text/plain": reminder}, raw=True)

    @property
    def settings(self) -> Settings:
        return {key: one.holder.value for key, one in self.inputs.items()}

    def _change(self, act: Callable[[], Settings]) -> None:
        if not self._changing:
            self.picture.frame = self._frame(act)

    def _frame(self, act: Callable[[], Settings]) -> dict[str, Any]:
        """Apply the settings that `act` returns, and draw the outcome once."""
        self._changing = True
        try:
            for key, value in act().items():
                self.inputs[key].holder.value = value
            notes, problem = self._update()
            self.camera.shoot()
        # Jupyter hides whatever a callback raises, so it is shown in the card instead.
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            problem = _("The picture could not be drawn. {cause}").format(cause=cause)
            notes = []
            self.camera.clear()
        finally:
            self._changing = False
        windows = list(map(self.camera.jpeg, self.camera.windows))
        return {"windows": windows, "notes": notes, "problem": problem}

    def _update(self) -> tuple[list[str], str]:
        try:
            return self.scene.update(**self.settings), ""
        except Problem as problem:
            return [], str(problem)

    def _button(self, method: str, label: str) -> ipw.Button:
        act = getattr(self.scene, method)
        button = ipw.Button(description=_(label))
        button.on_click(lambda _button: self._change(lambda: act(self.settings)))
        return button

    def _follow_pointer(self, change: Any) -> None:
        def act() -> Settings:
            pointer, changes = change.new, {}
            if pointer["press"] != change.old.get("press"):
                changes = self.scene.press(self.camera.locate(*pointer["start"]), self.settings)
            if pointer["now"] != pointer["start"]:
                changes |= self.scene.drag(self.camera.locate(*pointer["now"]))
            return changes

        self._change(act)

    def _setup(self) -> dict[str, Any]:
        camera = self.camera
        alts = [_(self.scene.alt), *(panel.get_title() for panel in self.scene.panels[1:])]
        return {
            "tiles": list(map(camera.jpeg, camera.tiles)),
            "alts": alts,
            "tile_size": camera.tile_size,
            "window_corner": camera.windows[0][:2],
            "pixel_ratio": PIXEL_RATIO,
            "columns": self.scene.columns,
            "draggable": self.scene.draggable,
            "play_labels": [_("Play or pause"), _("Back to the start")],
        }

    def _heading(self) -> str:
        lead = _("Predict first.")  # not inside the f-string, where gettext would miss it
        return (
            f'<p class="logreg-title"><b>{escape(self.title)}</b></p>'
            f"<p><b>{lead}</b> {escape(_(self.scene.question))}</p>"
        )

    def _discovery(self) -> str:
        summary, text = _("What to discover"), _(self.scene.discovery)
        return f"<details><summary>{summary}</summary><p>{escape(text)}</p></details>"

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The live widget, and a still picture for GitHub, exports and other readers of files."""
        frame, alt = self.picture.frame, _(self.scene.alt)
        still = b64encode(self.camera.jpeg()).decode("ascii")
        width = self.camera.picture().width // PIXEL_RATIO
        # nbconvert's default template drops the alt text of a plain image, and keeps HTML's.
        page = (
            f'{self._heading()}<img src="data:image/jpeg;base64,{still}" alt="{escape(alt)}" '
            f'width="{width}" style="max-width: 100%">'
            f"<p>{escape(frame['problem'] or ' · '.join(frame['notes']))}</p>{self._discovery()}"
        )
        data = super()._repr_mimebundle_(**options)
        data |= {"text/html": page, "image/jpeg": still, "text/plain": self.title}
        return data, {"image/jpeg": {"alt": alt, "width": width}}
