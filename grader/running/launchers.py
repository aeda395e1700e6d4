"""Two ways to get a fresh process: forked from a warm one, or started from nothing."""

import json
import os
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

import psutil

Pipes = tuple[IO[bytes], IO[bytes]]  # for the job, and from the reports

_INSIDE = [sys.executable, "-P", "-m", "grader.running.inside"]
# Just what Python and matplotlib need to find their files: other variables may be secrets.
_PASSED_ON = (
    *("HOME", "XDG_CACHE_HOME", "MPLCONFIGDIR", "LD_LIBRARY_PATH", "PYTHONPATH", "PYTHONUSERBASE"),
    *("SYSTEMROOT", "USERPROFILE", "APPDATA", "LOCALAPPDATA"),
)
_FIXED = {
    "MPLBACKEND": "agg",
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    # A forked child hangs in a thread pool that its parent made.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "POLARS_MAX_THREADS": "1",
    "JOBLIB_MULTIPROCESSING": "0",
    "MALLOC_ARENA_MAX": "2",
}


def _environment(folder: Path) -> dict[str, str]:
    passed_on = {name: os.environ[name] for name in _PASSED_ON if name in os.environ}
    return passed_on | _FIXED | {"IPYTHONDIR": str(folder)}


def try_confinement(private: list[Path]) -> list[str]:
    """Confine a process just to see. Returns the arguments of Unproved, if it is raised."""
    with TemporaryDirectory(prefix="logreg-") as folder:
        scratch = Path(folder, "scratch")
        scratch.mkdir()
        command = [*_INSIDE, "prove", str(scratch), *map(str, private)]
        done = subprocess.run(command, env=_environment(scratch), capture_output=True, text=True)
    if done.returncode:
        return ["failed", done.stderr.strip().rpartition("\n")[2]]
    return list(json.loads(done.stdout or "[]"))


class Forker:
    """Keeps a nursery: a process that has loaded the libraries, and never sees a submission."""

    def __init__(self, folder: Path, confined: bool) -> None:
        self._socket, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            self._nursery = subprocess.Popen(
                [*_INSIDE, "confined" if confined else "trusted", str(folder)],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                env=_environment(folder),
                cwd=folder,
                start_new_session=True,  # Ctrl-C is ours to handle
            )

    @contextmanager
    def launch(self, libraries: list[str]) -> Iterator[Pipes]:
        job_out, job_in = os.pipe()
        reports_out, reports_in = os.pipe()
        with os.fdopen(job_in, "wb") as job, os.fdopen(reports_out, "rb") as reports:
            try:
                request = " ".join(["fork", *libraries]).encode()
                socket.send_fds(self._socket, [request], [job_out, reports_in])
            finally:
                os.close(job_out)
                os.close(reports_in)
            try:
                yield job, reports
            finally:
                self._socket.send(b"kill")
                if not self._socket.recv(16):
                    raise ChildProcessError("The process that starts the notebooks has ended.")

    def close(self) -> None:
        self._socket.close()
        self._nursery.kill()
        self._nursery.wait()


class Spawner:
    """For systems where forking is missing or unsafe. It cannot confine."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @contextmanager
    def launch(self, libraries: list[str]) -> Iterator[Pipes]:
        with subprocess.Popen(
            [*_INSIDE, "once", *libraries],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=_environment(self._folder),
            cwd=self._folder,
        ) as child:
            assert child.stdin and child.stdout
            try:
                yield child.stdin, child.stdout
            finally:
                with suppress(psutil.Error):
                    for descendant in psutil.Process(child.pid).children(recursive=True):
                        descendant.kill()
                child.kill()

    def close(self) -> None:
        pass
