"""logreg review"""

import json
from argparse import Namespace

from nbconvert import HTMLExporter

from grader.cli.changes import say_changes
from grader.cli.jupyter import PAGES, jupyter_server, require_known
from grader.cli.terminal import say
from grader.course.layout import ASSIGNMENT, Course
from grader.course.opening import opened
from grader.course.publishing import publish
from lessonlib.i18n import _


def run(options: Namespace) -> None:
    require_known(options.for_jupyter)
    course = Course(options.course.resolve())
    with opened(course, say):
        say_changes(publish(course))
    say(_("Marks and comments are saved as you type. Press Ctrl-C twice here when you are done."))
    first = f"/formgrader/gradebook/{ASSIGNMENT}"
    with jupyter_server(course.root, first, options.for_jupyter) as server:
        _save_as_typed(server.web_app.settings["nbgrader_exporter"])
        server.start()
    with opened(course, say):
        say_changes(publish(course))
    say(_("The grades, the feedback and the report now have your changes."))


def _save_as_typed(exporter: HTMLExporter) -> None:
    """Add our script to the page on which formgrader shows a submission."""
    messages = {
        "mark": _("Not saved: a mark is a number from 0 to {most}. The earlier mark stays."),
        "extra": _("Not saved: extra credit is a number, 0 or more. The earlier one stays."),
        "unsaved": _("Not saved yet: `logreg review` does not answer. Keep this page open."),
    }
    exporter.template_paths = [*exporter.template_paths, str(PAGES / "formgrader")]
    exporter.template_file = "marking.html.j2"
    exporter.environment.globals["logreg_messages"] = json.dumps(messages)
