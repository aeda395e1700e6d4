"""Choosing the cells to run: all that the student wrote, and what it needs of the lesson."""

from typing import NamedTuple

from grader.running.inside.parsing import DYNAMIC, Names, NamesBySource, code_of, without_binding
from grader.running.job import Job


class Planned(NamedTuple):
    place: int | None  # in the job's cells; None for a lesson cell that is run beforehand
    source: str
    only_for: frozenset[str] = frozenset()  # a text cell is run only if one of these is missing


def plan(job: Job, answers: set[str]) -> list[Planned]:
    sources = list(map(code_of, job.cells))
    names = NamesBySource()
    chosen = {place for place, cell in enumerate(job.cells) if cell.kind == "own"}
    needed = set().union(*(names[sources[place]].read for place in chosen))

    # A text cell is taken for code only where it gives a name that no code cell gives.
    code = [*job.lesson_code, *(sources[place] for place in chosen)]
    given = set().union(*(names[source].bound for source in code))
    texts = [place for place, cell in enumerate(job.cells) if cell.kind == "text"]
    only_for: dict[int, frozenset[str]] = {}
    while wanted := {
        place: gives
        for place in texts
        if place not in chosen
        and (gives := names[sources[place]].bound & ((needed | answers) - given))
    }:
        only_for |= wanted
        for place in wanted:
            sources[place] = without_binding(answers & given, sources[place])
        chosen.update(wanted)
        needed.update(*(names[sources[place]].read for place in wanted))

    lessons = [place for place, cell in enumerate(job.cells) if cell.kind == "lesson"]
    useful = _useful([*job.lesson_code, *(sources[place] for place in lessons)], names, needed)
    chosen.update(place for place in lessons if sources[place] in useful)
    chosen.update(place for place, cell in enumerate(job.cells) if cell.kind == "check")
    return [
        *(Planned(None, source) for source in job.lesson_code if source in useful),
        *(
            Planned(place, sources[place], only_for.get(place, frozenset()))
            for place in sorted(chosen)
        ),
    ]


def everything(job: Job) -> list[Planned]:
    """For a notebook that brings down even the parser."""
    return [
        Planned(place, source) for place, (kind, source) in enumerate(job.cells) if kind != "text"
    ]


def _useful(lesson_code: list[str], names: dict[str, Names], needed: set[str]) -> set[str]:
    """The lesson cells that give a needed name, directly or through one another."""
    if needed & DYNAMIC:
        return set(lesson_code)
    useful: set[str] = set()
    while more := {s for s in lesson_code if s not in useful and names[s].bound & needed}:
        useful |= more
        needed = needed.union(*(names[source].read for source in more))
    return useful
