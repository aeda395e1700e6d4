"""Starting JupyterLab for the person at this computer."""

import os
import secrets
from contextlib import chdir
from pathlib import Path
from typing import Any

_POP_UP_OF_NEWS = "@jupyterlab/apputils-extension:announcements"


def open_jupyter(
    folder: Path, page: str, more_options: list[str], hidden: tuple[str, ...] = ()
) -> None:
    """Returns when JupyterLab is shut down. It listens on loopback, and wants a token."""
    from jupyterlab.labapp import LabApp

    def without_hidden(_handler: object, page_config: dict[str, Any]) -> dict[str, Any]:
        disabled = {*page_config.get("disabledExtensions", []), _POP_UP_OF_NEWS, *hidden}
        return page_config | {"disabledExtensions": sorted(disabled)}

    given = {option.partition("=")[0].replace("--ip", "--ServerApp.ip") for option in more_options}
    ours = [
        f"{name}={value}" for name, value in _options(folder, page).items() if name not in given
    ]
    with chdir(folder):  # terminals start here, and formgrader reads nbgrader_config.py from here
        server = LabApp.initialize_server([*ours, *more_options])
        server.web_app.settings.setdefault("page_config_hook", without_hidden)
        server.identity_provider.token_generated = True  # or the printed address leaves it out
        server.start()


def _options(folder: Path, page: str) -> dict[str, str]:
    options = {
        "--ServerApp.ip": "127.0.0.1",
        "--ServerApp.root_dir": str(folder.resolve()),
        "--ServerApp.allow_root": "True",
        "--IdentityProvider.token": os.environ.get("JUPYTER_TOKEN") or f"t{secrets.token_hex(24)}",
        # Formgrader would tie the login cookie to the path of its first page.
        "--IdentityProvider.cookie_options": "path=/",
        "--LabApp.default_url": page,
        "--LabApp.extension_manager": "readonly",  # the other one needs a network
    }
    if os.name == "posix":  # not a login shell, which would drop `logreg` from the PATH
        options["--ServerApp.terminado_settings"] = f"shell_command={os.environ.get('SHELL', 'sh')}"
    return options
