"""Starting JupyterLab for the person at this computer."""

import os
import secrets
from pathlib import Path


def open_jupyter(folder: Path, page: str, more_options: list[str]) -> None:
    """Returns when JupyterLab is shut down. It listens on loopback, and wants a token."""
    from jupyterlab.labapp import LabApp

    options = {
        "--ServerApp.ip": "127.0.0.1",
        "--ServerApp.root_dir": str(folder.resolve()),
        "--ServerApp.allow_root": "True",
        "--IdentityProvider.token": os.environ.get("JUPYTER_TOKEN") or f"t{secrets.token_hex(24)}",
        # Formgrader would tie the login cookie to the path of its first page.
        "--IdentityProvider.cookie_options": "path=/",
        "--LabApp.default_url": page,
        # The course works offline.
        "--LabApp.news_url": "",
        "--LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager": "readonly",
    }
    given = {option.partition("=")[0] for option in more_options}
    if "--ip" in given:
        given.add("--ServerApp.ip")
    ours = [f"{name}={value}" for name, value in options.items() if name not in given]
    LabApp.launch_instance([*ours, *more_options])
