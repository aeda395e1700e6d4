"""Running a command without root, even where the tests run as root and Python is in root's home."""

import os
import shlex
import stat
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

NOBODY = 65534
CHECKOUT = Path(__file__).parents[2]
# What `ip link set lo up` does, for machines that lack `ip`.
LOOPBACK_UP = (
    "import fcntl, socket, struct; "
    "fcntl.ioctl(socket.socket(), 0x8914, struct.pack('16sH22x', b'lo', 1))"
)


@contextmanager
def open_folder():
    """A temporary folder that the ordinary user owns."""
    with tempfile.TemporaryDirectory() as name:
        if os.getuid() == 0:
            os.chown(name, NOBODY, NOBODY)
        yield Path(name)


def as_ordinary_user(command, home, offline=False):
    """The command line that does it. Only root can also take the network away."""
    command = ["env", f"HOME={home}", *map(str, command)]
    if os.getuid() != 0:
        return command
    needed = sorted({Path(sys.base_prefix), Path(sys.prefix), CHECKOUT})
    hidden = [path for path in needed if _closed_parents(path)]
    stash = {path: home / f".mount-{number}" for number, path in enumerate(hidden)}
    steps = [["mkdir", "-p", place] for place in stash.values()]
    steps += [["mount", "--bind", path, place] for path, place in stash.items()]
    for closed in {_closed_parents(path)[-1] for path in hidden}:
        steps.append(["mount", "-t", "tmpfs", "-o", "mode=755", "tmpfs", closed])
    for path, place in stash.items():
        steps += [["mkdir", "-p", path], ["mount", "--bind", place, path], ["umount", place]]
    if offline:
        steps.append([sys.executable, "-c", LOOPBACK_UP])
    steps.append(["exec", "setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups"])
    script = " && ".join(shlex.join(map(str, step)) for step in steps)
    return ["unshare", "--mount", *["--net"] * offline, "sh", "-c", f'{script} "$@"', "-", *command]


def _closed_parents(path):
    return [parent for parent in path.parents if not parent.stat().st_mode & stat.S_IXOTH]
