"""`logreg lab` and `logreg review`, started as a user starts them."""

import json
import re
import subprocess
import time
import urllib.error
import urllib.request
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.driving import PATIENCE
from tests.classroom.commands import SCRIPTS, environment, read_csv, run, totals
from tests.classroom.notebooks import FULL, Notebooks
from tests.lms_samples import Student, moodle_worksheet, moodle_zip

TRAP = "<img src=x onerror='window.trapped=1'>"


@contextmanager
def serving(folder, *arguments):
    """Yields what the server says of itself: its url and token, among other things."""
    own = {f"JUPYTER_{kind}_DIR": str(folder / kind) for kind in ("CONFIG", "DATA", "RUNTIME")}
    command = [SCRIPTS / "logreg", *arguments, "--no-browser", "--port=0"]
    log = folder / "server.log"
    with log.open("wb") as output:
        server = subprocess.Popen(command, cwd=folder, env=environment(**own), stderr=output)
    try:
        deadline = time.monotonic() + PATIENCE
        while "is running at" not in log.read_text("utf-8"):
            assert server.poll() is None and time.monotonic() < deadline, log.read_text("utf-8")
            time.sleep(0.1)
        about = json.loads(next(folder.glob("RUNTIME/jpserver-*.json")).read_bytes())
        yield about
        assert f"?token={about['token']}" in log.read_text("utf-8")
    finally:
        server.terminate()
        server.wait(PATIENCE)


def test_lab_opens_the_first_notebook(page, tmp_path):
    with serving(tmp_path, "lab", "--lang=ru") as server:
        page.goto(f"{server['url']}?token={server['token']}")
        expect(page.locator(".jp-Notebook h1").first).to_contain_text(re.compile("[а-я]{5}"))
        expect(page).to_have_title(re.compile("00_start"))
        expect(page.get_by_text("Jupyter news")).to_have_count(0)
        expect(page.locator(".lm-MenuBar-item", has_text="Nbgrader")).to_have_count(0)

        page.locator(".lm-MenuBar-item", has_text="File").click()
        page.locator(".lm-Menu-item[data-type=submenu]", has_text="New").first.click()
        page.locator(".lm-Menu-item[data-command='terminal:create-new']").click()
        page.locator(".jp-Terminal .xterm").click()
        page.wait_for_timeout(1000)
        page.keyboard.type("logreg submit . --student s01\n")
        deadline = time.monotonic() + PATIENCE
        while not (tmp_path / "work/s01.zip").exists():
            assert time.monotonic() < deadline
            page.wait_for_timeout(100)
    assert len(list(tmp_path.glob("work/*.ipynb"))) == 9


def test_what_is_entered_in_formgrader_survives_a_regrade_and_reaches_the_export(page, tmp_path):
    student = Student("7", "Образец Тест")
    work = Notebooks().answer(17, f"print({TRAP!r})\nex17_loss = {TRAP!r}")
    work.cell("ex17_words")["source"] = f"My words\n\n{TRAP}"
    (tmp_path / "class.zip").write_bytes(moodle_zip({student: work.files()}))
    (tmp_path / "sheet.csv").write_bytes(moodle_worksheet([student]))
    (tmp_path / "roster.csv").write_text(f"id,name\n7,Образец {TRAP}\n", "utf-8")
    run("logreg", "grade", "class.zip", "--course=course", "--roster=roster.csv", cwd=tmp_path)

    with serving(tmp_path, "review", "course") as server:
        assert server["url"].startswith("http://127.0.0.1:")
        with pytest.raises(urllib.error.HTTPError, match="403"):
            urllib.request.urlopen(f"{server['url']}api/contents")
        page.goto(f"{server['url']}?token={server['token']}")
        page.get_by_role("link", name="03_cross_entropy").click()
        page.get_by_role("link", name="Submission #1").click()
        expect(page.get_by_text("My words")).to_contain_text(TRAP)
        for field, text in (("input#ex17_check", "2.5"), ("textarea#ex17-comment", "Хорошо")):
            expect(page.locator("input#ex17_check")).to_have_attribute("placeholder", "0")
            with page.expect_response(lambda response: response.request.method == "PUT"):
                page.locator(field).fill(text)
                page.locator(field).blur()
        assert page.evaluate("window.trapped") is None

        with page.expect_response(re.compile("autograde")) as regraded:
            page.goto(f"{server['url']}formgrader/manage_submissions/logreg")
            page.locator("td.autograde a").click()
        assert regraded.value.json()["success"]

    assert totals(tmp_path / "course") == {"7": FULL - 0.5}
    run("logreg", "export", "sheet.csv", "--course=course", "--out=out.csv", cwd=tmp_path)
    assert (
        float(read_csv(tmp_path / "out.csv", "Identifier")["Participant 7"]["Grade"]) == FULL - 0.5
    )
    assert "Хорошо" in (tmp_path / "course/feedback/7/logreg/index.html").read_text("utf-8")
