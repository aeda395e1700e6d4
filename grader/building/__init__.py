"""From the authored files in solutions/ to notebooks."""

from grader.building.exercises import exercise_cells
from grader.building.lessons import build, write_notebooks
from grader.building.outline import lesson_title, section_title
from grader.building.sources import LESSONS

__all__ = ["LESSONS", "build", "exercise_cells", "lesson_title", "section_title", "write_notebooks"]
