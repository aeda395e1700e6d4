"""Under `logreg lab`, what was typed is on disk however the student leaves."""

import json
import signal

import pytest
from playwright.sync_api import expect

from grader.building.exercises import words_placeholder
from tests.browser.driving import PATIENCE, serving, set_by_user, until
from tests.browser.student import Student, saved

PLACEHOLDER = words_placeholder("en").strip("*")


def answer_on_disk(home):
    return saved(home / "work/01_sigmoid.ipynb")["ex02"][1]


def at_the_sigmoid(page, server):
    student = Student(page, server)
    student.open("01_sigmoid")
    return student


def hold_back_saves(page):
    """As on a slow disk, each save is answered only when the test lets it go."""
    held = []
    page.route(
        lambda url: "api/contents/01_sigmoid.ipynb?" in url or url.endswith("01_sigmoid.ipynb"),
        lambda route: (
            held.append((route, route.fetch()))
            if route.request.method == "PUT"
            else route.fallback()
        ),
    )
    return held


def soon(page, condition):
    """Playwright serves its routes only while it is being called."""
    until(lambda: page.wait_for_timeout(1) or condition())


def test_an_edit_is_saved_whatever_the_students_own_settings(page, tmp_path):
    elsewhere = tmp_path / "elsewhere"
    elsewhere.mkdir()
    set_by_user(tmp_path, "docmanager-extension/plugin", autosave=False, autosaveInterval=3600)
    folders = {"root_dir": str(elsewhere), "preferred_dir": str(elsewhere)}
    own = {
        "ServerApp": folders | {"default_url": "/tree"},
        "FileContentsManager": folders,
        "LabApp": {"extra_labextensions_path": [str(elsewhere)]},
    }
    (tmp_path / "CONFIG/jupyter_server_config.json").write_text(json.dumps(own))
    kernel = tmp_path / "DATA/kernels/python3/kernel.json"
    kernel.parent.mkdir(parents=True)
    kernel.write_text('{"argv": ["false"], "display_name": "Another Python", "language": "python"}')

    with serving(tmp_path, "logreg", "lab") as server:
        student = at_the_sigmoid(page, server)
        student.answer("ex02_p", "0.881")
        until(lambda: answer_on_disk(tmp_path) == "ex02_p = 0.881")
        student.run_the_first_cell()
        student.run("ex02_p =")
        expect(student.run("check(2)")).to_contain_text("✓")
    assert list(elsewhere.iterdir()) == []


def test_slow_saves_do_not_collide_and_shutting_down_waits_for_them(page, tmp_path):
    with serving(tmp_path, "logreg", "lab") as server:
        student = at_the_sigmoid(page, server)
        held = hold_back_saves(page)
        student.answer("ex02_p", "0.8")
        soon(page, lambda: held)
        page.keyboard.type("81")
        page.keyboard.press("ControlOrMeta+s")
        student.choose("File", "Shut Down")
        expect(student.dialog).to_have_count(0)

        def let_go():
            while held:
                route, response = held.pop(0)
                route.fulfill(response=response)
            return student.dialog.count()

        soon(page, let_go)
        expect(student.dialog).to_contain_text("Shutdown confirmation")
        assert answer_on_disk(tmp_path) == "ex02_p = 0.881"
        page.unroute_all(behavior="ignoreErrors")


@pytest.mark.parametrize("has_terminal", [True, False])
def test_ctrl_c_straight_after_an_answer(page, tmp_path, has_terminal):
    with serving(tmp_path, "logreg", "lab", has_terminal=has_terminal) as server:
        at_the_sigmoid(page, server).answer("ex02_p", "0.881")
        if has_terminal:
            server.press_ctrl_c_twice()
        else:
            server.process.send_signal(signal.SIGINT)
        assert server.process.wait(PATIENCE) == 0
    assert answer_on_disk(tmp_path) == "ex02_p = 0.881"


def test_the_browsers_tab_asks_before_it_closes_on_unsaved_work(page, tmp_path):
    with serving(tmp_path, "logreg", "lab") as server:
        student = at_the_sigmoid(page, server)
        held = hold_back_saves(page)
        student.answer("ex02_p", "0.881")
        with page.expect_event("dialog") as asked:
            page.close(run_before_unload=True)
        asked.value.dismiss()
        soon(page, lambda: held)
        page.unroute_all(behavior="ignoreErrors")
        until(lambda: answer_on_disk(tmp_path) == "ex02_p = 0.881")


def test_every_way_into_a_words_cell_keeps_the_keys_in_it(page, tmp_path):
    path = tmp_path / "work/04_gradient_descent.ipynb"
    with serving(tmp_path, "logreg", "lab") as server:
        student = Student(page, server)
        student.open(path.stem)
        expected = saved(path)
        name = next(name for name in expected if name.endswith("_words"))
        rendered = student.notebook.locator(".jp-RenderedMarkdown")

        rendered.get_by_text(PLACEHOLDER).first.click()
        page.keyboard.type("*mixed*")
        page.keyboard.press("Control+Enter")
        # An answer is never selected, even one in italics like the placeholder.
        rendered.get_by_text("mixed", exact=True).dblclick()
        page.keyboard.press("End")
        page.keyboard.type(" and added")
        until(lambda: "added" in saved(path)[name][1])
        assert saved(path) == expected | {name: ("markdown", "*mixed* and added")}
