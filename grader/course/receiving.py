"""Taking a download and a roster into the course.

A time belongs to the files that it came with, and an outdated download or roster undoes nothing.
"""

from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from grader.course.dating import if_past, latest, newest_date, predates
from grader.course.layout import Course
from grader.course.register import Entry, Register, register_of
from grader.course.submitted import (
    Contents,
    contents_of,
    digest_of,
    has_old_time,
    put_in_place,
    read_all,
    set_time,
    time_of,
)
from grader.exercises.draws import same_id
from grader.lms.canvas import was_misread_as
from grader.lms.folders import TAKEN_AS_ONE
from grader.lms.hand_in import Download, HandIn
from grader.lms.roster import RosterEntry
from grader.lms.systems import is_another_person
from grader.storage import save


def receive(
    course: Course,
    download: Download,
    roster: list[RosterEntry],
    *,
    saved: datetime | None = None,
    force: bool = False,
) -> None:
    """`saved` is when the download was made, if that is known."""
    register = register_of(course)
    register.strays += [note for note in download.strays if note not in register.strays]
    hand_ins = {same_id(hand_in.student_id): hand_in for hand_in in download.hand_ins}
    rows = {same_id(row.student_id): row for row in roster}
    ids = _by_folded_id(course, register)
    if download.from_lms:
        _find_duplicates(register, hand_ins, ids)
    for key in rows | hand_ins:
        hand_in, row = hand_ins.get(key), rows.get(key)
        student = ids.get(key) or (hand_in or rows[key]).student_id
        entry = register.entry(student)
        if hand_in and (row or key in ids):
            hand_in = _of_known_student(hand_in, entry)
        _Receipt(course, student, entry, saved, force).take(hand_in, row)
    save(course.register, register)


def update_from(course: Course, roster: list[RosterEntry]) -> None:
    """Take what a grade sheet says of the course's students, and enrol no one."""
    ids = _by_folded_id(course, register_of(course))
    receive(course, Download([], []), [row for row in roster if same_id(row.student_id) in ids])


def _by_folded_id(course: Course, register: Register) -> dict[str, str]:
    """An id typed in another letter case is the same student's."""
    return {same_id(student): student for student in [*register.students, *course.submitters()]}


def _find_duplicates(register: Register, hand_ins: dict[str, HandIn], ids: dict[str, str]) -> None:
    newcomers = [hand_in for key, hand_in in hand_ins.items() if key not in ids]
    for student, entry in register.students.items():
        if not entry.seen and same_id(student) not in hand_ins:
            same = (
                h.student_id for h in newcomers if was_misread_as(h.source, student, entry.name)
            )
            entry.duplicate_of = next(same, entry.duplicate_of)


def _of_known_student(hand_in: HandIn, entry: Entry) -> HandIn:
    """A download under their id is no class, unless the id itself came from such a guess."""
    if any(note.message == TAKEN_AS_ONE for note in entry.notes):
        return hand_in
    return replace(hand_in, notes=[note for note in hand_in.notes if note.message != TAKEN_AS_ONE])


