"""logreg review"""

from argparse import Namespace

from grader.cli.jupyter import open_jupyter
from grader.cli.terminal import say
from grader.course.layout import ASSIGNMENT, Course
from grader.course.publishing import publish
from grader.course.settings import settings_of
from lessonlib.i18n import _


def run(options: Namespace) -> None:
    course = Course(options.course.resolve())
    settings_of(course)
    say(_("Marks and comments are saved as you type. Press Ctrl-C twice here when you are done."))
    open_jupyter(course.root, f"/formgrader/gradebook/{ASSIGNMENT}", options.for_jupyter)
    with course.locked():
        publish(course)
    say(_("The grades, the feedback and the report now have your changes."))
