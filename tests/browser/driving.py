"""A real JupyterLab on loopback, and Chromium to work in it. Shared with the benchmark."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import nbformat
import psutil
from playwright.sync_api import expect, sync_playwright

PATIENCE = 90  # seconds: generous, because the machine may be busy with other tests
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}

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
class Lab:
    url: str
    token: str
    root: Path  # the folder that it serves


@contextmanager
def jupyterlab(folder):
    """Serve `folder/root`, with settings of its own so that the user's are left alone."""
    root, token = folder / "root", secrets.token_hex(16)
    root.mkdir(exist_ok=True)
    for name, values in SETTINGS.items():
        path = folder / f"config/lab/user-settings/@jupyterlab/{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values), encoding="utf-8")
    environment = os.environ | {
        "JUPYTER_CONFIG_DIR": str(folder / "config"),
        "JUPYTER_DATA_DIR": str(folder / "data"),
        "JUPYTER_RUNTIME_DIR": str(folder / "runtime"),
        "IPYTHONDIR": str(folder / "ipython"),
        "JUPYTER_TOKEN": token,
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]),
    }
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"]
    command += ["--ip=127.0.0.1", "--port=0", "--expose-app-in-browser"]
    command += ["--LabApp.extension_manager=readonly"]  # the other one asks a registry
    log = folder / "jupyterlab.log"
    with log.open("wb") as output:
        server = psutil.Popen(
            command, cwd=root, env=environment, stdout=output, stderr=subprocess.STDOUT
        )
    try:
        yield Lab(_wait_for_url(server, folder / "runtime", log), token, root)
    finally:
        server.terminate()
        server.wait(PATIENCE)


def _wait_for_url(server, runtime, log):
    deadline = time.monotonic() + PATIENCE
    while server.poll() is None and time.monotonic() < deadline:
        for about in runtime.glob("jpserver-*.json"):
            # The file appears before it is complete, and before the server listens.
            with suppress(json.JSONDecodeError, ConnectionRefusedError):
                facts = json.loads(about.read_text(encoding="utf-8"))
                socket.create_connection(("127.0.0.1", facts["port"])).close()
                return facts["url"]
        time.sleep(0.1)
    raise RuntimeError(log.read_text(encoding="utf-8", errors="replace"))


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
