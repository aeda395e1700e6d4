"""The warm process from which each notebook's process is forked. Linux only."""

import gc
import itertools
import os
import shutil
import signal
import socket
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from grader.running.inside.confinement import Confinement
from grader.running.inside.process import run_job
from grader.running.inside.warm_up import load, rehearse, warm_shell

_WORTH_REHEARSING = 10  # notebooks: more than one student has


def serve(folder: Path, confined: bool) -> None:
    requests = socket.socket(fileno=0)
    confinement = Confinement() if confined else None
    shell = warm_shell()
    with suppress(ConnectionError):
        for served in itertools.count():
            request, pipes, *_ = socket.recv_fds(requests, 1024, 2)
            if not request:
                break
            for library in request.decode().split()[1:]:
                load(library)
            if served == _WORTH_REHEARSING:
                with TemporaryDirectory(dir=folder) as scratch:
                    rehearse(shell, Path(scratch))
            gc.freeze()  # or the child's collector copies every page that it visits
            if (child := os.fork()) == 0:
                os.setsid()
                run_job(shell, pipes[0], pipes[1], confinement)
            for pipe in pipes:
                os.close(pipe)
            try:
                requests.recv(16)  # also returns when the grader has been killed
            finally:
                _kill(child)
            requests.send(b"killed")
    shutil.rmtree(folder, ignore_errors=True)
    os._exit(0)  # unloading the libraries would take longer than grading a student


def _kill(child: int) -> None:
    os.kill(child, signal.SIGKILL)
    with suppress(ProcessLookupError):
        os.killpg(child, signal.SIGKILL)
    os.waitpid(child, 0)
