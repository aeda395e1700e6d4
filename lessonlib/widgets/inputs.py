"""The ipywidgets control for each kind of setting."""

from dataclasses import dataclass
from decimal import Decimal

import ipywidgets as ipw

from lessonlib.figures.controls import Choice, Control, Player, Scale, Slider, Switch
from lessonlib.i18n import _

MILLISECONDS_A_STEP = 120


@dataclass(frozen=True)
class Input:
    holder: ipw.ValueWidget  # has the value
    companions: tuple[ipw.Widget, ...] = ()  # shown after it


def make_input(control: Control) -> Input:
    shared = {"description": _(control.label), "value": control.value}
    match control:
        case Slider(low=low, high=high, step=step):
            decimals = -int(Decimal(str(step)).as_tuple().exponent)
            kind = ipw.FloatSlider if decimals else ipw.IntSlider
            shape = f".{decimals}f"
            return Input(kind(min=low, max=high, step=step, readout_format=shape, **shared))
        case Scale(options=options):
            return Input(ipw.SelectionSlider(options=[(f"{x:g}", x) for x in options], **shared))
        case Choice(options=options):
            return Input(ipw.Dropdown(options=[(_(options[x]), x) for x in options], **shared))
        case Switch():
            return Input(ipw.Checkbox(indent=False, **shared))
        case Player(high=high):
            slider = ipw.IntSlider(max=high, **shared)
            return Input(slider, (_transport(slider),))


def _transport(slider: ipw.IntSlider) -> ipw.HBox:
    play = ipw.Play(slider.value, max=slider.max, interval=MILLISECONDS_A_STEP, show_repeat=False)
    # Linked in the browser, where steps that the kernel has no time for are dropped, not queued.
    ipw.jslink((play, "value"), (slider, "value"))
    step = ipw.Button(description=_("One step"))
    step.on_click(lambda _button: setattr(slider, "value", slider.value + 1))
    return ipw.HBox([play, step])
