"""Which version of the notebooks someone works on."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Edition:
    lang: str = "en"
    student: str | None = None  # whose personal numbers; None for the lesson's own
    exercises: tuple[int, ...] | None = None  # those that are set; None for all
    solutions: bool = True  # whether solution() answers
    words_points: float = 0  # for each "in your own words" cell

    def sets(self, number: int) -> bool:
        return self.exercises is None or number in self.exercises
