"""Making a course, or changing its terms."""

import logging
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

lazy from nbgrader import converters
lazy from nbgrader.coursedir import CourseDirectory
lazy from traitlets.config import Config

from grader.building import write_notebooks
from grader.course.gradebook import open_gradebook
from grader.course.layout import ASSIGNMENT, Course, set_aside
from grader.course.marks import maxima
from grader.course.settings import Settings, settings_of
from grader.edition import Edition
from grader.errors import UserError
from grader.storage import replacing, save, write
from grader.workspace import ASSIGNMENT_FILE, Assignment
from lessonlib.i18n import _, language
lazy from grader.course.nbgrader_plugin import set_up

CONFIG = '''\
"""nbgrader's settings for this course. Add your own at the end."""

try:
    from grader.course.nbgrader_plugin import configure
except ImportError as error:
    # nbgrader would log an ordinary error and go on.
    raise SystemExit(f"Run nbgrader from the environment that has logreg: {error}")

c = get_config()
configure(c, __file__)
'''


def found(course: Course, settings: Settings) -> None:
    """Claim the folder for a course, unless it is one already."""
    if course.exists():
        return
    for path in course.own_files():
        if path.exists():
            message = _("{path} is in the way. Name a new folder for the course.")
            raise UserError(message.format(path=path))
    save(course.settings, settings)


def write_configuration(course: Course) -> None:
    """The files that are there may hold the instructor's own settings."""
    if not course.config.exists():
        write(course.config, CONFIG)
    if not course.guard.exists():
        write(course.guard, Path(__file__).with_name(course.guard.name).read_bytes())


def finish_release(course: Course) -> None:
    """The download is written last, so a course that lacks it is not made yet."""
    if course.download.exists() and course.gradebook.exists():
        _require_same_exercises(course)
    else:
        release(course, settings_of(course))


def release(course: Course, settings: Settings) -> None:
    _require_same_exercises(course)
    course.download.unlink(missing_ok=True)
    if course.source.exists():
        _clear_source(course)
    save(course.settings, settings)
    write_notebooks(course.source, settings.edition, "source")
    _generate_assignment(course)
    _write_download(course, settings)


def _require_same_exercises(course: Course) -> None:
    """Students must not lose points for an exercise that their notebooks never had."""
    with open_gradebook(course) as book:
        if course.download.exists() and book.graded_cells not in (set(), set(maxima(Edition()))):
            message = _(
                "{course} was made with other exercises than are installed now. Grade it with the "
                "version that made it, or make a new course."
            )
            raise UserError(message.format(course=course.root))


def _clear_source(course: Course) -> None:
    """Remove the generated notebooks; if anyone has edited them, keep them aside."""
    with TemporaryDirectory() as folder:
        generated = write_notebooks(Path(folder), settings_of(course).edition, "source")
        present = sorted(course.source.glob("*.ipynb"))
        if [path.read_bytes() for path in present] != [path.read_bytes() for path in generated]:
            set_aside(course.source, course.root / "earlier-source")
            return
    for path in present:
        path.unlink()


def _generate_assignment(course: Course) -> None:
    config = Config()
    set_up(config, course)
    folders = CourseDirectory(config=config, assignment_id=ASSIGNMENT)
    errors_only = logging.Logger("nbgrader", logging.ERROR)
    try:
        converters.GenerateAssignment(folders, config=config, force=True, log=errors_only).start()
    except converters.NbGraderException as error:
        raise UserError(f"nbgrader generate_assignment: {error}") from error


def _write_download(course: Course, settings: Settings) -> None:
    with TemporaryDirectory() as name, language(settings.lang):
        folder = Path(name)
        save(folder / ASSIGNMENT_FILE, Assignment(settings.edition, settings.personal))
        write(folder / "README.txt", _instructions(settings.personal))
        if not settings.personal:
            write_notebooks(folder, settings.edition)
        with replacing(course.download) as draft, ZipFile(draft, "w", ZIP_DEFLATED) as archive:
            for path in sorted(folder.iterdir()):
                archive.write(path, f"{ASSIGNMENT}/{path.name}")


def _instructions(personal: bool) -> str:
    text = _(
        "Logistic regression\n\n"
        "Install the course as its README says. Then open a terminal in this folder.\n\n"
        "Start, or go on where you stopped:\n\n    {start}\n\n"
        "When you have finished, save the notebooks, run this, and hand in the zip that it makes:"
        "\n\n    logreg submit . --student ID\n\n"
        "ID is your id, as your instructor has defined it.\n"
    )
    return text.format(start="logreg lab . --student ID" if personal else "logreg lab .")
