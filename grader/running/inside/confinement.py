"""Locking a process in: Landlock for files, seccomp for all else, and resource limits."""

import ctypes
import os
import resource
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import psutil
from py_landlock import AccessFs, Landlock, get_abi_version

from grader.running.inside.proof import prove
from grader.running.inside.system_calls import filters
from grader.running.limits import MB, Limits
from grader.running.reach import READABLE_FILES, readable_folders

_READ = AccessFs.READ_FILE | AccessFs.READ_DIR | AccessFs.EXECUTE
_UNUSED_UIDS = 2**30


class Confinement:
    """Made in the nursery; entered, for good, by each of its children."""

    def __init__(self) -> None:
        self._filters = filters(signals_are_scoped=get_abi_version() >= 6)
        self._landlock = (
            Landlock(strict=False)  # what an older Landlock lacks, the filters forbid
            .add_path_rule(*readable_folders(), access=_READ)
            .add_path_rule(*filter(os.path.exists, READABLE_FILES), access=AccessFs.READ_FILE)
            .add_path_rule(os.devnull, access=AccessFs.READ_FILE | AccessFs.WRITE_FILE)
        )
        self._libc = ctypes.CDLL(None)
        self._tasks_of_user = _tasks_of(os.getuid())

    def enter(self, scratch: str, limits: Limits, private: Iterable[Path] = ()) -> None:
        """Raises Unproved if the result shuts out too much, or too little."""
        address_space = _address_space()
        self._landlock.allow_read(f"/proc/{os.getpid()}").allow_read_write(scratch)
        self._landlock.add_path_rule(scratch, access=AccessFs.REFER).apply()
        for kind, most in {
            resource.RLIMIT_AS: address_space + 2 * limits.memory,
            # Just over the limit, so that reaching it is noticed.
            resource.RLIMIT_FSIZE: limits.disk + MB,
            resource.RLIMIT_NOFILE: 128,
            resource.RLIMIT_CORE: 0,
            resource.RLIMIT_NPROC: self._leave_root(scratch) + limits.tasks,
        }.items():
            hard = resource.getrlimit(kind)[1]
            most = most if hard == resource.RLIM_INFINITY else min(most, hard)
            resource.setrlimit(kind, (most, most))
        for system_call_filter in self._filters:
            system_call_filter.load()
        prove(Path(scratch), private)

    def _leave_root(self, scratch: str) -> int:
        """Root ignores the limit on processes. Returns how many count towards it already."""
        if os.getuid() == 0:
            with suppress(OSError):  # in a user namespace, root obeys the limit as it is
                uid = _UNUSED_UIDS + os.getpid()
                os.chown(scratch, uid, -1)
                os.setresuid(uid, uid, 0)
                self._libc.setfsuid(0)  # Python itself may lie in root's home
                return 0
        return self._tasks_of_user


def _address_space() -> int:
    return int(Path("/proc/self/statm").read_bytes().split()[0]) * resource.getpagesize()


def _tasks_of(uid: int) -> int:
    """The kernel counts all the user's threads, so leave room for their other programs to grow."""
    processes = (process.info for process in psutil.process_iter(["uids", "num_threads"]))
    return 256 + sum(p["num_threads"] or 1 for p in processes if p["uids"] and p["uids"][0] == uid)
