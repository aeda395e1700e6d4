"""A real JupyterLab on loopback, and Chromium to work in it. Shared with the benchmark."""

import json
import os
import secrets
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import nbformat
from playwright.sync_api import expect, sync_playwright

from tests.classroom.commands import SCRIPTS, environment

PATIENCE = 90  # seconds: generous for a busy machine, yet less than JupyterLab's own autosave takes

expect.set_options(timeout=PATIENCE * 1000)


def find_chromium():
    return next(filter(None, map(shutil.which, ["chromium", "google-chrome"])), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=["--disable-gpu"])


@contextmanager
def new_page(browser, pixel_ratio=1):
    size = {"width": 1366, "height": 900}
    with browser.new_context(viewport=size, device_scale_factor=pixel_ratio) as context:
        context.set_default_timeout(PATIENCE * 1000)
        yield context.new_page()


@dataclass(frozen=True)
class Server:
    url: str
    token: str
    root: Path  # the folder that it serves
    process: subprocess.Popen
    log: Path

    @property
    def address(self):
        return f"{self.url}?token={self.token}"

    def press_ctrl_c_twice(self):
        self.process.send_signal(signal.SIGINT)
        until(lambda: "Shut down this Jupyter server" in self.log.read_text("utf-8"))
        self.process.send_signal(signal.SIGINT)
        assert self.process.wait(PATIENCE) == 0


@contextmanager
def serving(home, *command, cwd=None, port=0, has_terminal=True):
    """Run a server with its settings in `home`, so that the user's are left alone."""
    own = {f"JUPYTER_{kind}_DIR": str(home / kind) for kind in ("CONFIG", "DATA", "RUNTIME")}
    variables = environment(IPYTHONDIR=str(home / "IPYTHON"), PYTHONUNBUFFERED="1", **own)
    command = [SCRIPTS / command[0], *command[1:], "--no-browser", f"--port={port}"]
    log, (terminal, keyboard) = home / "server.log", os.openpty()
    with log.open("wb") as output:
        stdin = keyboard if has_terminal else subprocess.DEVNULL
        process = subprocess.Popen(
            command, cwd=cwd or home, env=variables, stdin=stdin, stdout=output, stderr=output
        )
    try:
        until(lambda: process.poll() is not None or "is running at" in log.read_text("utf-8"))
        assert process.poll() is None, log.read_text("utf-8")
        about = json.loads((home / f"RUNTIME/jpserver-{process.pid}.json").read_bytes())
        until(lambda: _listens(about["port"]))
        yield Server(about["url"], about["token"], Path(about["root_dir"]), process, log)
    finally:
        process.terminate()
        process.wait(PATIENCE)
        os.close(terminal)
        os.close(keyboard)


def jupyterlab(home):
    """A plain JupyterLab, as on a hub, that serves `home/root`."""
    (home / "root").mkdir()
    set_by_user(home, "apputils-extension/notification", fetchNews="false", checkForUpdates=False)
    options = ["--ip=127.0.0.1", "--allow-root", "--expose-app-in-browser"]
    options += ["--LabApp.extension_manager=readonly"]  # the other one asks a registry
    return serving(home, "jupyter-lab", *options, cwd=home / "root")


def set_by_user(home, plugin, **settings):
    path = home / f"CONFIG/lab/user-settings/@jupyterlab/{plugin}.jupyterlab-settings"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(settings), encoding="utf-8")


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "It did not happen."
        time.sleep(0.1)
    return result


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def write_notebook(path, sources):
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, path)


class Notebook:
    """A notebook open in JupyterLab. Leaving the `with` block stops its kernel."""

    def __init__(self, page, lab, path):
        self.page = page
        workspace = secrets.token_hex(4)
        page.goto(f"{lab.url}lab/workspaces/{workspace}/tree/{path}?token={lab.token}")
        page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus == 'idle'"
        )
        self.cells = page.locator(".jp-NotebookPanel .jp-Cell")
        self.cards = page.locator(".logreg-card")
        self.errors = page.locator(".jp-OutputArea [data-mime-type$='jupyter.stderr']")

    def __enter__(self):
        return self

    def __exit__(self, *_exception):
        self.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")

    def command(self, name, **arguments):
        """Run one of JupyterLab's commands, as its menus do, and wait for it."""
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [name, arguments])

    def run_all(self):
        self.command("notebook:run-all-cells")

    def run_cell(self, index, source=None):
        """Run a cell, after typing `source` over its text, and return its output area."""
        cell = self.cells.nth(index)
        cell.locator(".cm-content").first.click()
        if source is not None:
            self.page.keyboard.press("ControlOrMeta+a")
            self.page.keyboard.insert_text(source)
        self.command("notebook:run-cell")
        return cell.locator(".jp-Cell-outputArea")
