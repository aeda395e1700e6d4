"""Trying a confinement from inside: honest work has to succeed there, and the rest has to fail."""

import os
import socket
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

import psutil

import lessonlib


class Unproved(Exception):
    """Its arguments are "denied" or "allowed", and the path or call that was."""


def prove(scratch: Path, private: Iterable[Path] = ()) -> None:
    for file in (os.__file__, psutil.__file__, lessonlib.__file__, __file__):
        if not _works(partial(_open, Path(file))):
            raise Unproved("denied", str(Path(file).parent))
    if not _works(partial(_write_in, scratch)):
        raise Unproved("denied", str(scratch.parent))
    forbidden: dict[str, Callable[[], None]] = {
        **{str(path): partial(_open, path) for path in private},
        str(scratch.parent): partial(_write_in, scratch.parent),
        "socket()": _open_a_socket,
    }
    for what, attempt in forbidden.items():
        if _works(attempt):
            raise Unproved("allowed", what)


def _works(attempt: Callable[[], None]) -> bool:
    try:
        attempt()
    except PermissionError:
        return False
    return True


def _open(path: Path) -> None:
    os.close(os.open(path, os.O_RDONLY))


def _write_in(folder: Path) -> None:
    file = folder / ".proof"
    file.write_bytes(b"")
    _open(file)
    file.unlink()


def _open_a_socket() -> None:
    socket.socket().close()
