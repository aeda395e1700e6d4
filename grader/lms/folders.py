"""A class with no LMS behind it: a subfolder, a zip or a notebook for each student."""

import re
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from grader.errors import UserError
from grader.lms.files import HandedFile
from grader.lms.hand_in import Download, HandIn, is_work, stray
from grader.lms.names import PARENT
from grader.lms.one_student import is_nameless, is_one_students, without_lesson
from grader.lms.times import read_timestamp
from grader.results import Note
from lessonlib.i18n import N_

NBGRADERS_STAMP = "logreg/timestamp.txt"  # as nbgrader collects work
TAKEN_AS_ONE = N_("Everything in {source} was taken as one student's work.")

Entries = dict[str, list[HandedFile]]  # by what stands at the top: "s01/" or "s02.zip"


def folder_download(files: list[HandedFile], name: str, *, zipped: bool) -> Download:
    """The files sorted by student. `name` is that of the folder or zip that holds them."""
    entries = _entries(files)
    if is_one_students(entries):
        return Download([_alone(name, files)], [])
    if lone := _lone_subfolder(entries):
        inner = _inside(lone, entries.pop(lone))
        beside = [stray(file) for files in entries.values() for file in files]
        if not (zipped or _is_surely_a_class(lone, inner)):
            return Download([_alone(lone[:-1], inner)], beside)
        download = folder_download(inner, lone[:-1], zipped=False)
        return Download(download.hand_ins, beside + download.strays)

    hand_ins, loose = [], []
    strays: list[Note] = []
    for top, files in entries.items():
        if top.endswith("/") and top != f"{PARENT}/":
            hand_ins.append(_subfolder(top[:-1], _inside(top, files)))
        elif top.endswith("/") or not is_work(files[0]) or files[0].is_link or is_nameless(top):
            strays += map(stray, files)
        else:
            loose += files
    return Download(hand_ins + _loose_files(loose), strays)


def _entries(files: list[HandedFile]) -> Entries:
    entries = defaultdict(list)
    for file in files:
        entries["".join(file.path.partition("/")[:2])].append(file)
    return entries


def _inside(folder: str, files: list[HandedFile]) -> list[HandedFile]:
    return [
        replace(f, path=f.path.removeprefix(folder)) for f in files if f.path.startswith(folder)
    ]


def _lone_subfolder(entries: Entries) -> str | None:
    """The only subfolder, if what it holds might be a class."""
    tops = [top for top, files in entries.items() if top.endswith("/") or is_work(files[0])]
    if len(tops) != 1 or not tops[0].endswith("/"):
        return None
    inner = _inside(tops[0], entries[tops[0]])
    return tops[0] if any(map(is_work, inner)) and not is_one_students(_entries(inner)) else None


def _is_surely_a_class(folder: str, files: list[HandedFile]) -> bool:
    """Zipping a folder wraps it, but on disk a lone subfolder may well be a class of one."""
    work = _entries([file for file in files if is_work(file)])
    packed = [top for top in work if not top.lower().endswith(".ipynb")]
    return len(packed) > 2 or bool(re.search("submi|class|students|работы|групп", folder.lower()))


def _alone(name: str, files: list[HandedFile]) -> HandIn:
    note = Note(TAKEN_AS_ONE, {"source": name}, needs_a_look=True, for_student=False)
    whole = _subfolder(name, files)
    doubtful = sum(map(is_work, whole.files)) > 1
    return replace(whole, notes=[note, *whole.notes]) if doubtful else whole


def _subfolder(name: str, files: list[HandedFile]) -> HandIn:
    stamp = next((file for file in files if file.path == NBGRADERS_STAMP), None)
    if stamp is None:
        return HandIn(name, files=files, source=f"{name}/")
    time: datetime | None = None
    with suppress(UserError):
        time = read_timestamp(stamp.read()[:100].decode("utf-8-sig", errors="replace"))
    message = N_("No time could be read in {file}, so the work is not counted as late.")
    notes = [] if time else [Note(message, {"file": NBGRADERS_STAMP}, needs_a_look=True)]
    work = _inside("logreg/", [file for file in files if file is not stamp])
    return HandIn(name, files=work, time=time, notes=notes, source=f"{name}/")


def _loose_files(files: list[HandedFile]) -> list[HandIn]:
    """A student for each file, but s01_01_sigmoid.ipynb and s01_02_….ipynb are both s01's."""
    counts = Counter(without_lesson(file.path) for file in files)
    hand_ins, sets = [], defaultdict(list)
    for file in files:
        owner = without_lesson(file.path)
        if owner and counts[owner] > 1:
            sets[owner].append(file)
        else:
            hand_ins.append(HandIn(file.path.rpartition(".")[0], files=[file], source=file.path))
    message = N_("These files were taken as one student's by their names: {files}.")
    for owner, own in sets.items():
        note = Note(message, {"files": ", ".join(file.path for file in own)})
        hand_ins.append(HandIn(owner, files=own, notes=[note], source=own[0].path))
    return hand_ins
