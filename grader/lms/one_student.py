"""Telling one student's own files from a class's."""

import re
from collections.abc import Mapping
from contextlib import suppress

from grader.building import LESSONS
from grader.errors import UserError
from grader.lms.files import HandedFile
from grader.lms.hand_in import is_work

_LESSON = re.compile("|".join(LESSONS), re.IGNORECASE)
_LESSON_IN_METADATA = re.compile(rb'"lesson":\s*"(\w+)"')
_NAMELESS = re.compile(
    rf"(?:copy.of.|копия.(?:блокнота..?)?)*(?:{_LESSON.pattern})"
    r"(?:\(\d+\)| \d\b|copy\d*|копия|ipynb|[\W_])*\.ipynb",
    re.IGNORECASE,
)
_WORK_FOLDERS = {"logreg/", "work/", "notebooks/"}


def without_lesson(name: str) -> str | None:
    """What a notebook's name says besides its lesson; None if it names no lesson."""
    if not name.lower().endswith(".ipynb") or not _LESSON.search(name):
        return None
    return _LESSON.sub("", name.rpartition(".")[0]).strip(" _-.")


def is_nameless(name: str) -> bool:
    """Whether a notebook is named as it was handed out, or as a copy of that."""
    return bool(_NAMELESS.fullmatch(name))


def is_one_students(entries: Mapping[str, list[HandedFile]]) -> bool:
    """`entries` are the files, by the file or the "folder/" that stands at the top."""
    work = {top: files for top, files in entries.items() if any(map(is_work, files))}
    others = [top for top in work if not is_nameless(top) and top not in _WORK_FOLDERS]
    if (work and not others) or "logreg/" in work:
        return True
    # Beside the lessons there may be scratch notebooks, and the zip that was made of them.
    zips = sum(top.lower().endswith(".zip") for top in others)
    if 2 * len(others) < len(work) and zips < 2 and not any(top.endswith("/") for top in others):
        return True
    # Renamed, or each in a folder of its own. Students of a class would repeat each other's.
    if not len(LESSONS) // 2 <= len(work) <= len(LESSONS):
        return False
    owners = {without_lesson(top) for top in work}
    if len(owners) == 1 and None not in owners:  # the files' names say whose they are
        return False
    lessons = {_lesson(files) for files in work.values()}
    return None not in lessons and len(lessons) == len(work)


def _lesson(files: list[HandedFile]) -> str | None:
    """The lesson, if the files hold just one notebook and it is of this course."""
    notebook, *more = filter(is_work, files)
    if more or notebook.path.lower().endswith(".zip"):
        return None
    if named := _LESSON.search(notebook.path):
        return named[0].lower()
    with suppress(UserError):
        if found := _LESSON_IN_METADATA.search(notebook.read()):
            return found[1].decode()
    return None
