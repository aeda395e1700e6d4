"""logreg lab"""

from argparse import Namespace

from grader.building import LESSONS
from grader.cli.jupyter import open_jupyter
from grader.cli.notebooks import tell
from grader.workspace import fill_workspace


def run(options: Namespace) -> None:
    tell(fill_workspace(options.dir, options.lang, options.student, "student"), options.dir)
    open_jupyter(options.dir, f"/lab/tree/{LESSONS[0]}.ipynb", options.for_jupyter)
