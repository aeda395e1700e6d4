"""What the fresh process is asked to do. It travels as one line of JSON."""

import json
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Self

from grader.running.limits import Limits


class Cell(NamedTuple):
    # "own": code that the student wrote or edited. "lesson" and "check": as it was handed out.
    # "text": a Markdown or raw cell that may be code turned into text by accident.
    kind: Literal["own", "lesson", "check", "text"]
    source: str

    @property
    def is_written(self) -> bool:
        """Whether the student wrote or changed it."""
        return self.kind in ("own", "text")


@dataclass(frozen=True)
class Job:
    cells: list[Cell]
    lesson_code: list[str]  # as handed out: stands in for deleted, moved or broken lesson cells
    exercises: list[int]
    lang: str
    student: str | None
    seed: int
    folder: str = ""  # where the notebook lies among its files
    goes_on: bool = False  # in a cell, after an error that may be due to this machine
    limits: Limits = field(default_factory=Limits)
    scratch: str = ""
    stopped: dict[str, str] = field(default_factory=dict)  # steps that now fail at once, and why
    skipped: list[str] = field(default_factory=list)  # steps that are passed over

    def encode(self) -> bytes:
        return json.dumps(vars(self), default=vars).encode() + b"\n"

    @classmethod
    def decode(cls, line: bytes) -> Self:
        fields = json.loads(line)
        fields["cells"] = [Cell(*cell) for cell in fields["cells"]]
        fields["limits"] = Limits(**fields["limits"])
        return cls(**fields)
