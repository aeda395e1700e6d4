"""A workbook as CSV, converted by this file in a process of its own.

A few kilobytes can describe gigabytes of cells, and calamine aborts when memory runs out.
"""

import csv
import io
import re
import sys
from contextlib import suppress
from pathlib import Path
lazy from subprocess import PIPE, Popen, TimeoutExpired
lazy from zipfile import ZipFile, is_zipfile

lazy import psutil
lazy from python_calamine import SheetVisibleEnum, load_workbook

SIGNATURES = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # of .xlsx and .ods, and of .xls
MAX_MEMORY = 10**9
_TOO_LARGE = re.compile(rb"MemoryError|memory allocation|limit ?exceeded", re.IGNORECASE)


def as_csv(path: str | Path, max_bytes: int) -> tuple[str, list[str]]:
    """The first sheet that is visible and filled, and the names of all such sheets."""
    command = [sys.executable, "-P", __file__, str(path), str(max_bytes)]
    with Popen(command, stdout=PIPE, stderr=PIPE) as child:
        while child.returncode is None:
            with suppress(TimeoutExpired):
                output, errors = child.communicate(timeout=0.02)
            with suppress(psutil.Error):
                process = psutil.Process(child.pid)
                launched = process.children() if psutil.WINDOWS else []  # by a venv's python.exe
                if sum(p.memory_info().rss for p in (process, *launched)) > MAX_MEMORY:
                    child.kill()
                    raise MemoryError
    if child.returncode:
        raise MemoryError if _TOO_LARGE.search(errors) else ValueError
    names, _newline, text = output.decode().partition("\r\n")
    return text, next(csv.reader([names]))


def _convert(path: Path, room: int) -> bytes:
    if is_zipfile(path) and sum(part.file_size for part in ZipFile(path).filelist) > room:
        raise MemoryError
    # By content, as names can lie. But only by its name does calamine say why an .ods fails.
    book = load_workbook(path if path.suffix == ".ods" else io.BytesIO(path.read_bytes()))
    shown = (tab.name for tab in book.sheets_metadata if tab.visible == SheetVisibleEnum.Visible)
    sheets = [s for n in shown if (s := book.get_sheet_by_name(n, load_merged_cells=False)).height]
    rows = sheets[0].to_python(skip_empty_area=False) if sheets else []
    text = io.StringIO()
    csv.writer(text).writerow(sheet.name for sheet in sheets)
    csv.writer(text).writerows(map(_text, row) for row in rows)
    return text.getvalue().encode()


def _text(cell: object) -> str:
    """The number 1.234 becomes 1.2340, which nobody can take for a thousand."""
    text = str(cell)
    return re.sub(r"\.\d{3}$", r"\g<0>0", text.removesuffix(".0")) if type(cell) is float else text


if __name__ == "__main__":
    sys.stdout.buffer.write(_convert(Path(sys.argv[1]), int(sys.argv[2])))
