"""Names that people and their programs chose, made readable and safe."""

import codecs
import hashlib
import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from pathlib import PurePosixPath
from zipfile import ZipInfo

from lessonlib.data.text import CODE_PAGES, decode
from lessonlib.i18n import current_language

MAX_ID_LENGTH = 60
MAX_NAME_BYTES = 240
MAX_DEPTH = 20
MAX_FOLDERS_BYTES = 700
PARENT = "%2E%2E"  # what safe_path makes of ".."

_UTF8_FLAG = 0x800
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\..*)?", re.IGNORECASE)
_PLAIN_ID = re.compile(r"\w(?:[\w.@ -]*\w)?")
_UNSAFE_IN_PATH = re.compile(
    r'[\x00-\x1f\x7f-\x9f\\:*?"<>|\u202a-\u202e\u2066-\u2069\ud800-\udfff]|[. ](?=[. ]*$)'
)


def safe_id(text: str) -> str:
    """An id that can be a folder's name, a part of a URL and a glob pattern.

    An ordinary id, in any alphabet, is unchanged. Any other gets a fingerprint of what it was,
    so that different ids stay different.
    """
    text = unicodedata.normalize("NFC", text).strip()
    plain = len(text) <= MAX_ID_LENGTH and _PLAIN_ID.fullmatch(text)
    if plain and not _WINDOWS_DEVICE.fullmatch(text):
        return text
    return marked(re.sub(r"\W+", "_", text).strip("_") or "student", text)


def marked(student_id: str, source: str) -> str:
    """The id with a short fingerprint of `source` at its end."""
    return f"{student_id[: MAX_ID_LENGTH - 7]}-{_fingerprint(source)}"


def safe_path(path: str) -> str:
    """A relative path that stays inside its folder, and that Windows too can create."""
    parts = [part for part in path.split("/") if part not in ("", ".")]
    folders: list[str] = []
    for part in map(_safe_part, parts[:-1][:MAX_DEPTH]):
        if len("/".join([*folders, part]).encode()) > MAX_FOLDERS_BYTES:
            break
        folders.append(part)
    # The folders that do not fit become a part of the file's name.
    return "/".join([*folders, _safe_part("_".join(parts[len(folders) :]))]) or "_"


def plain_name(text: str) -> str:
    """A person's name on one line, without control characters."""
    joiners = "\u200c\u200d"  # part of the spelling in Persian and in Indian scripts
    text = unicodedata.normalize("NFC", text)
    visible = "".join(c if c.isprintable() or c in joiners else " " for c in text)
    return " ".join(visible.split())


@lru_cache(maxsize=1024)
def heading(text: str) -> str:
    """Without the case, spaces and punctuation in which headings and names differ."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFC", text).casefold().replace("ё", "е"))


def is_test_student(name: str) -> bool:
    """Whether this is the account behind Canvas's Student View."""
    return heading(name) in ("studenttest", "teststudent")


def zip_names(entries: Sequence[ZipInfo], code_page: str) -> tuple[list[str], bool]:
    """The entries' names, and whether `code_page` had to be assumed for some."""
    raw = {
        entry: entry.orig_filename.encode("cp437")
        for entry in entries
        if not entry.flag_bits & _UTF8_FLAG and not entry.orig_filename.isascii()
    }
    found = decode(b"".join(b"/" + name for name in raw.values()), code_page=code_page)
    names = (
        raw[e].decode(found.encoding, "replace") if e in raw else e.orig_filename for e in entries
    )
    return [name.replace("\\", "/") for name in names], found.assumed


def dos_code_page(encoding: str | None, lang: str | None) -> str:
    """That in which Windows names the files in a zip, where it saves tables in `encoding`."""
    name = codecs.lookup(encoding or CODE_PAGES[lang or current_language()]).name
    return {"cp1250": "cp852", "cp1251": "cp866", "cp1252": "cp850"}.get(name, name)


def _safe_part(part: str) -> str:
    # Escaped and not dropped, so that two students' folders cannot become one.
    ends = part if len(part) < 2 * MAX_NAME_BYTES else part[:MAX_NAME_BYTES] + part[-40:]
    safe = _UNSAFE_IN_PATH.sub(lambda found: f"%{ord(found[0]):02X}", ends)
    if _WINDOWS_DEVICE.fullmatch(safe):
        return f"%{ord(safe[0]):02X}{safe[1:]}"
    if len(safe.encode()) > MAX_NAME_BYTES:
        start = safe.encode()[: MAX_NAME_BYTES - 40].decode(errors="ignore")
        return f"{start}-{_fingerprint(part)}{PurePosixPath(safe).suffix[:8].rstrip()}"
    return safe


def _fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:6]
