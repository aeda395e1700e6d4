"""`logreg review`, with real clicks and keys in formgrader."""

import re
import sqlite3
import urllib.error
import urllib.request
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.driving import serving
from tests.classroom.commands import read_csv, run, totals
from tests.classroom.notebooks import FULL, Notebooks
from tests.lms_samples import Student, moodle_worksheet, moodle_zip

TRAP = "<img src=x onerror='window.trapped=1'>"
# In place of the formula renderer from the internet. It has finished when `drawn("End")` is called.
MATHJAX = """window.MathJax = { Hub: {
  Config() {}, Queue() {}, Startup: { signal: { Interest(tell) { window.drawn = tell } } },
} }"""


@pytest.fixture
def home(tmp_path):
    student = Student("7", "Образец Тест")
    work = Notebooks().answer(17, f"print({TRAP!r})\nex17_loss = {TRAP!r}")
    work.cell("ex17_words")["source"] = f"My words\n\n{TRAP}"
    (tmp_path / "class.zip").write_bytes(moodle_zip({student: work.files()}))
    (tmp_path / "sheet.csv").write_bytes(moodle_worksheet([student]))
    (tmp_path / "roster.csv").write_text(f"id,name\n7,Образец {TRAP}\n", "utf-8")
    run("logreg", "grade", "class.zip", "--course=course", "--roster=roster.csv", cwd=tmp_path)
    return tmp_path


def open_the_submission(page, server, has_mathjax=False):
    page.route(lambda url: not url.startswith(server.url), lambda route: route.abort())
    if has_mathjax:
        page.route(re.compile("MathJax|latest.js"), lambda route: route.fulfill(body=MATHJAX))
    page.goto(server.address)
    page.get_by_role("link", name="03_cross_entropy").click()
    page.get_by_role("link", name="Submission #1").click()
    return page.locator("input#ex17_check"), page.locator("textarea#ex17-comment")


def type_over(field, text):
    expect(field).to_be_editable()
    field.click()
    field.press("ControlOrMeta+a")
    field.press_sequentially(text)


def stored(home):
    """The one mark by hand, with its extra credit, and the one comment."""
    marks = "select max(manual_score), max(extra_credit) from grade"
    with closing(sqlite3.connect(home / "course/gradebook.db")) as book:
        comment = book.execute("select max(manual_comment) from comment").fetchone()
        return *book.execute(marks).fetchone(), *comment


def settled(page):
    """Nothing is on its way to the server."""
    expect(page.locator(".glyphicon-refresh")).to_have_count(0)


def test_what_is_typed_survives_a_regrade_and_reaches_the_export(page, home):
    with serving(home, "logreg", "review", "course") as server:
        assert server.url.startswith("http://127.0.0.1:")
        with pytest.raises(urllib.error.HTTPError, match="403"):
            urllib.request.urlopen(f"{server.url}api/contents")
        mark, comment = open_the_submission(page, server)
        expect(page.get_by_text("My words")).to_contain_text(TRAP)
        type_over(mark, "2,5")
        settled(page)
        assert page.evaluate("window.trapped") is None

        with page.expect_response(re.compile("autograde")) as regraded:
            page.goto(f"{server.url}formgrader/manage_submissions/logreg")
            page.locator("td.autograde a").click()
        assert regraded.value.json()["success"]

        open_the_submission(page, server)
        expect(mark).to_have_value("2.5")
        type_over(comment, "Хорошо, но не всё")
        settled(page)
        server.press_ctrl_c_twice()  # with the cursor still in the field

    assert totals(home / "course") == {"7": FULL - 0.5}
    feedback = (home / "course/feedback/7/logreg/index.html").read_text("utf-8")
    assert "Хорошо, но не всё" in feedback
    run("logreg", "export", "sheet.csv", "--course=course", "--out=out.csv", cwd=home)
    assert float(read_csv(home / "out.csv", "Identifier")["Participant 7"]["Grade"]) == FULL - 0.5


def test_a_field_stores_what_was_typed_or_says_that_it_did_not(page, home):
    with serving(home, "logreg", "review", "course") as server:
        mark, comment = open_the_submission(page, server, has_mathjax=True)
        problem = page.get_by_role("alert")
        for text, value in (("1,5", 1.5), (" 2.25 ", 2.25), (",5", 0.5), ("0", 0), ("2.", 2)):
            type_over(mark, text)
            settled(page)
            assert stored(home)[0] == value
            expect(mark).to_have_value(text)
            expect(problem).to_be_hidden()
        for text in ("15", "-1", "1,5,5", "1/2", "1e0", "half"):
            mark.blur()
            type_over(mark, text)
            settled(page)
            assert stored(home)[0] == 2
            expect(problem).to_contain_text("from 0 to 3")

        cell = page.locator(".nbgrader_cell", has=mark)
        cell.get_by_role("button", name="Full credit").click()
        expect(problem).to_be_hidden()
        type_over(page.locator("#ex17_check_extra_credit"), "0,25")
        settled(page)
        assert stored(home) == (3, 0.25, None)
        cell.get_by_role("button", name="No credit").click()
        settled(page)
        assert stored(home) == (0, 0, None)
        mark.press("Backspace")
        settled(page)
        assert stored(home) == (None, 0, None)

        page.route("**/api/comment/*", lambda route: route.abort())
        type_over(comment, "Typed while")
        page.evaluate("drawn('End')")
        page.keyboard.type(" the server is away")
        expect(problem).to_contain_text("Not saved yet")
        page.unroute("**/api/comment/*")
        expect(problem).to_be_hidden()
        settled(page)
        assert stored(home)[2] == "Typed while the server is away"

        # Formgrader's key for the next submission. A dialog about unsaved work would stop it.
        page.keyboard.type("!")
        page.keyboard.press("Control+.")
        expect(page).to_have_url(re.compile("/gradebook/"))
        assert stored(home)[2] == "Typed while the server is away!"