@dataclass(frozen=True)
class _Receipt:
    """What one command takes in for one student."""

    course: Course
    student: str
    entry: Entry
    saved: datetime | None
    force: bool

    @property
    def folder(self) -> Path:
        return self.course.submitted(self.student)

    def take(self, hand_in: HandIn | None, row: RosterEntry | None) -> None:
        self.entry.other_name = ""
        if hand_in and (self.force or self._is_theirs(hand_in.name)):
            self.entry.name = hand_in.name or self.entry.name
            if hand_in.files:
                self._take_files(hand_in, _time_of_work(row))
        if row and self._is_theirs(row.name):
            self._take_row(row)

    def _is_theirs(self, name: str) -> bool:
        if is_another := is_another_person(self.entry.moodle_folder, name):
            self.entry.other_name = name
        return not is_another

    def _take_files(self, hand_in: HandIn, listed: datetime | None) -> None:
        entry, (contents, unread) = self.entry, read_all(hand_in.files)
        digest, copy = digest_of(contents), self._copy_with(contents, is_part=bool(unread))
        # The instructor may have mended the files since they were taken.
        is_mended = digest == entry.files and self.folder.exists() and not self.force
        is_present = copy == self.folder or is_mended
        is_repeat = self.folder.exists() and (copy is not None or digest in entry.seen)
        # They gave way to older files, which --force can bring about.
        was_displaced = predates(entry.confirmed, entry.first_dates.get(digest))
        is_outdated = not is_present and self._is_outdated(
            hand_in.time, listed, copy, is_repeat and not was_displaced
        )
        entry.seen = sorted({*entry.seen, digest})
        entry.passed_over = is_outdated and not self.force
        if entry.passed_over:
            return
        if is_present:
            self._confirm(hand_in.time)
        else:
            first_time = time_of(copy) if copy and (is_outdated or was_displaced) else None
            self._replace(contents, hand_in.time or first_time, listed)
        entry.files = entry.files if unread and is_present else digest
        if entry.files == digest:  # of a damaged download, the part that is lost may be new
            self._date(hand_in)
        entry.moodle_folder = hand_in.moodle_folder or entry.moodle_folder
        entry.late, entry.notes = hand_in.late, [*hand_in.notes, *unread]

    def _confirm(self, own: datetime | None) -> None:
        """The download has the files that the course has."""
        known = time_of(self.folder)
        if own and (self.force or not known or own > known):
            set_time(self.folder, own)

    def _date(self, hand_in: HandIn) -> None:
        """A folder may have been filled bit by bit, so only their own files speak for them."""
        entry, is_on_disk = self.entry, any(file.modified for file in hand_in.files)
        if entry.downloaded:
            entry.downloaded = latest(entry.downloaded, self.saved)
        if date := newest_date(hand_in.files) if is_on_disk else self.saved:
            entry.confirmed = latest(entry.confirmed, date)
            entry.first_dates[entry.files] = min(date, entry.first_dates.get(entry.files, date))

    def _replace(self, contents: Contents, own: datetime | None, listed: datetime | None) -> None:
        entry, known, time = self.entry, time_of(self.folder), own or listed
        put_in_place(self.course, self.student, contents)
        set_time(self.folder, own)
        entry.downloaded = self.saved or datetime.now(UTC)
        entry.confirmed = entry.doubted_time = None
        # With no new time to tell by, these may well be the work that a roster told of.
        if not time or (known and time <= known):
            entry.listed_time, entry.status = None, ""

    def _copy_with(self, contents: Contents, *, is_part: bool) -> Path | None:
        """The folder that has these files already. A damaged download gives only a part of them."""
        for folder in (self.folder, *self.course.replaced(self.student)):
            kept = contents_of(folder)
            if kept == contents or (is_part and kept and contents.items() <= kept.items()):
                return folder
        return None

    def _is_outdated(
        self, own: datetime | None, listed: datetime | None, copy: Path | None, is_repeat: bool
    ) -> bool:
        """Whether files that differ from the course's are older than those."""
        known, time = time_of(self.folder), own or listed
        if known and time and time < known:
            return True
        is_timed_later = own and known and own > known
        if not is_timed_later and predates(self.saved, self.entry.confirmed or if_past(known)):
            return True
        if not is_repeat:
            return False
        # Files that were once replaced come back only if they were handed in anew.
        if own:
            first = time_of(copy) if copy else None
            return not (known or first) or own == first
        before = self.entry.downloaded
        is_fresh = self.saved is not None and (before is None or self.saved > before)
        return not (is_fresh and known and listed and listed > known)

    def _take_row(self, row: RosterEntry) -> None:
        entry, known = self.entry, time_of(self.folder)
        entry.name = row.name or entry.name
        is_later = row.due and (not entry.due or row.due > entry.due)
        if is_later or (self.force and (row.due or row.status)):
            entry.due = row.due
        before = entry.listed_time
        if self.force or not (row.time and before and row.time < before):
            entry.listed_time, entry.status = row.time or before, row.status or entry.status
        if not (time := _time_of_work(row)) or not self.folder.exists():
            return
        if self._belongs(time, known):
            set_time(self.folder, time)
            entry.doubted_time = time if self._is_in_doubt(time) else None
        elif known and known == before and time > known and self._is_in_doubt(known):
            entry.doubted_time = known

    def _is_in_doubt(self, time: datetime) -> bool:
        """Whether the downloads leave it open that a roster's time is of other files."""
        entry = self.entry
        if self.force or not entry.downloaded or not if_past(time):
            return False
        # A later time is surely that of a second upload only if the files were seen before it.
        listed, first = entry.listed_time, entry.first_dates.get(entry.files)
        return bool(listed and first and time < listed <= first) or not entry.was_newest_at(time)

    def _belongs(self, time: datetime, known: datetime | None) -> bool:
        """Whether a roster's time is that of the files in the course."""
        if known and time < known:
            return self.force
        if known and not has_old_time(self.course, self.student):
            return self.force and (time == known or self.entry.was_newest_at(time))
        # Files cannot have been handed in after they were downloaded.
        return self.force or not predates(self.entry.downloaded, if_past(time))


def _time_of_work(row: RosterEntry | None) -> datetime | None:
    """The time of a reopened attempt is that of the reopening."""
    return row.time if row and row.status != "reopened" else None
