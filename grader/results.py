"""What a submission's answers earned. Plain data, stored in the course as JSON."""

from dataclasses import dataclass, field

from grader.judging.verdict import Verdict
from lessonlib.i18n import _


@dataclass(frozen=True)
class Note:
    """Something repaired, cut short or in doubt; translated only when its reader is known."""

    message: str  # marked with N_, with a {placeholder} for each detail
    details: dict[str, str] = field(default_factory=dict)  # a "reason" is marked with N_ too
    needs_a_look: bool = False  # listed in the class report
    for_student: bool = True  # False where it names a classmate

    def __str__(self) -> str:
        reason = {"reason": _(self.details["reason"])} if "reason" in self.details else {}
        return _(self.message).format_map(self.details | reason)


@dataclass(frozen=True)
class ExerciseResult:
    verdicts: dict[str, Verdict]  # by answer name, such as "ex03_z"
    lang: str = "en"
    student: str | None = None  # whose personal numbers it was judged on
    file: str = ""
    code: str = ""  # the cells that hold the answers
    output: str = ""  # what those cells printed
    words: str = ""  # the "in your own words" cell

    @property
    def is_blank(self) -> bool:
        return all(verdict.status == "unanswered" for verdict in self.verdicts.values())

    @property
    def share(self) -> float:
        """The part of the exercise's points that is earned."""
        return sum(v.status == "right" for v in self.verdicts.values()) / len(self.verdicts)


@dataclass(frozen=True)
class Result:
    exercises: dict[int, ExerciseResult]  # every exercise, whether set or not
    lang: str = "en"  # that of most of the notebooks
    notes: list[Note] = field(default_factory=list)
    assigned: tuple[int, ...] = ()  # the exercises that the notebooks themselves say are set
    lessons: tuple[str, ...] | None = None  # whose notebooks were found; None in format 1
