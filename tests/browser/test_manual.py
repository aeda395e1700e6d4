"""The student's steps in docs/students.md, the first notebook and the READMEs, word for word."""

import json
import re
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from grader.building.exercises import words_placeholder
from tests.browser.driving import new_page, serving, until
from tests.browser.student import Student, saved
from tests.classroom.commands import run
from tests.classroom.notebooks import worth

SIGMOID = {"en": "1. The sigmoid", "ru": "1. Сигмоида"}
# In command mode, these letters would add, cut, delete and retype cells.
WORDS = {"en": "a bad mix adds error", "ru": "Максимум правдоподобия: max L"}


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_from_the_first_notebook_to_handing_in_on_another_day(browser, tmp_path, lang):
    work = tmp_path / "work"
    with serving(tmp_path, "logreg", "lab", "--lang", lang) as server, new_page(browser) as page:
        assert f"?token={server.token}" in server.log.read_text("utf-8")
        student = Student(page, server)
        heading = student.notebook.locator("h1").first
        expect(heading).to_contain_text({"en": "Start here", "ru": "Начало"}[lang])
        expect(page.get_by_text("Jupyter news")).to_have_count(0)
        expect(page.get_by_role("menubar").get_by_text("Nbgrader")).to_have_count(0)

        student.follow(SIGMOID[lang], "01_sigmoid")
        student.run_the_first_cell()
        student.answer("ex02_p", "0.119")
        page.keyboard.press("Shift+Enter")
        expect(student.run("check(2)")).to_contain_text("✗")
        student.notebook.locator(".jp-NotebookPanel-toolbar [data-jp-item-name=insert]").click()
        student.notebook.locator(".jp-mod-active .cm-content").click()
        page.keyboard.type("hint(2)")
        expect(student.run("hint(2)")).to_contain_text(re.compile(r"1\D+3"))
        student.answer("ex02_p", "0.881")
        page.keyboard.press("Shift+Enter")
        expect(student.run("check(2)")).to_contain_text("✓")

        student.open("03_cross_entropy")
        before = saved(work / "03_cross_entropy.ipynb")
        student.notebook.get_by_text(words_placeholder(lang).strip("*")).last.dblclick()
        page.keyboard.type(WORDS[lang])
        student.shut_down()

    assert saved(work / "01_sigmoid.ipynb")["ex02"] == ("code", "ex02_p = 0.881")
    after = saved(work / "03_cross_entropy.ipynb")
    assert list(after) == list(before)
    assert [cell for name, cell in after.items() if cell != before[name]] == [
        ("markdown", WORDS[lang])
    ]

    with serving(tmp_path, "logreg", "lab", cwd=work) as server, new_page(browser) as page:
        student = Student(page, server)
        student.choose("Kernel", "Restart Kernel and Run All Cells")
        student.confirm("Restart")
        expect(student.cell("progress()")).to_contain_text(f"{worth(2):g} / ")
        student.open("03_cross_entropy")
        expect(student.notebook.locator("p", has_text=WORDS[lang])).to_have_count(1)

        student.choose("File", "New", "Terminal")
        page.locator(".jp-Terminal .xterm-screen").click()
        until(lambda: _typed_and_done(page, "touch ready", work / "ready"))
        page.keyboard.type("logreg submit . --student s01\n")
        until((work / "s01.zip").exists)
    assert not (work / "work").exists()
    assert WORDS[lang] in ZipFile(work / "s01.zip").read("03_cross_entropy.ipynb").decode()
    assert json.loads(run("logreg", "check", work / "s01.zip", "--json").stdout)["total"] == worth(
        2
    )


def _typed_and_done(page, command, path):
    """A terminal drops the keys that come before it has connected, and gives no sign of that."""
    page.keyboard.type(f"\n{command}\n")
    return path.exists()
