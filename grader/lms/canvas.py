"""What the names in Canvas's download leave unsaid."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from statistics import median

from grader.lms.files import HandedFile
from grader.lms.one_student import without_lesson

# Canvas keeps a name's letters, combining marks, digits and "_", and writes them in lower case.
_NAME = r"[a-z0-9_\x80-\U0010ffff]*?"
_PATTERN = (
    r"(?P<who>(?P<late>LATE_)?anon_(?P<anonymous>[A-Za-z0-9]{5})"
    r"|(?P<name>%s)_(?P<named_late>LATE_)?(?P<id>[1-9]\d*))"
    r"_(?:(?P<attachment>[1-9]\d*)_|(?=(?:text|link)\.html$))(?P<file>.+)"
)
CANVAS = re.compile(_PATTERN % _NAME)
_NUMBERED = re.compile(_PATTERN % rf"{_NAME}_\d+")
_COPY_NUMBER = re.compile(r"-(?:[1-9]|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=(?:\.\w+)+$)")


def settled(found: list[re.Match[str]]) -> Iterator[re.Match[str]]:
    """In team_1_101_9001_a.ipynb the id is 101, but in lee_101_9001_1_a.ipynb it is too.

    The download's other names show how large the ids of its users and of its files are.
    """
    pairs = [(parts, _other_reading(parts)) for parts in found]
    clear = [_sizes(one) for one, other in pairs if one["id"] and one["attachment"] and not other]
    usual = [median(sizes) for sizes in zip(*clear, strict=True)]
    namesakes = Counter(name for name, _id in {parts.group("name", "id") for parts in found})
    for parts, other in pairs:
        if other is None:
            yield parts
        elif usual and other["attachment"]:
            yield min(parts, other, key=lambda reading: math.dist(_sizes(reading), usual))
        else:
            yield other if _counts_teams(parts, other, namesakes[parts["name"]]) else parts


def _other_reading(parts: re.Match[str]) -> re.Match[str] | None:
    other = _NUMBERED.fullmatch(parts.string)
    return other if other and other["name"] == f"{parts['name']}_{parts['id']}" else None


def _sizes(parts: re.Match[str]) -> tuple[float, float]:
    return math.log(int(parts["id"])), math.log(int(parts["attachment"]))


def _counts_teams(parts: re.Match[str], other: re.Match[str], namesakes: int) -> bool:
    """A server has more files than users, and a class has a few teams that are named alike."""
    team, user, file = int(parts["id"]), int(other["id"]), float(other["attachment"] or "inf")
    return user < file and (team < 100 <= user or namesakes > 1)


def was_misread_as(source: str, student: str, name: str) -> bool:
    """Whether version 0.1 filed these files as that student's.

    It took team_1_101_… for id 1, or the whole of a name that it could not read for an id.
    """
    who = source.rpartition("/")[2]
    return who.startswith(f"{name}_{student.partition('-')[0]}_") or student.startswith(f"{who}_")


def under_own_names(files: list[HandedFile]) -> list[HandedFile]:
    """Canvas calls helpers.py helpers-1.py when it is uploaded again, and code needs the old name.

    A module or data file keeps both, since its name may have had that number all along.
    """
    names = [_COPY_NUMBER.sub("", file.path, count=1) for file in files]
    claims, own = Counter(names), []
    for file, name in zip(files, names, strict=True):
        is_found_anyway = name.lower().endswith(".zip") or without_lesson(name) is not None
        if name == file.path or claims[name] > 1 or is_found_anyway:
            own.append(file)
        else:
            own += [replace(file, path=name)] + [file] * (not name.endswith(".ipynb"))
    return own
