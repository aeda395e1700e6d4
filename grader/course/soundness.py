"""Telling a sound file from a missing, empty or damaged one, without changing it."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from grader.course.gradebook import busy_or_full
from grader.course.gradebook.rows import HISTORY
from grader.course.layout import ASSIGNMENT
from grader.course.settings import Settings
from grader.storage import from_json, load


def sound_json(kind: type, path: Path) -> bytes | None:
    try:
        data = path.read_bytes()
        fields = json.loads(data)
        if not (fields and isinstance(fields, dict)):
            return None
        if isinstance(version := fields.get("format"), int) and version > Settings.format:
            load(path, kind)  # refuses it: a newer version's file is not to be replaced
        from_json(data, kind)
    except FileNotFoundError, ValueError:
        return None
    return data


def sound_gradebook(path: Path, *, thorough: bool = True) -> bytes | None:
    """Read through SQLite, so that a mark that is being saved is either in it or not."""
    if not path.is_file():
        return None
    try:
        with closing(_connect(path)) as db:
            ours = db.execute("SELECT 1 FROM assignment WHERE name = ?", [ASSIGNMENT]).fetchall()
            whole = not thorough or db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            return db.serialize() if ours and whole else None
    except sqlite3.DatabaseError as error:
        damage = sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR
        if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF in damage:
            return None
        raise busy_or_full(path, error) from error
    except UnicodeDecodeError:  # SQLite's complaint quotes the damaged bytes
        return None


def is_used(gradebook: Path) -> bool:
    with closing(_connect(gradebook)) as db:
        has_work = db.execute("SELECT 1 FROM submitted_assignment").fetchone()
    return bool(has_work) or has_histories(gradebook)


def has_histories(gradebook: Path) -> bool:
    with closing(_connect(gradebook)) as db:
        return bool(db.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [HISTORY]).fetchone())


def _connect(path: Path) -> sqlite3.Connection:
    """Unlike a plain path, this never creates the file."""
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=rw", uri=True)
