"""How Moodle, Canvas and Blackboard name the files in a download."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import takewhile

from grader.errors import UserError
from grader.lms.canvas import CANVAS, settled, under_own_names
from grader.lms.files import HandedFile, is_debris, kept_apart
from grader.lms.hand_in import Download, HandIn, is_work, stray
from grader.lms.names import heading, is_test_student, plain_name, safe_path
from grader.results import Note
from lessonlib.i18n import N_

# Each matches one part of a path; `file` is what is left of that part for the student.
MOODLE = re.compile(
    r"(?P<who>(?P<name>.*?)_(?P<id>\d+))_assignsubmission_[a-z0-9]+(?:_(?P<file>.*))?"
)
BLACKBOARD = re.compile(
    r"(?P<who>.+?_.+?)_attempt_(?P<time>20\d\d(?:-\d\d){5})(?:\.txt|_(?P<file>.+)|)"
)
MOODLE_BLIND_NAMES = ("Participant", "Участник")


@dataclass(frozen=True)
class Named:
    """A file whose path an LMS made."""

    wrapper: str  # the folders above the part that matched
    parts: re.Match[str]
    file: HandedFile  # under the path that the student gave it


Students = dict[str, list[Named]]  # by the start of the paths that they share


def lms_download(files: list[HandedFile]) -> Download | None:
    """The files sorted by student, if an LMS named them."""
    readers: dict[re.Pattern[str], Callable[[Students], Iterable[HandIn]]] = {
        MOODLE: _moodle,
        BLACKBOARD: _blackboard,
        CANVAS: _canvas,
    }
    for pattern, read in readers.items():
        students, others = _by_student(pattern, files)
        if _is_download(students, others) and (pattern is not CANVAS or _is_canvas(students)):
            return Download(list(read(students)), list(map(stray, others)), from_lms=True)
    return None


def _by_student(
    pattern: re.Pattern[str], files: list[HandedFile]
) -> tuple[Students, list[HandedFile]]:
    """The files that the pattern names, and the others."""
    found, others = [], []
    for file in files:
        matches = enumerate(map(pattern.fullmatch, file.path.split("/")))
        if first := next(((depth, parts) for depth, parts in matches if parts), None):
            found.append((file, *first))
        else:
            others.append(file)
    readings = [parts for _file, _depth, parts in found]
    students: Students = defaultdict(list)
    for (file, depth, _parts), parts in zip(
        found, settled(readings) if pattern is CANVAS else readings, strict=True
    ):
        path = file.path.split("/")
        wrapper = "".join(f"{folder}/" for folder in path[:depth])
        own = safe_path("/".join([parts["file"] or "", *path[depth + 1 :]]))
        students[wrapper + parts["who"]].append(Named(wrapper, parts, replace(file, path=own)))
    return students, others


def _is_download(students: Students, others: list[HandedFile]) -> bool:
    """Such names inside students' own folders do not make the whole an LMS download."""
    paths = [*students, *(file.path for file in others if is_work(file))]
    start = _shared_start(paths, "/")
    tops = ["".join(path.removeprefix(start).partition("/")[:2]) for path in paths]
    named, rivals = tops[: len(students)], set(tops[len(students) :]) - set(tops[: len(students)])
    wrappers = {top for top in named if top.endswith("/")}
    if len(wrappers) == len(named):  # none, or each in a folder of its own
        return False
    # Beside a wrapping folder there may be the zip that it came from, but no student's folder.
    beside = bool(wrappers) and any(top.endswith("/") for top in rivals)
    return len(set(named)) >= len(rivals) + beside


def _shared_start(texts: Collection[str], separator: str) -> str:
    """What they all begin with, up to and including a separator."""
    columns = zip(*(text.split(separator)[:-1] for text in texts), strict=False)
    shared = takewhile(lambda column: len(set(column)) == 1, columns)
    return "".join(column[0] + separator for column in shared)


