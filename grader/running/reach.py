"""Whether notebooks can be confined on this machine, and what they can read even then."""

import sys
import sysconfig
import zoneinfo
from functools import cache
from pathlib import Path

lazy import py_landlock
lazy import seccompy

from grader.errors import UserError
from lessonlib.i18n import N_, _
lazy from grader.running.launchers import try_confinement

READABLE_FILES = (
    *("/dev/urandom", "/dev/zero", "/etc/ld.so.cache", "/etc/localtime", "/proc/cpuinfo"),
    *("/proc/meminfo", f"{sys.prefix}/pyvenv.cfg"),
)
_SYSTEM = (
    *("/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/local/lib"),
    *("/usr/share/fonts", *zoneinfo.TZPATH, "/sys/devices/system/cpu"),
)
_FLAWS = {
    "denied": N_(
        "Nothing was run: confined code cannot use {what}, so every student would get 0. Landlock "
        "grants nothing on some file systems, such as /mnt/c in WSL2 or a folder mounted by "
        "Docker Desktop. Keep Python, this package and TMPDIR on a Linux disk."
    ),
    "allowed": N_("Nothing was run: confinement does not work here, as it still allows {what}."),
    "failed": N_("Nothing was run: confinement could not be set up here. {what}"),
}


def readable_folders() -> list[Path]:
    """Programs and libraries. Not the checkout around the packages: a course may lie in it."""
    checkout = Path(__file__).parents[2]
    folders = [
        *map(Path, _SYSTEM),
        *(
            Path(prefix, name)
            for prefix in (sys.prefix, sys.base_prefix)
            for name in ("bin", "lib")
        ),
        Path(sysconfig.get_path("stdlib")),
        *(Path(entry) for entry in sys.path if entry.endswith(("site-packages", "dist-packages"))),
        *(checkout / package for package in ("grader", "lessonlib")),
    ]
    return sorted({folder.resolve() for folder in folders if folder.is_dir()})


@cache
def can_confine() -> bool:
    return _kernel_can_confine() and not try_confinement([])


def _kernel_can_confine() -> bool:
    if sys.platform != "linux":
        return False
    try:
        return bool(py_landlock.get_abi_version() >= 1 and seccompy.supported())
    except py_landlock.LandlockError, OSError:
        return False


def require_confinement(*private: Path) -> None:
    """Refuse, unless a submission can be kept away from the `private` paths and all else."""
    if not _kernel_can_confine():
        raise UserError(
            _(
                "Nothing was run, because this system cannot confine the students' code. "
                "Grade on Linux 5.13 or newer with Landlock (on Windows, in WSL2; on macOS, in a "
                "Linux virtual machine). Or, if you trust every submission with your files and "
                "your network, use `logreg grade` with --trust-submissions."
            )
        )
    for path in private:
        for folder in readable_folders():
            if path.resolve().is_relative_to(folder):
                message = _("Move {path} out of {folder}: the students' code can read that folder.")
                raise UserError(message.format(path=path, folder=folder))
    existing = [next(filter(Path.exists, (p, *p.parents))) for p in map(Path.resolve, private)]
    if flaw := try_confinement(existing):
        raise UserError(_(_FLAWS[flaw[0]]).format(what=flaw[1]))
