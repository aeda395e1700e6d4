"""logreg lab"""

from argparse import Namespace

from grader.building import LESSONS
from grader.building.exercises import words_placeholder
from grader.cli.finding import find_workspace
from grader.cli.jupyter import PAGES, configure_page, jupyter_server, require_known
from grader.cli.notebooks import tell
from grader.workspace import fill_workspace
from lessonlib.i18n import LANGUAGES

_HIDDEN = (
    "@jupyter/nbgrader",  # its menu and its Validate button are no part of a student's way
    "@jupyter-notebook/lab-extension",  # it opens a second editor, which would not save at once
)


def run(options: Namespace) -> None:
    require_known(options.for_jupyter)
    folder = find_workspace(options.dir)
    tell(fill_workspace(folder, options.lang, options.student, "student"), folder)
    extension = f"--LabApp.extra_labextensions_path={PAGES / 'labextensions'}"
    first = f"/lab/tree/{LESSONS[0]}.ipynb"
    with jupyter_server(folder, first, [extension, *options.for_jupyter]) as server:
        placeholders = list(map(words_placeholder, LANGUAGES))
        configure_page(server, hidden=_HIDDEN, logregPlaceholders=placeholders)
        server.start()