def _is_canvas(students: Students) -> bool:
    """People too name files like smith_2024_10_hw.ipynb; but then the numbers repeat."""
    every = [named for files in students.values() for named in files]
    owners = {(n.wrapper, n.parts["id"], n.parts["name"]) for n in every if n.parts["id"]}
    if len(students) == 1 and every[0].wrapper:
        return "submissions" in every[0].wrapper.lower()
    return len(owners) == len({owner[:2] for owner in owners})


def _moodle(students: Students) -> Iterable[HandIn]:
    for source, files in students.items():
        parts = files[0].parts
        name = "" if parts["name"] in MOODLE_BLIND_NAMES else plain_name(parts["name"])
        folder = f"{parts['who']}_assignsubmission_file"
        yield HandIn(parts["id"], name, _own(files), moodle_folder=folder, source=source)


def _canvas(students: Students) -> Iterable[HandIn]:
    for source, files in students.items():
        parts = files[0].parts
        student_id = parts["id"] or f"anon_{parts['anonymous']}"
        late = bool(parts["late"] or parts["named_late"])
        name, own = parts["name"] or "", kept_apart(under_own_names(_own(files)))
        if not is_test_student(name):
            yield HandIn(student_id, name, own, late=late, source=source)


def _blackboard(students: Students) -> Iterable[HandIn]:
    # The title and the username may both hold "_". A receipt settles where one ends.
    people = {source: _receipt(files) for source, files in students.items()}
    starts = {source: files[0].parts["who"] for source, files in students.items()}
    titles = {starts[source].removesuffix(user) for source, (_, user) in people.items() if user}
    titles = titles or {_shared_start(starts.values(), "_")}
    for source, files in students.items():
        name, user = people[source]
        title = max((t for t in titles if starts[source].startswith(t)), key=len, default="")
        attempts = sorted({named.parts["time"] for named in files})
        handed = [named for named in files if not _is_receipt(named)]
        latest = max((named.parts["time"] for named in handed), default=attempts[-1])
        time = None
        with suppress(ValueError):
            time = datetime.strptime(latest, "%Y-%m-%d-%H-%M-%S").astimezone()
        shown = f"{latest[:10]} {latest[11:].replace('-', ':')}"
        message = N_("Of {count} attempts, the latest with files counts: {attempt}.")
        notes = [Note(message, {"count": str(len(attempts)), "attempt": shown})]
        yield HandIn(
            user or starts[source].removeprefix(title),
            name,
            _own([named for named in handed if named.parts["time"] == latest]),
            time,
            notes=notes if len(attempts) > 1 else [],
            source=source,
        )


def _is_receipt(named: Named) -> bool:
    return named.parts["file"] is None and named.parts[0].endswith(".txt")


def _receipt(files: list[Named]) -> tuple[str, str]:
    """The name and the username on a receipt's first line, "Name: FULL NAME (USERNAME)"."""
    for named in filter(_is_receipt, files):
        with suppress(UserError):
            line = named.file.read()[:500].decode(errors="replace").partition("\n")[0]
            found = re.fullmatch(r"[^:]*:(.*)\((.+)\)\s*", line)
            if found and named.parts["who"].endswith(f"_{found[2]}"):
                return plain_name(found[1]), found[2]
    return "", ""


def _own(files: list[Named]) -> list[HandedFile]:
    return kept_apart(named.file for named in files if not is_debris(named.file.path))


def is_another_person(moodle_folder: str, name: str) -> bool:
    """Moodle numbers groups and participants separately, and names both in the same way."""
    folder = MOODLE.fullmatch(moodle_folder)
    words = [_skeleton(word) for word in re.findall(r"\w{2,}", name)]
    if not folder or not words or folder["name"] in MOODLE_BLIND_NAMES:
        return False
    blind = name.startswith(MOODLE_BLIND_NAMES)
    own = f"{heading(folder['name'])} {_skeleton(folder['name'])}"
    return not blind and not any(word in own for word in words)


def _skeleton(word: str) -> str:
    """A Latin word without its accented letters, which a wrong code page spoils."""
    plain = heading(word.encode("ascii", "ignore").decode())
    return plain if len(plain) > 1 else heading(word)
