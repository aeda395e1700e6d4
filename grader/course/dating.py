"""When a download was made, as far as the dates of files tell."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from pathlib import Path

from grader.lms.files import HandedFile
from grader.lms.hand_in import Download

# Some archivers give every file one date, such as 1980. No work stays open for this long.
_MEANINGLESS_GAP = timedelta(days=365)
# A zip's dates have no time zone, so those of unpacked files may be ahead of the clock.
_AHEAD_AT_MOST = timedelta(days=1)


def when_saved(path: Path | None, download: Download) -> datetime | None:
    """A folder's own date says nothing of the files in it."""
    if path and path.is_file():
        return datetime.fromtimestamp(path.stat().st_mtime, UTC)
    return newest_date(file for hand_in in download.hand_ins for file in hand_in.files)


def newest_date(files: Iterable[HandedFile]) -> datetime | None:
    now = datetime.now(UTC)
    dates = (file.modified for file in files if file.modified)
    return max((min(date, now) for date in dates if date < now + _AHEAD_AT_MOST), default=None)


def predates(saved: datetime | None, time: datetime | None) -> bool:
    """Whether a download's date shows that it was made before that time."""
    return bool(saved and time and saved < time < saved + _MEANINGLESS_GAP)


def if_past(time: datetime | None) -> datetime | None:
    """A time of handing in that lies in the future shows only that the clocks disagree."""
    return time if time and time <= datetime.now(UTC) else None


def latest(*times: datetime | None) -> datetime | None:
    return max(filter(None, times), default=None)
