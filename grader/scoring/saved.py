"""Scoring one's own saved notebooks, as they would be graded."""

from collections.abc import Callable, Collection, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

from grader.errors import UserError
from grader.exercises import EXERCISES
from grader.intake.submission import read_submission
from grader.judging import GRADING_SEED
from grader.lms.files import HandedFile, file_on_disk, files_in_folder
from grader.results import Result
from grader.running.reach import can_confine
from grader.running.runner import Runner
from grader.scoring.submission import missing_notebooks, score
from lessonlib.i18n import _

# A student is shown a failing input, so theirs differ from those of grading.
_OWN_SEED = GRADING_SEED + 1


def saved_files(path: Path) -> list[HandedFile]:
    if path.is_file():
        return [file_on_disk(path.resolve(), path.name)]
    if not path.is_dir():
        raise UserError(_("There is no file or folder {path}.").format(path=path))
    files = files_in_folder(path)
    if any(file.path.lower().endswith(".ipynb") for file in files):
        # A zip among the notebooks is an earlier `logreg submit`, not the work as it stands.
        return [file for file in files if not file.path.lower().endswith(".zip")]
    return files


@contextmanager
def own_scorer() -> Iterator[Callable[[list[HandedFile]], Result]]:
    """The code is the student's own, so it also runs where it cannot be confined."""

    def score_own(files: list[HandedFile]) -> Result:
        result = score(read_submission(files), runner, _OWN_SEED)
        return replace(result, notes=result.notes + missing_notebooks(result, result.assigned))

    with closing(Runner(confined=can_confine())) as runner:
        yield score_own


def score_saved(path: Path) -> Result:
    files = saved_files(path)
    with own_scorer() as score_own:
        return score_own(files)


def earned_and_most(result: Result, numbers: Collection[int]) -> tuple[float, float]:
    earned = sum(EXERCISES[number].points * result.exercises[number].share for number in numbers)
    return round(earned, 6), sum(EXERCISES[number].points for number in numbers)
