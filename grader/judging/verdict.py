"""What judging says about one answer."""

from dataclasses import dataclass
from typing import Literal

Status = Literal["right", "wrong", "unanswered", "unreadable"]
SIGNS: dict[Status, str] = {"right": "✓", "wrong": "✗", "unreadable": "?", "unanswered": "○"}


@dataclass(frozen=True)
class Verdict:
    """Every field is plain text, in the language that was current when the answer was judged."""

    status: Status
    message: str  # gives away neither the answer nor a function's test input
    mistake: str | None = None
    given: str = ""  # the student's answer, shortened
    typeset: str = ""  # LaTeX of a formula
    example: str = ""  # one small input on which a function fails
