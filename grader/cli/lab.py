"""logreg lab"""

from argparse import Namespace

from grader.building import LESSONS
from grader.cli.jupyter import open_jupyter
from grader.cli.notebooks import tell
from grader.workspace import fill_workspace


def run(options: Namespace) -> None:
    tell(fill_workspace(options.dir, options.lang, options.student, "student"), options.dir)
    first = f"/lab/tree/{LESSONS[0]}.ipynb"
    # nbgrader's menu and its Validate button are no part of a student's way through the course.
    open_jupyter(options.dir, first, options.for_jupyter, hidden=("@jupyter/nbgrader",))
