"""Rolling copies of the files that cannot be made again, and the way back from losing one."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from grader.course.layout import ASSIGNMENT, Course
from grader.course.register import Register
from grader.course.settings import Settings
from grader.course.soundness import is_used, sound_gradebook, sound_json
from grader.errors import UserError
from grader.storage import write
from lessonlib.i18n import N_, _

COPIES_KEPT = 10

_STAMP = "%Y%m%dT%H%M%SZ"
_RESTORED = N_(
    "{file} was missing, empty or damaged. It has been restored from the copy of {time}, so "
    "enter again whatever you changed in it after that."
)
_NO_GRADEBOOK = N_(
    "{path} is missing, empty or damaged, and the course has no copy of it. It held the marks "
    "by hand and the due date. Put back a copy of your own. Or, to go on without them, make a "
    "new course with `logreg release NEW` and your options, and run "
    "`logreg grade {submitted} --course NEW`."
)
_NO_SETTINGS = N_(
    "{path} is missing, empty or damaged, and the course has no copy of it. Put back a copy of "
    'your own. Or write {{"format": 1}} in that file, and run `logreg release` on the course '
    "again with all your options. No mark is lost."
)
_NO_REGISTER = N_(
    "{path} is damaged, and the course has no copy of it. Delete it, and run `logreg grade` "
    "again with the download and the roster. No mark is lost."
)


@dataclass(frozen=True)
class _Precious:
    path: Path
    sound_bytes: Callable[[Path], bytes | None]  # None for a missing, empty or damaged file
    way_back: str
    is_expected: bool  # even though there is no copy of it


def restore(course: Course) -> list[str]:
    """Put back whatever is lost, or refuse. Returns what the instructor must be told."""
    plan = [
        (file, _last_sound_copy(course, file))
        for file in _precious(course)
        if _is_lost(course, file)
    ]
    told = []
    for file, copy in plan:
        stamp = copy.stem.rpartition("-")[2]
        # SQLite would play a journal of the damaged file into the restored one.
        for damaged in (file.path, file.path.with_name(f"{file.path.name}-journal")):
            if damaged.exists():
                now = f"{datetime.now(UTC):{_STAMP}}"
                damaged.replace(course.backups / f"damaged-{now}-{damaged.name}")
        write(file.path, copy.read_bytes())
        time = datetime.strptime(stamp, _STAMP).replace(tzinfo=UTC).astimezone()
        told.append(_(_RESTORED).format(file=file.path, time=f"{time:%Y-%m-%d %H:%M:%S %Z}"))
    return told


def keep_copies(course: Course) -> None:
    """Of each file that has changed since its last copy."""
    for file in _precious(course):
        if not _is_as_copied(course, file.path) and (data := file.sound_bytes(file.path)):
            _add_copy(course, file.path, data)


def copy_gradebook(course: Course, instead_of: Path | None) -> Path | None:
    """A quick copy after a mark. An evening's marks share one, so as not to push out the rest."""
    data = sound_gradebook(course.gradebook, thorough=False)
    if not data or _is_as_copied(course, course.gradebook) or _is_blank(course):
        return instead_of
    return _add_copy(course, course.gradebook, data, instead_of)


def _precious(course: Course) -> list[_Precious]:
    # The download is the last thing that making a course writes.
    is_made = course.download.exists() or course.grades.exists()
    return [
        _Precious(course.settings, partial(sound_json, Settings), _NO_SETTINGS, is_expected=True),
        _Precious(
            course.register, partial(sound_json, Register), _NO_REGISTER, course.register.exists()
        ),
        _Precious(course.gradebook, sound_gradebook, _NO_GRADEBOOK, is_made),
    ]


def _is_lost(course: Course, file: _Precious) -> bool:
    if not (file.is_expected or _copies(course, file.path)):
        return False
    return not file.sound_bytes(file.path) or (file.path == course.gradebook and _is_blank(course))


def _is_blank(course: Course) -> bool:
    """Whether nbgrader has put a new gradebook in the place of a missing one."""
    if is_used(course.gradebook):
        return False
    results = course.root.glob(f"autograded/*/{ASSIGNMENT}/result.json")
    copies = _copies(course, course.gradebook)
    was_graded = course.grades.exists() and any(results)
    return was_graded or any(sound_gradebook(copy) and is_used(copy) for copy in copies)


def _last_sound_copy(course: Course, file: _Precious) -> Path:
    for copy in reversed(_copies(course, file.path)):
        if file.sound_bytes(copy):
            return copy
    raise UserError(_(file.way_back).format(path=file.path, submitted=course.root / "submitted"))


def _copies(course: Course, path: Path) -> list[Path]:
    """The earliest first. They are numbered, because a clock may be set back."""
    return sorted(course.backups.glob(f"{path.stem}-{'[0-9]' * 6}-????????T??????Z{path.suffix}"))


def _is_as_copied(course: Course, path: Path) -> bool:
    copies = _copies(course, path)
    return bool(copies) and path.is_file() and path.read_bytes() == copies[-1].read_bytes()


def _add_copy(course: Course, path: Path, data: bytes, instead_of: Path | None = None) -> Path:
    copies = _copies(course, path)
    number = int(copies[-1].stem.split("-")[-2]) + 1 if copies else 1
    copy = course.backups / f"{path.stem}-{number:06}-{datetime.now(UTC):{_STAMP}}{path.suffix}"
    write(copy, data)
    others = [other for other in copies if other != instead_of]
    for outdated in set(copies) - set(others[1 - COPIES_KEPT :]):
        outdated.unlink(missing_ok=True)
    return copy
