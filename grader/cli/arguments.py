"""The commands and their options."""

import locale
import os
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from pathlib import Path

from grader.cli.leftovers import split_value, stray_words, with_values
from lessonlib.i18n import LANGUAGES, _, set_language


def parse(argv: list[str]) -> Namespace:
    set_language(_language_of_locale())
    parser = _parser()
    options, rest = parser.parse_known_args(argv)
    if options.lang:
        set_language(options.lang)
    if problem := split_value(options, argv, rest) or stray_words(options, argv, rest):
        parser.error(problem)
    address = {name: getattr(options, name, None) for name in ("port", "ip")}
    given = [f"--{name}={value}" for name, value in address.items() if value is not None]
    options.for_jupyter = [*with_values(rest), *given]
    return options


def _language_of_locale() -> str:
    names = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    # Windows sets none of these, and calls its locale "Russian_Russia".
    name = next(filter(None, names), None) or locale.setlocale(locale.LC_CTYPE)
    return next((lang for lang in LANGUAGES if name.lower().startswith(lang)), "en")


def _parser() -> ArgumentParser:
    parser = ArgumentParser("logreg", description=_("Learn and teach logistic regression."))
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, purpose: str) -> ArgumentParser:
        added = commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)
        added.add_argument("--lang", choices=LANGUAGES, help=_("default: your locale's language"))
        return added

    personal = _("your id, to get your own numbers")
    lab = command("lab", _("Open your notebooks in JupyterLab, or start a new set."))
    lab.add_argument("dir", metavar="DIR", type=Path, nargs="?")
    lab.add_argument("--student", metavar="ID", help=personal)
    lab.epilog = _(
        "Without DIR, it looks for your notebooks in and around the current folder, and a new set "
        "goes to work. Other options, such as --port=9000, go to JupyterLab."
    )

    notebooks = command("notebooks", _("Write the notebooks into DIR, never over existing files."))
    notebooks.add_argument("dir", metavar="DIR", type=Path)
    notebooks.add_argument("--student", metavar="ID", help=personal)
    notebooks.add_argument("--solved", action="store_true", help=_("with the answers filled in"))

    check = command("check", _("Score your own saved notebooks."))
    check.add_argument("path", metavar="PATH", type=Path, help=_("a folder, notebook or zip"))
    check.add_argument("--json", action="store_true", help=_("print the verdicts as JSON"))

    submit = command("submit", _("Pack your saved notebooks into one zip to hand in."))
    submit.add_argument("dir", metavar="DIR", type=Path)
    submit.add_argument("--student", metavar="ID", required=True, help=_("names the zip"))

    _release(command("release", _("Make a course and its download, or change its terms.")))
    grade = command("grade", _("Grade a class: grades.csv, feedback and a report."))
    _grade(grade)

    export = command("export", _("Fill in a grade sheet from Moodle or Canvas."))
    export.add_argument("file", metavar="FILE", type=Path)
    export.add_argument("--course", type=Path, required=True)
    export.add_argument("--out", type=Path, required=True)
    export.add_argument("--column", metavar="TITLE", help=_("Canvas: the assignment to fill in"))

    for reader in (grade, export):
        purpose = _("of a CSV file that is not UTF-8, such as cp1252")
        reader.add_argument("--encoding", metavar="NAME", help=purpose)

    review = command("review", _("Open formgrader, to change marks and add comments."))
    review.add_argument("course", metavar="COURSE", type=Path)
    for server in (lab, review):
        server.add_argument("--port", type=_port, help=SUPPRESS)
        server.add_argument("--ip", help=SUPPRESS)
    return parser


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) < 2**16):
        raise ArgumentTypeError(_("a port is a number up to 65535"))
    return int(text)


def _release(release: ArgumentParser) -> None:
    release.epilog = _("What you leave out stays as it was. No marks are lost.")
    release.add_argument("course", metavar="COURSE", type=Path)
    for option, value, purpose in (
        ("--exercises", "LIST", _("those to set, such as 1-10,15,22, or all")),
        ("--due", "TIME", _("such as '2027-03-01 18:00' in this computer's time zone, or none")),
        ("--late-penalty", "PERCENT", _("of the points earned, for each day begun; 0 by default")),
        ("--words-points", "POINTS", _("for each “in your own words” cell; 0 by default")),
    ):
        release.add_argument(option, metavar=value, default=SUPPRESS, help=purpose)
    for option, purpose in (
        ("--personal", _("give each student their own numbers")),
        ("--show-solutions", _("put worked solutions and failing inputs in the feedback")),
    ):
        release.add_argument(option, action=BooleanOptionalAction, default=SUPPRESS, help=purpose)


def _grade(grade: ArgumentParser) -> None:
    submissions = _("an LMS's zip or a folder; leave it out to refresh what the course holds")
    grade.add_argument("submissions", metavar="SUBMISSIONS", type=Path, nargs="?", help=submissions)
    grade.add_argument("--course", type=Path, required=True, help=_("made if it is missing"))
    grade.add_argument("--roster", metavar="FILE", type=Path, help=_("a table of ids and names"))
    grade.add_argument("--workers", metavar="N", type=int, help=_("default: one for each core"))
    grade.add_argument(
        "--force",
        action="store_true",
        help=_("grade unchanged work again, and take earlier copies too"),
    )
    unconfined = _("run the students' code unconfined, with access to your files and network")
    grade.add_argument("--trust-submissions", action="store_true", help=unconfined)
