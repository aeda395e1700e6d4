"""The shared mechanism: controls, pointer, errors and the still picture."""

import io
import subprocess
import sys
from base64 import b64decode

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbconvert import HTMLExporter
from PIL import Image

from lessonlib import widgets
from lessonlib.figures.scenes.boundary_refit import MOST_POINTS
from lessonlib.widgets.card import Card
from lessonlib.widgets.titles import TITLES
from tests.lessonlib.figures.scenes import make_scene
from tests.lessonlib.widgets.loops import train


def make_card(name):
    return Card(name, make_scene(name))


@pytest.fixture
def refit():
    return make_card("boundary_refit")


def place(card, x1, x2):
    """A point of the plane as the browser reports it."""
    x, y = card.scene.panels[0].transData.transform((x1, x2))
    width, height = card.camera.tile_size
    return [x / width, 1 - y / height]


def point_at(card, press, start, now=None):
    now = place(card, *(now or start))
    card.picture.set_state({"pointer": {"press": press, "start": place(card, *start), "now": now}})


def test_importing_the_widgets_loads_nothing_heavy():
    code = "import sys, lessonlib.widgets.titles; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "lessonlib.widgets" in loaded
    assert not {"matplotlib", "ipywidgets", "anywidget", "IPython"} & set(loaded)


@pytest.mark.parametrize("name", TITLES)
def test_each_function_displays_its_own_working_card(name, monkeypatch):
    shown = []
    monkeypatch.setattr("lessonlib.widgets.card.display", lambda what, **_: shown.append(what))
    assert getattr(widgets, name)(*([train] if name == "own_training_loop" else [])) is None
    card, _reminder = shown
    assert card.title == TITLES[name] and card.settings == card.scene.defaults()
    assert card.picture.frame["notes"] and not card.picture.frame["problem"]
    assert "?" in card.scene.question
    assert sorted(TITLES) == widgets.__all__


def test_an_export_shows_the_picture_with_its_alt_text():
    card = make_card("sigmoid_curve")
    data, metadata = card._repr_mimebundle_()
    output = nbformat.v4.new_output("display_data", data, metadata=metadata)
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(outputs=[output])])
    page = BeautifulSoup(HTMLExporter().from_notebook_node(notebook)[0], "html.parser")
    (image,) = page.select(".jp-OutputArea img")
    picture = Image.open(io.BytesIO(b64decode(image["src"].split(",")[1])))
    assert image["alt"] == card.scene.alt and picture.width == 2 * int(image["width"])
    assert card.scene.question in page.text and "p = 0.917" in page.text
    assert "application/vnd.jupyter.widget-view+json" in data


def test_an_error_shows_in_the_card_and_goes_with_the_next_good_frame(monkeypatch):
    card = make_card("sigmoid_curve")
    first = card.picture.frame
    with monkeypatch.context() as broken:
        broken.setattr(card.scene, "update", lambda **_settings: 1 / 0)
        card.inputs["x"].holder.value = 3
    assert "ZeroDivisionError" in card.picture.frame["problem"]
    assert card.picture.frame["notes"] == []
    card.inputs["x"].holder.value = 8
    assert card.picture.frame == first


def test_one_step_advances_the_player_until_its_end():
    player = make_card("descent").inputs["step"]
    step = player.companions[0].children[1]
    player.holder.value = 99
    step.click()
    assert player.holder.value == 100
    step.click()
    assert player.holder.value == 100


def test_a_click_adds_a_point_of_the_chosen_class_in_one_frame(refit):
    frames = []
    refit.inputs["new"].holder.value = "0"
    refit.picture.observe(frames.append, "frame")
    point_at(refit, 1, (3.5, -2.5))
    assert refit.scene.points[16:].tolist() == [[3.5, -2.5]] and refit.scene.y[-1] == 0
    assert refit.settings == {"x1": 3.5, "x2": -2.5, "new": "0"} and len(frames) == 1


def test_a_drag_moves_its_point_even_if_the_press_itself_was_dropped(refit):
    expected = refit.scene.points.tolist()
    point_at(refit, 1, expected[2], now=(3, 2))
    point_at(refit, 1, expected[2], now=(50, -1))
    expected[2] = [4, -1]
    assert refit.scene.points.tolist() == expected


def test_a_press_beside_the_plane_changes_nothing(refit):
    before = refit.scene.points.tolist()
    point_at(refit, 1, (0, -4.5), now=(0, 0))
    assert refit.scene.points.tolist() == before


def test_points_can_be_removed_down_to_one_class_and_restored(refit):
    first = refit.picture.frame
    for _point in range(20):
        refit.buttons["remove"].click()
        assert not refit.picture.frame["problem"]
    assert len(refit.scene.y) == 1 and "no examples" in refit.picture.frame["notes"][0]
    refit.buttons["start_again"].click()
    assert refit.picture.frame == first


def test_the_keyboard_can_select_and_move_a_point(refit):
    expected = refit.scene.points.tolist()
    refit.buttons["select_next"].click()
    refit.inputs["x2"].holder.value = expected[0][1] = 2.9
    assert refit.scene.points.tolist() == expected


def test_the_number_of_points_has_a_limit(refit):
    for _point in range(MOST_POINTS):
        refit.scene.add(refit.settings)
    refit.buttons["add"].click()
    assert len(refit.scene.y) == MOST_POINTS and "no room" in refit.picture.frame["notes"][-1]


def noting_after_each_step(X, y, rate, steps):
    return train(X, y, rate, steps)[0], train(X, y, rate, steps + 1)[1][1:]


def spoiling_its_input(X, y, rate, steps):
    result = train(X, y, rate, steps)
    X[:], y[:] = 0, 0
    return result


@pytest.mark.parametrize(
    ("loop", "said"),
    [
        (train, "✓"),
        (noting_after_each_step, "✓"),
        (spoiling_its_input, "✓"),
        (lambda X, y, rate, steps: train(X, y, -rate, steps), "weights differ"),
        (lambda X, y, rate, steps: train(X, y, rate, steps - 1), "weights differ"),
        (lambda *given: (train(*given)[0], train(*given)[1][:1]), "losses do not"),
        (lambda *given: (train(*given)[0], train(*given)[1] * 2), "losses do not"),
        (lambda *given: None, "returns nothing yet"),
        (lambda *given: train(*given)[0], "must return (w, losses)"),
        (lambda *given: train(*given)[::-1], "must return (w, losses)"),
        (lambda *given: "text", "must return (w, losses)"),
        (lambda *given: ([float("nan"), 0], [1]), "blown up"),
        (lambda X, y: None, "TypeError"),
        (lambda *given: sys.exit("bye"), "SystemExit: bye"),
    ],
)
def test_any_training_loop_gets_an_answer_in_the_card(loop, said):
    card = Card("own_training_loop", widgets.scene_class("own_training_loop")(loop))
    first = card.picture.frame
    card.inputs["steps"].holder.value = 10
    frame = card.picture.frame
    assert said in (frame["problem"] or frame["notes"][-1])
    assert frame["windows"] != first["windows"]  # the reference is drawn whatever happens
