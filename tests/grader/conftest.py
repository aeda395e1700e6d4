from contextlib import closing

import pytest

from grader.intake.submission import read_submission
from grader.judging import GRADING_SEED
from grader.running.limits import MB, Limits
from grader.running.reach import can_confine
from grader.running.runner import Runner
from grader.scoring import score
from tests.classroom.notebooks import Notebooks, handed


@pytest.fixture(scope="session")
def runner():
    limits = Limits(step_seconds=1, memory=200 * MB, disk=8 * MB)
    with closing(Runner(confined=can_confine(), limits=limits)) as runner:
        yield runner


@pytest.fixture(scope="session")
def scored(runner):
    """Notebooks or {path: bytes} -> Result"""

    def scored(work, runner=runner):
        files = work.files() if isinstance(work, Notebooks) else work
        return score(read_submission(handed(files)), runner, GRADING_SEED)

    return scored
