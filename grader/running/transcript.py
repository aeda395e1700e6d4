"""What the fresh process reported: lines of JSON, which the student's code could have forged."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import IO

from pydantic_core import from_json

from grader.running.limits import CRASHED, MB, TOO_MUCH_DISK, TOO_MUCH_MEMORY

MAX_REPORTED = 32 * MB
MAX_READINGS = 4  # of one answer: at two checks, at the end, and before practice


@dataclass
class Transcript:
    pid: int | None = None  # set once the process is confined and about to run student code
    step: str = ""
    lingering: list[str] = field(default_factory=list)  # steps that left threads or processes
    outputs: dict[int, str] = field(default_factory=dict)  # by the cell's place in the job
    errors: dict[int, str] = field(default_factory=dict)
    obstacles: dict[int, str] = field(default_factory=dict)
    revived: list[int] = field(default_factory=list)  # text cells that were run as code
    restored: bool = False  # whether a lesson cell that the notebook lacks was run
    in_doubt: bool = False  # whether such an error as Job.goes_on passes has cut a cell short
    readings: dict[str, list[object]] = field(default_factory=dict)  # by the answer's name
    hindered: dict[str, str] = field(default_factory=dict)  # the obstacle that it depends on
    failure: str | None = CRASHED  # why `step` did not end; None once every step has
    setup_error: str = ""

    def read(self, reports: IO[bytes]) -> None:
        """Take in reports until the last one, or one that makes no sense."""
        allowance = MAX_REPORTED
        with suppress(ValueError):
            while (line := reports.readline(allowance)) and self._take(from_json(line)):
                allowance -= len(line)

    def _take(self, report: object) -> bool:
        match report:
            case ["ready", int(pid)] if self.pid is None:
                self.pid = pid
            case ["broken", str(error)] if self.pid is None:
                self.setup_error = error
            case ["step", str(step)]:
                self.step = step
            case ["lingers"]:
                self.lingering.append(self.step)
            case ["output", int(place), str(text)]:
                self.outputs[place] = text
            case ["error", int(place), str(text)]:
                self.errors[place] = text
            case ["obstacle", int(place), str(text)]:
                self.obstacles[place] = text
            case ["revived", int(place)]:
                self.revived.append(place)
            case ["doubt"]:
                self.in_doubt = True
            case ["restored"]:
                self.restored = True
            case ["answer", str(name), list(readings), str(obstacle)]:
                self.readings[name], self.hindered[name] = readings[:MAX_READINGS], obstacle
            case ["end", failure] if failure in (None, TOO_MUCH_MEMORY, TOO_MUCH_DISK):
                self.failure = failure
                return False
            case _:
                return False
        return True
