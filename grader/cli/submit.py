"""logreg submit"""

from argparse import Namespace
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from grader.cli.check import tell
from grader.cli.terminal import say, say_list
from grader.errors import UserError
from grader.exercises.draws import same_id
from grader.intake.companions import companions
from grader.intake.submission import read_submission
from grader.lms.names import safe_id
from grader.scoring import saved_files, score_saved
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
    contents = {work.path: files[work.path].read() for work in works}
    for work in works:
        needed, too_many = companions(work, submission.others)
        contents |= {work.folder + path: data for path, data in needed.items()}
        left_out += too_many
    archive = _free_name(safe_id(options.student.strip()))
    with replacing(archive) as draft, ZipFile(draft, "w", ZIP_DEFLATED) as packed:
        for path, data in contents.items():
            packed.writestr(path, data)
    tell(score_saved(archive))
    say_list(_("Not packed:"), left_out)
    for other in {w.student for w in works if w.student}:
        if same_id(other) != same_id(options.student):
            say(_("These notebooks have the numbers for “{id}”, not for your id.").format(id=other))
    say(_("Hand in {path}").format(path=archive.resolve()))


def _free_name(student: str) -> Path:
    """The newest zip has the plain name. An earlier one is kept, under a number."""
    archive = Path(f"{student}.zip")
    if archive.exists():
        names = (Path(f"{student}.earlier-{number}.zip") for number in range(1, 10**6))
        archive.rename(next(name for name in names if not name.exists()))
    return archive
