"""Opening whatever the instructor has: an LMS's zip, or a folder of students' work."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from zipfile import ZipFile

from grader.errors import UserError
from grader.lms.files import (
    ZIP_ERRORS,
    HandedFile,
    file_on_disk,
    files_in_folder,
    files_in_zip,
    is_debris,
)
from grader.lms.folders import folder_download
from grader.lms.hand_in import Download, HandIn
from grader.lms.names import dos_code_page, marked, safe_id, safe_path, zip_names
from grader.lms.systems import lms_download
from grader.results import Note
from lessonlib.i18n import N_, _

__all__ = ["Download", "HandIn", "HandedFile", "open_download", "safe_id"]


@contextmanager
def open_download(
    path: Path, *, encoding: str | None = None, lang: str | None = None
) -> Iterator[Download]:
    """Each student's files, which can be read until the block ends. Nothing is changed.

    `encoding`, or else the course's language, says how to read a zip's names that are not UTF-8.
    """
    with ExitStack() as stack:
        if path.is_dir():
            download = _folder(path)
        elif not path.is_file():
            raise UserError(_("There is no file or folder {path}.").format(path=path))
        elif path.suffix.lower() == ".ipynb":
            download = _sorted([file_on_disk(path.resolve(), path.name)], path.stem, zipped=False)
        else:
            download = _zip(path, stack.enter_context(_open_zip(path)), encoding, lang)
        if not download.hand_ins:
            message = _(
                "No student's work was found in {path}. Give the zip from Moodle, Canvas or "
                "Blackboard, or a folder with a subfolder, zip or notebook for each student."
            )
            raise UserError(message.format(path=path))
        yield replace(download, hand_ins=_with_distinct_ids(download.hand_ins))


def _open_zip(path: Path) -> ZipFile:
    try:
        return ZipFile(path)
    except ZIP_ERRORS as error:
        message = _("{path} cannot be opened as a zip. If it is one, download it again.")
        raise UserError(message.format(path=path)) from error


def _zip(path: Path, archive: ZipFile, encoding: str | None, lang: str | None) -> Download:
    try:
        code_page = dos_code_page(encoding, lang)
    except LookupError:
        message = _("{encoding!r} is not the name of an encoding. Try cp1251 or cp1252.")
        raise UserError(message.format(encoding=encoding)) from None
    download = _sorted(files_in_zip(archive, code_page), path.stem, zipped=True)
    _names, assumed = zip_names(archive.infolist(), code_page)
    note = _('The names in {path} were read as {encoding}. If they look wrong, add --encoding="…".')
    notes = [note.format(path=path, encoding=code_page)] if assumed and not encoding else []
    return replace(download, notes=notes)


def _sorted(files: list[HandedFile], name: str, *, zipped: bool) -> Download:
    return lms_download(files) or folder_download(files, name, zipped=zipped)


def _folder(path: Path) -> Download:
    files = files_in_folder(path)
    if download := lms_download(files):
        return download
    _refuse_unopened_download(path, files)
    download = folder_download(files, path.resolve().name, zipped=False)
    tops = {"".join(file.path.partition("/")[:2]) for file in files}
    if not any(hand_in.source in tops for hand_in in download.hand_ins):
        return download
    # In a class, an empty subfolder is a student who handed in nothing.
    names = [safe_path(p.name) for p in path.iterdir() if p.is_dir() and not p.is_symlink()]
    empty = [name for name in names if f"{name}/" not in tops and not is_debris(name)]
    return replace(download, hand_ins=download.hand_ins + [HandIn(n, source=n) for n in empty])


def _refuse_unopened_download(folder: Path, files: list[HandedFile]) -> None:
    """A folder with an LMS's zip in it is not a class whose one student handed in that zip."""
    if any(file.path.lower().endswith(".ipynb") for file in files):
        return
    zips = [file for file in files if file.path.lower().endswith(".zip") and "/" not in file.path]
    for path in (folder / file.path for file in zips if not file.is_link):
        inner = None
        with suppress(UserError, *ZIP_ERRORS), ZipFile(path) as archive:
            inner = lms_download(files_in_zip(archive))
        if inner and len(inner.hand_ins) > 1:
            message = _("{path} holds the whole class. Give that file, not the folder around it.")
            raise UserError(message.format(path=path))


def _with_distinct_ids(hand_ins: list[HandIn]) -> list[HandIn]:
    """Ids become folders' names, so those that differ only in case are the same id too."""
    claims = defaultdict(list)
    for hand_in in sorted(hand_ins, key=lambda h: (not h.source.endswith("/"), h.source)):
        claims[safe_id(hand_in.student_id).casefold()].append(hand_in)
    distinct = []
    for rivals in claims.values():
        for hand_in in rivals:
            student_id, notes = safe_id(hand_in.student_id), hand_in.notes
            if hand_in is not rivals[0]:
                student_id = marked(student_id, hand_in.source)
            if len(rivals) > 1:
                message = N_("These have the same id, and were graded apart: {sources}.")
                details = {"sources": ", ".join(rival.source for rival in rivals[:5])}
                notes = [*notes, Note(message, details, needs_a_look=True, for_student=False)]
            distinct.append(replace(hand_in, student_id=student_id, notes=notes))
    return sorted(distinct, key=lambda hand_in: hand_in.student_id)
