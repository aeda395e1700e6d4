"""The life of one notebook's process: take the job, lock the doors, run it, exit."""

import os
import random
import sys
import tempfile
import threading
import traceback
from pathlib import Path
from typing import NoReturn

import numpy as np

from grader.running.inside import stand_ins
from grader.running.inside.session import Session
from grader.running.inside.shell import Shell
from grader.running.inside.steps import Steps, report
from grader.running.inside.warm_up import load, warm_shell
from grader.running.job import Job
lazy from grader.running.inside.confinement import Confinement


def run_once(libraries: list[str]) -> NoReturn:
    """Run the job that comes on standard input, and report on standard output."""
    job_pipe, reports = os.dup(0), os.dup(1)
    os.dup2(2, 1)
    shell = warm_shell()
    for library in libraries:
        load(library)
    run_job(shell, job_pipe, reports, None)


def run_job(shell: Shell, job_pipe: int, reports: int, confinement: Confinement | None) -> NoReturn:
    try:
        with os.fdopen(job_pipe, "rb", closefd=False) as pipe:
            job = Job.decode(pipe.readline())
        _move_into(job.scratch, job.folder)
        stand_ins.install(job.scratch)
        _seed_randomness()
        if confinement:
            confinement.enter(job.scratch, job.limits)
        else:
            threading.Thread(target=_exit_with_grader, args=[job_pipe], daemon=True).start()
        if sys.platform != "win32":  # a copy that the student forks must not hold the pipe open
            os.register_at_fork(after_in_child=lambda: os.dup2(0, reports))
        report(reports, "ready", os.getpid())
        steps = Steps(job, reports)
        Session(job, shell, steps).run()
        report(reports, "end", None)
    except Exception:
        report(reports, "broken", traceback.format_exc())
    finally:
        os._exit(0)


def _exit_with_grader(job_pipe: int) -> None:
    os.read(job_pipe, 1)
    os._exit(0)


def _move_into(scratch: str, folder: str) -> None:
    nothing = os.open(os.devnull, os.O_RDWR)
    for standard_stream in range(3):
        os.dup2(nothing, standard_stream)
    os.chdir(Path(scratch, folder))
    # As in a kernel, a module in the current folder wins over an installed package.
    installed = (place for place, entry in enumerate(sys.path) if entry.endswith("-packages"))
    sys.path.insert(next(installed, 0), "")
    tempfile.tempdir = scratch
    programs = os.pathsep.join([str(Path(sys.executable).parent), os.defpath])
    os.environ.update(HOME=scratch, TMPDIR=scratch, PATH=programs, USER="student")


def _seed_randomness() -> None:
    """The same files must get the same marks, even if they draw unseeded random numbers."""
    random.seed(0)
    np.random.seed(0)  # noqa: NPY002
    vars(np.random.bit_generator)["randbits"] = random.Random(0).getrandbits
