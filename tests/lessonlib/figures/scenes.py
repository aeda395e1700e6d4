"""Scenes and their settings, for the tests of figures and widgets."""

import numpy as np

from lessonlib import widgets
from lessonlib.figures.controls import Choice, Player, Scale, Slider, Switch
from tests.lessonlib.widgets.loops import train


def make_scene(name):
    return widgets.scene_class(name)(*([train] if name == "own_training_loop" else []))


def values(control):
    """Every value that the control can take."""
    match control:
        case Slider(low=low, high=high, step=int(step)):
            return list(range(low, high + 1, step))
        case Slider(low=low, high=high, step=step):
            return np.arange(low, high + step / 2, step).round(6).tolist()
        case Scale(options=options) | Choice(options=options):
            return list(options)
        case Player(high=high):
            return list(range(high + 1))
        case Switch():
            return [False, True]
