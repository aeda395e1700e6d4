"""Starting JupyterLab for the person at this computer."""

import os
import re
import secrets
import signal
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from typing import Any

from jupyter_server import serverapp
from jupyterlab.labapp import LabApp

from grader.errors import UserError
from lessonlib.i18n import _

PAGES = Path(__file__).parent / "pages"  # what we add to JupyterLab and to formgrader

_POP_UP_OF_NEWS = "@jupyterlab/apputils-extension:announcements"
_SECONDS_FOR_LAST_SAVES = 2


class ServerApp(serverapp.ServerApp):
    """It stops a moment after Ctrl-C, since the browser may still be sending the last edits.

    It keeps the name of Jupyter's class, by which options and settings refer to it.
    """

    def init_signal(self) -> None:
        # Where Jupyter cannot ask for a second Ctrl-C, as on Windows, the first would end it.
        signal.signal(signal.SIGINT, self._signal_stop)
        super().init_signal()

    def stop(self, from_signal: bool = False) -> None:
        loop = self.io_loop.asyncio_loop  # type: ignore[attr-defined]
        loop.call_soon_threadsafe(loop.call_later, _SECONDS_FOR_LAST_SAVES, super().stop)


def require_known(options: list[str]) -> None:
    """JupyterLab would only log a misspelt option of ours, such as --studnet=ID, and go on."""
    known = {*LabApp.aliases, *LabApp.flags, *serverapp.aliases, *serverapp.flags}
    for option in options:
        name = option.partition("=")[0].lstrip("-")
        if name not in known and not re.fullmatch(r"[A-Z]\w*(\.\w+)+", name):
            raise UserError(_("unknown arguments: {arguments}").format(arguments=option))


@contextmanager
def jupyter_server(folder: Path, page: str, more_options: list[str]) -> Iterator[ServerApp]:
    """A server that is ready for `start()`. It listens on loopback, and wants a token."""
    given = {option.partition("=")[0].replace("--ip", "--ServerApp.ip") for option in more_options}
    ours = [
        f"{name}={value}" for name, value in _options(folder, page).items() if name not in given
    ]
    # A kernel of the user's own that is also called python3 would lack the course.
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    LabApp.serverapp_class = ServerApp
    with chdir(folder):  # terminals start here, and formgrader reads nbgrader_config.py from here
        server = LabApp.initialize_server([*ours, *more_options])
        server.identity_provider.token_generated = True  # or the printed address leaves it out
        configure_page(server)
        yield server


def configure_page(server: ServerApp, hidden: tuple[str, ...] = (), **values: object) -> None:
    def configured(_handler: object, page_config: dict[str, Any]) -> dict[str, Any]:
        disabled = {*page_config.get("disabledExtensions", []), _POP_UP_OF_NEWS, *hidden}
        return page_config | values | {"disabledExtensions": sorted(disabled)}

    server.web_app.settings["page_config_hook"] = configured


def _options(folder: Path, page: str) -> dict[str, str]:
    options = {
        "--ServerApp.ip": "127.0.0.1",
        "--ServerApp.allow_root": "True",
        # The user's own settings may name another folder in any of these.
        "--ServerApp.root_dir": str(folder.resolve()),
        "--ServerApp.preferred_dir": str(folder.resolve()),
        "--FileContentsManager.root_dir": str(folder.resolve()),
        "--FileContentsManager.preferred_dir": "/",
        "--IdentityProvider.token": os.environ.get("JUPYTER_TOKEN") or f"t{secrets.token_hex(24)}",
        # Formgrader would tie the login cookie to the path of its first page.
        "--IdentityProvider.cookie_options": "path=/",
        "--ServerApp.default_url": page,
        "--LabApp.default_url": page,
        "--LabApp.extension_manager": "readonly",  # the other one needs a network
    }
    if os.name == "posix":  # not a login shell, which would drop `logreg` from the PATH
        options["--ServerApp.terminado_settings"] = f"shell_command={os.environ.get('SHELL', 'sh')}"
    return options
