"""What holds for every scene, at any setting."""

import itertools
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib import rc_context
from matplotlib.transforms import Bbox

from lessonlib import widgets
from lessonlib.figures.camera import Camera
from lessonlib.i18n import LANGUAGES, language
from tests.lessonlib.figures.scenes import make_scene, values

pytestmark = pytest.mark.filterwarnings("error")  # a missing glyph is a warning too


@pytest.fixture(scope="module", params=widgets.__all__)
def studio(request):
    scene = make_scene(request.param)
    return scene, Camera(scene)


def pixels(studio, **changes):
    scene, camera = studio
    scene.update(**scene.defaults() | changes)
    camera.shoot()
    return np.array(camera.picture())


def assert_sound(scene, chosen):
    notes = scene.update(**chosen)
    assert notes and all(notes)
    # Only the softmax bars may show these, since overflow is their lesson.
    if "shift" not in chosen:
        assert not re.search(r"\b(nan|inf)\b", " ".join(notes)), (chosen, notes)


def test_the_extremes_and_zeros_of_all_controls_go_together(studio):
    scene, _camera = studio
    everything = map(values, scene.controls.values())
    corners = [dict.fromkeys([all_[0], all_[-1], *{0} & set(all_)]) for all_ in everything]
    for corner in itertools.product(*corners):
        assert_sound(scene, dict(zip(scene.controls, corner, strict=True)))


@settings(max_examples=12)
@given(st.data())
def test_any_setting_draws_within_the_windows_and_leaves_no_trace(studio, data):
    scene, camera = studio
    choices = {key: st.sampled_from(values(one)) for key, one in scene.controls.items()}
    chosen = data.draw(st.fixed_dictionaries(choices))
    first = pixels(studio)
    assert_sound(scene, chosen)
    other = pixels(studio, **chosen)
    for left, top, right, bottom in camera.windows:
        other[top:bottom, left:right] = first[top:bottom, left:right]
    assert np.array_equal(other, first)
    assert np.array_equal(pixels(studio), first)


def test_each_control_starts_on_a_value_of_its_own_and_changes_the_picture(studio):
    first = pixels(studio)
    for key, control in studio[0].controls.items():
        place = values(control).index(control.value)
        neighbour = values(control)[place - 1 if place else 1]
        assert not np.array_equal(pixels(studio, **{key: neighbour}), first), key


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("name", widgets.__all__)
def test_text_stays_on_its_tile_and_the_legend_clear_of_the_axis(name, lang):
    with language(lang):
        scene = make_scene(name)
    camera = Camera(scene)
    height = camera.picture().height
    for axes, (left, top, right, bottom) in zip(scene.panels, camera.tiles, strict=True):
        tile = Bbox.from_extents(left, height - bottom, right, height - top)
        texts = [axes.title, axes.xaxis.label, axes.yaxis.label, axes.get_legend()]
        boxes = [text.get_window_extent() for text in texts if text]
        assert axes.get_title()
        assert all(tile.contains(*corner) for box in boxes for corner in box.corners()), texts
        assert not any(a.fully_overlaps(b) for a, b in itertools.combinations(boxes, 2)), texts


def test_the_readers_own_plot_style_changes_nothing():
    def picture():
        scene = make_scene("sigmoid_curve")
        return pixels((scene, Camera(scene)))

    with rc_context({"axes.facecolor": "black", "font.size": 30, "axes.grid": True}):
        styled = picture()
    assert np.array_equal(styled, picture())
