"""logreg submit"""

from argparse import Namespace
from collections.abc import Callable
from functools import cache
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from grader.cli.check import tell
from grader.cli.terminal import say, say_list
from grader.errors import UserError
from grader.exercises.draws import same_id
from grader.intake.companions import Need, companions
from grader.intake.recognising import Work
from grader.intake.submission import read_submission
from grader.lms.files import HandedFile
from grader.lms.names import safe_id
from grader.results import Result
from grader.scoring import own_scorer, saved_files
from grader.storage import replacing
from lessonlib.i18n import _


def run(options: Namespace) -> None:
    if not options.student.strip():
        raise UserError(_("Give your id after --student."))
    files = {file.path: file for file in saved_files(options.dir)}
    submission = read_submission(list(files.values()))
    works = [work for work in submission.works if work.lessons and work.path in files]
    # What cannot be read is not packed, so scoring the zip will not speak of it.
    left_out = [note for note in submission.notes if note.needs_a_look]
    if not works:
        message = _("There is no notebook of this course in {path}.").format(path=options.dir)
        raise UserError(" ".join([message, *map(str, left_out[:-1])]))
    left_out += [note for work in works for note in companions(work, files, Need.BY_NAME)[1]]
    with own_scorer() as score:
        result, contents = _enough(works, files, score)
    archive = _free_name(safe_id(options.student.strip()))
    with replacing(archive) as draft, ZipFile(draft, "w", ZIP_DEFLATED) as packed:
        for path in sorted(contents):
            packed.writestr(path, files[path].read())
    tell(result)
    say_list(_("Packed with the notebooks:"), sorted(contents - {work.path for work in works}))
    say_list(_("Not packed:"), left_out)
    for other in {w.student for w in works if w.student}:
        if same_id(other) != same_id(options.student):
            say(_("These notebooks have the numbers for “{id}”, not for your id.").format(id=other))
    say(_("Hand in {path}").format(path=archive.resolve()))


def _enough(
    works: list[Work], files: dict[str, HandedFile], score: Callable[[list[HandedFile]], Result]
) -> tuple[Result, set[str]]:
    """The fewest files that get the verdicts of the whole folder: the others may be private."""

    @cache
    def result_of(paths: frozenset[str]) -> Result:
        return score([files[path] for path in sorted(paths)])

    def verdicts(paths: frozenset[str]) -> list[str]:
        exercises = result_of(paths).exercises.values()
        return [verdict.status for exercise in exercises for verdict in exercise.verdicts.values()]

    choices = [
        frozenset(path for work in works for path in (work.path, *companions(work, files, need)[0]))
        for need in Need
    ]
    fewest = next(paths for paths in choices if verdicts(paths) == verdicts(choices[-1]))
    return result_of(fewest), set(fewest)


def _free_name(student: str) -> Path:
    """The newest zip has the plain name. An earlier one is kept, under a number."""
    archive = Path(f"{student}.zip")
    if archive.exists():
        names = (Path(f"{student}.earlier-{number}.zip") for number in range(1, 10**6))
        archive.rename(next(name for name in names if not name.exists()))
    return archive
