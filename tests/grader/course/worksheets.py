"""Moodle's worksheet and download, with the statuses and dates that a course must act on."""

import os
import shutil

from tests.lms_samples import MOODLE_HEADERS, table


def dated(path, time):
    """The file, or each file in the folder, as if it was saved then."""
    for file in [path, *path.rglob("*")]:
        os.utime(file, (time.timestamp(),) * 2)
    return path


def unpack(download, time):
    shutil.unpack_archive(download, download.with_suffix(""))
    return dated(download.with_suffix(""), time)


def worksheet(path, rows):
    """`rows` is {id: (time, status, own due date)}."""

    def shown(time):
        return f"{time:%A, %d %B %Y, %I:%M %p}" if time else "-"

    lines = [[*MOODLE_HEADERS["en"], "Due date"]]
    for id, (time, status, due) in rows.items():
        who = f"Participant {id}", f"Sample {id}", ""
        lines.append([*who, status, "", "100.00", "Yes", shown(time), "-", "", shown(due)])
    path.write_bytes(table(lines))
    return path
