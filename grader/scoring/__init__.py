"""From a student's files to a result: intake, then running, then judging."""

from grader.scoring.saved import earned_and_most, own_scorer, saved_files, score_saved
from grader.scoring.submission import missing_notebooks, score

__all__ = [
    "earned_and_most",
    "missing_notebooks",
    "own_scorer",
    "saved_files",
    "score",
    "score_saved",
]
