"""Running a job to its end, however often its process has to be stopped."""

import errno
import re
import shutil
import sys
import threading
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

from grader.running.job import Job
from grader.running.launchers import Forker, Spawner
from grader.running.limits import LEFT_RUNNING, TOO_SLOW, Budget, Limits
from grader.running.transcript import Transcript
from grader.running.watchdog import watch

CAN_FORK = sys.platform == "linux"


@dataclass(frozen=True)
class Run:
    transcript: Transcript  # of the last attempt
    stopped: dict[str, str]  # step -> why

    @cached_property
    def reasons(self) -> dict[str, str]:
        """The same, by the place of the step's cell or by the name of its answer."""
        return {step.partition(".")[0]: reason for step, reason in self.stopped.items()}


class Runner:
    def __init__(self, *, confined: bool, limits: Limits | None = None) -> None:
        if confined and not CAN_FORK:
            raise ValueError("Only a forked process can be confined.")
        self.limits = limits or Limits()
        self._folder = TemporaryDirectory(prefix="logreg-", ignore_cleanup_errors=True)
        folder = Path(self._folder.name)
        self._launcher = Forker(folder, confined) if CAN_FORK else Spawner(folder)

    def close(self) -> None:
        self._launcher.close()
        with suppress(RecursionError):
            self._folder.cleanup()

    def run(self, job: Job, files: Mapping[str, bytes], budget: Budget) -> Run:
        """A step that brings its process down fails like any error in the next attempt."""
        stopped = dict(job.stopped)
        skipped: list[str] = []
        suspects: dict[str, list[str]] = {}  # by the step that fell
        transcript = Transcript()
        while budget.seconds > 0:
            attempt = replace(job, stopped=stopped, skipped=skipped)
            transcript = self._attempt(attempt, files, budget)
            step = transcript.step
            if transcript.failure is None or step in stopped:
                break
            if transcript.lingering and step not in suspects and transcript.failure != TOO_SLOW:
                # What an earlier step left running may be to blame: try without it.
                suspects[step] = transcript.lingering
                skipped = skipped + transcript.lingering
            else:
                stopped[step] = transcript.failure
                skipped = [other for other in skipped if other not in suspects.get(step, [])]
        return Run(transcript, dict.fromkeys(skipped, LEFT_RUNNING) | stopped)

    def _attempt(self, job: Job, files: Mapping[str, bytes], budget: Budget) -> Transcript:
        if shutil.disk_usage(self._folder.name).free < 2 * self.limits.disk:
            # Otherwise our full disk would count as the student's error.
            raise OSError(errno.ENOSPC, "No space left on device", self._folder.name)
        scratch = TemporaryDirectory(dir=self._folder.name, ignore_cleanup_errors=True)
        try:
            Path(scratch.name, job.folder).mkdir(parents=True, exist_ok=True)
            for name, content in files.items():
                path = Path(scratch.name, name)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
            return self._supervise(replace(job, limits=self.limits, scratch=scratch.name), budget)
        finally:
            with suppress(RecursionError):  # folders nested thousands deep
                scratch.cleanup()

    def _supervise(self, job: Job, budget: Budget) -> Transcript:
        transcript = Transcript()
        with self._launcher.launch(_libraries(job)) as (job_pipe, reports):
            job_pipe.write(job.encode())
            job_pipe.flush()
            reader = threading.Thread(target=transcript.read, args=[reports], daemon=True)
            reader.start()

            def has_ended(timeout: float) -> bool:
                reader.join(timeout)
                return not reader.is_alive()

            failure = watch(has_ended, transcript, Path(job.scratch), job.limits, budget)
            # The step at this moment: the process may get further before it is killed.
            step = transcript.step
        if transcript.pid is None:
            raise ChildProcessError(f"A notebook could not be started. {transcript.setup_error}")
        return replace(transcript, step=step, failure=failure) if failure else transcript


def _libraries(job: Job) -> list[str]:
    """What to load before the job's clock starts: its language, and any slow imports."""
    code = "\n".join(cell.source for cell in job.cells if cell.is_written)
    signs = {"scipy": "scipy", "sklearn": "sklearn|LogisticRegression", "sympy": "sympy"}
    return [job.lang, *(library for library, sign in signs.items() if re.search(sign, code))]
