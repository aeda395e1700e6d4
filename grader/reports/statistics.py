"""What a class's marks say about the class and about the exercises."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from statistics import correlation, fmean

from grader.exercises import EXERCISES
from grader.records import StudentRecord

BINS = 10
FEWEST_TO_CORRELATE = 5


@dataclass(frozen=True)
class Item:
    """How one exercise went."""

    number: int
    score: float  # the mean share of its points: the lower, the more difficult
    unanswered: float  # the share of students who gave none of its answers
    discrimination: float | None  # its correlation with the sum of the other exercises


@dataclass(frozen=True)
class CommonMistake:
    number: int
    diagnosis: str
    students: int
    of_form: bool  # the answer could not be read, so it says nothing about understanding


def histogram(totals: Sequence[float], max_total: float) -> list[int]:
    """How many totals fall in each tenth; the last includes the maximum and extra credit."""
    counts = [0] * BINS
    for total in totals:
        tenth = int(round(total, 2) * BINS / max_total + 1e-9) if max_total else 0
        counts[min(tenth, BINS - 1)] += 1
    return counts


def items(students: Sequence[StudentRecord], numbers: Sequence[int]) -> list[Item]:
    """`students` all handed something in. Marks for "in your own words" are left out."""
    sums = [sum(student.marks[number].points for number in numbers) for student in students]
    return [_item(number, students, sums) for number in numbers if students]


def _item(number: int, students: Sequence[StudentRecord], sums: Sequence[float]) -> Item:
    # Rounded, so that the error in adding thirds is not taken for a difference between students.
    earned = [round(student.marks[number].points, 6) for student in students]
    rest = [round(total - own, 4) for total, own in zip(sums, earned, strict=True)]
    varies = len(set(earned)) > 1 and len(set(rest)) > 1
    return Item(
        number,
        fmean(earned) / EXERCISES[number].points,
        fmean([s.result.exercises[number].is_blank for s in students if s.result]),
        correlation(earned, rest) if varies and len(students) >= FEWEST_TO_CORRELATE else None,
    )


def mistakes(students: Sequence[StudentRecord], numbers: Sequence[int]) -> list[CommonMistake]:
    """The commonest first, in the current language. A student counts once in an exercise."""
    by_answer = defaultdict(set)
    for student_id, result in [(s.id, s.result) for s in students if s.result]:
        for number in numbers:
            for name, verdict in result.exercises[number].verdicts.items():
                if verdict.mistake:
                    of_form = verdict.status == "unreadable"
                    by_answer[number, name, verdict.mistake, of_form].add(student_id)
    by_diagnosis: dict[tuple[int, str, bool], set[str]] = defaultdict(set)
    for (number, name, mistake, of_form), ids in by_answer.items():
        with suppress(KeyError):  # an earlier version's result may name a mistake that is gone
            diagnosis = EXERCISES[number].task(None).answers[name].explain(mistake)
            by_diagnosis[number, diagnosis, of_form] |= ids
    found = [
        CommonMistake(number, diagnosis, len(ids), of_form)
        for (number, diagnosis, of_form), ids in by_diagnosis.items()
    ]
    return sorted(found, key=lambda m: (-m.students, m.number, m.diagnosis))
