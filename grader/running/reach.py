"""Whether notebooks can be confined on this machine, and what they can read even then."""

import sys
import sysconfig
from pathlib import Path

from grader.errors import UserError
from lessonlib.i18n import _

READABLE_FILES = (
    *("/dev/urandom", "/dev/zero", "/etc/ld.so.cache", "/etc/localtime", "/proc/cpuinfo"),
    *("/proc/meminfo", f"{sys.prefix}/pyvenv.cfg"),
)
_SYSTEM = (
    *("/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/local/lib"),
    *("/usr/share/fonts", "/usr/share/zoneinfo", "/sys/devices/system/cpu"),
)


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


def can_confine() -> bool:
    if sys.platform != "linux":
        return False
    import py_landlock
    import seccompy

    try:
        return bool(py_landlock.get_abi_version() >= 1 and seccompy.supported())
    except py_landlock.LandlockError, OSError:
        return False


def require_confinement(*private: Path) -> None:
    """Refuse, unless a submission can be kept away from the `private` paths and all else."""
    if not can_confine():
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
