"""What only a browser can show of the widgets: pointer, playing, backlog, themes and sizes."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser import driving
from tests.browser.widget_moves import changes_picture, picture

SLOW_LOOP = """import time
def train(X, y, rate, steps):
    time.sleep(0.5)
    return [rate, steps], [1]
widgets.own_training_loop(train)"""


@pytest.fixture(scope="module")
def notebook(browser, lab):
    driving.write_notebook(lab.root / "widgets.ipynb", ["from lessonlib import widgets", ""])
    with (
        driving.new_page(browser, pixel_ratio=2) as page,
        driving.Notebook(page, lab, "widgets.ipynb") as notebook,
    ):
        notebook.run_cell(0)
        yield notebook


def show(notebook, source):
    card = notebook.run_cell(1, source).locator(".logreg-card")
    picture(card)
    return card


def drag(target, start, end, steps=1):
    """From one place to another, each given as fractions of the target's box."""
    target.scroll_into_view_if_needed()
    box, mouse = target.bounding_box(), target.page.mouse
    mouse.move(box["x"] + start[0] * box["width"], box["y"] + start[1] * box["height"])
    mouse.down()
    mouse.move(box["x"] + end[0] * box["width"], box["y"] + end[1] * box["height"], steps=steps)
    mouse.up()


def test_the_mouse_adds_a_point_and_drags_it(notebook):
    card = show(notebook, "widgets.boundary_refit()")
    plane, x1 = card.get_by_role("img").first, card.locator(".widget-readout").first
    drag(plane, (0.25, 0.15), (0.25, 0.15))
    expect(card).to_contain_text("of 17")
    expect(x1).to_have_text("−3.4")
    drag(plane, (0.25, 0.15), (0.9, 0.15), steps=20)
    expect(x1).to_have_text("3.6")
    expect(card).to_contain_text("Errors: 0 of 17")


def test_play_runs_to_the_end_and_can_go_back_to_the_start(notebook):
    card = show(notebook, "widgets.mse_against_cross_entropy()")
    changes_picture(card, lambda: card.get_by_role("button", name="Play or pause").press("Enter"))
    expect(card).to_contain_text("at step 60")
    card.get_by_role("button", name="Back to the start").press("Space")
    expect(card).to_contain_text("MSE: p = 0.980 at step 0")


def test_a_fast_drag_skips_the_values_that_the_kernel_has_no_time_for(notebook):
    card = show(notebook, SLOW_LOOP)
    # All at once, so that how busy the machine is plays no part.
    card.get_by_role("slider", name="Number of steps").evaluate("""slider => {
      for (const key of [...Array(5).fill("ArrowLeft"), ...Array(8).fill("ArrowRight")])
        slider.dispatchEvent(new KeyboardEvent("keydown", { key }));
    }""")
    expect(card).to_contain_text("Your weights: (0.5, 500)")
    assert int(card.locator("[data-frame]").get_attribute("data-frame")) <= 3  # of 14


def test_an_error_shows_inside_the_widget_as_text(notebook):
    card = show(notebook, "widgets.own_training_loop(lambda *given: int('<b>bold</b>'))")
    expect(card.get_by_role("alert")).to_contain_text("'<b>bold</b>'")
    assert notebook.errors.count() == 0


@pytest.mark.parametrize("width", [480, 1366, 1920])
def test_pictures_fit_the_window_and_are_sharp_and_legible(notebook, width):
    before = notebook.page.viewport_size
    card = show(notebook, "widgets.descent()")
    notebook.command("application:toggle-left-area")
    notebook.page.set_viewport_size({"width": width, "height": 900})
    notebook.page.wait_for_function(
        "([card, width]) => card.getBoundingClientRect().right <= width",
        arg=[card.element_handle(), width],
    )
    sizes = card.get_by_role("img").evaluate_all("all => all.map(c => [c.width, c.clientWidth])")
    overflow = card.evaluate("card => card.scrollWidth - card.clientWidth")
    notebook.page.set_viewport_size(before)
    notebook.command("application:toggle-left-area")
    assert len(sizes) == 3 and all(pixels >= 2 * shown >= 500 for pixels, shown in sizes)
    assert overflow == 0


def test_a_reopened_notebook_says_how_to_start_its_widgets(page, lab):
    path = lab.root / "reopened.ipynb"
    driving.write_notebook(path, ["from lessonlib import widgets\nwidgets.odds_ratio()"])
    reminder = page.locator(".logreg-reminder")
    with driving.Notebook(page, lab, path.name) as notebook:
        notebook.run_all()
        picture(notebook.cards)
        expect(reminder).to_be_attached()
        expect(reminder).to_be_hidden()
        notebook.command("docmanager:save")
    with driving.Notebook(page, lab, path.name):
        expect(reminder).to_be_visible()


def test_the_dark_theme_gets_light_lines_on_a_dark_picture(notebook):
    card = show(notebook, "widgets.odds_ratio()")
    notebook.command("apputils:change-theme", theme="JupyterLab Dark")
    expect(notebook.page.locator("body")).to_have_attribute("data-jp-theme-light", "false")
    expect(notebook.page.locator("#jupyterlab-splash")).to_have_count(0)
    shot = card.get_by_role("img").first.screenshot()
    brightness = np.array(Image.open(io.BytesIO(shot)).convert("L"))
    assert np.median(brightness) < 40 and np.percentile(brightness, 99.5) > 180


def test_no_key_in_a_widget_reaches_command_mode(page, lab):
    names = ("boundary_refit", "descent", "feature_scaling")
    sources = ["from lessonlib import widgets", *(f"widgets.{name}()" for name in names), "1 + 1"]
    driving.write_notebook(lab.root / "keys.ipynb", sources)
    parts = ["[role=slider]", ".noUi-base", ".widget-readout", ".widget-label", "select", "canvas"]
    parts += [".widget-button", ".widget-play button", "input[type=checkbox]", "summary", "li"]

    with driving.Notebook(page, lab, "keys.ipynb") as notebook:
        notebook.run_all()
        for card in notebook.cards.all():
            picture(card)
            expect(card).to_have_attribute("tabindex", "-1")
        page.evaluate(
            "ran = []; jupyterapp.commands.commandExecuted.connect((_, c) => ran.push(c.id))"
        )
        for part in parts:
            notebook.cards.locator(f"{part}:visible").first.click(force=True)
            if part == "select":
                page.keyboard.press("Escape")
            for key in (*"xrmabddzv", "Shift+M", "Shift+ArrowDown", "Control+Backspace", "ArrowUp"):
                page.keyboard.press(key)
            assert page.evaluate("ran.filter((id) => id.startsWith('notebook:'))") == [], part
        expect(page.locator(".jp-NotebookPanel .jp-CodeCell")).to_have_count(len(sources))

        notebook.cards.last.get_by_role("slider").first.click()
        page.keyboard.press("Shift+Enter")
        expect(notebook.cells.last).to_contain_class("jp-mod-active")
