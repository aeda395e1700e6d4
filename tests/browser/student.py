"""A student in JupyterLab, who has only the mouse, the keyboard and the words on the screen."""

import json
import re
from contextlib import suppress

from playwright.sync_api import expect

from tests.browser.driving import PATIENCE, until


class Student:
    def __init__(self, page, server):
        self.page, self.server = page, server
        self.dialog = page.locator(".jp-Dialog")
        page.goto(server.address)
        self._wait_for("00_start")

    def follow(self, link, lesson):
        self.notebook.get_by_role("link", name=link).first.click()
        self._wait_for(lesson)

    def open(self, lesson):
        self.page.locator(".jp-DirListing-item", has_text=lesson).dblclick()
        self._wait_for(lesson)

    def _wait_for(self, lesson):
        tab = self.page.locator("#jp-main-dock-panel .lm-TabBar-tab.lm-mod-current")
        expect(tab).to_contain_text(lesson)
        self.notebook = self.page.locator(f"#{tab.get_attribute('data-id')}")
        expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)
        expect(tab).to_contain_class("jp-mod-current")
        expect(self.page.locator("#jp-main-statusbar")).to_contain_text("(ipykernel) | Idle")

    def choose(self, menu, *items):
        self.page.get_by_role("menubar").get_by_text(menu, exact=True).click()
        for depth, item in enumerate(items):
            label = re.compile(f"^{item}…?$")
            self.page.locator(".lm-Menu").nth(depth).get_by_text(label).click()

    def confirm(self, button):
        self.dialog.get_by_text(button, exact=True).click()

    def shut_down(self):
        self.choose("File", "Shut Down")
        self.confirm("Shut Down")
        assert self.server.process.wait(PATIENCE) == 0

    def cell(self, text):
        """The first code cell that holds the text."""
        editor = self.page.locator(".cm-content", has_text=text)
        return self.notebook.locator(".jp-CodeCell", has=editor).first

    def click_into(self, text):
        self.cell(text).locator(".cm-line", has_text=text).first.click()

    def run(self, text):
        self.click_into(text)
        self.page.keyboard.press("Shift+Enter")
        return self.cell(text).locator(".jp-Cell-outputArea")

    def run_the_first_cell(self):
        """JupyterLab ignores Shift+Enter until the kernel has started, so a student tries again."""
        prompt = self.cell("start(lang").locator(".jp-InputPrompt")
        until(lambda: self.run("start(lang") and re.search(r"[\d*]", prompt.inner_text()))

    def answer(self, name, value):
        """Type the value in place of whatever follows `name = `."""
        self.click_into(f"{name} =")
        self.page.keyboard.press("Home")
        for _letter in f"{name} = ":
            self.page.keyboard.press("ArrowRight")
        self.page.keyboard.press("Shift+End")
        self.page.keyboard.type(value)


def saved(path):
    """{cell id: (type, text)}, as the notebook is on disk."""
    cells = until(lambda: _cells(path))
    return {cell["id"]: (cell["cell_type"], "".join(cell["source"]).strip()) for cell in cells}


def _cells(path):
    with suppress(ValueError):  # Jupyter is writing it
        return json.loads(path.read_bytes())["cells"]
