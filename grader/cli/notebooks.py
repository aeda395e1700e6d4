"""logreg notebooks"""

from argparse import Namespace
from pathlib import Path

from grader.building import LESSONS
from grader.building.cells import Form
from grader.cli.terminal import say
from grader.workspace import fill_workspace
from lessonlib.i18n import _


def run(options: Namespace) -> None:
    form: Form = "solved" if options.solved else "student"
    tell(fill_workspace(options.dir, options.lang, options.student, form), options.dir)


def tell(written: list[Path], folder: Path) -> None:
    if written:
        say(_("Notebooks written to {folder}: {count}.").format(folder=folder, count=len(written)))
    if kept := len(LESSONS) - len(written):
        message = _(
            "Notebooks already in {folder}, and kept as they are: {count}. "
            "For a fresh set or another language, name another folder."
        )
        say(message.format(folder=folder, count=kept))
