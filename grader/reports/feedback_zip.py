"""The feedback pages, packed for Moodle's "Upload multiple feedback files in a zip"."""

import io
from collections.abc import Mapping
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from grader.records import ClassRecord
from grader.storage import write


def write_feedback_zip(record: ClassRecord, pages: Mapping[str, Path], path: Path) -> None:
    """If no student came from Moodle, nothing is written."""
    # Moodle goes by the number alone, and must not give one student another's page.
    students = [
        student
        for student in record.students
        if student.id in pages and f"_{student.id}_assignsubmission_" in student.moodle_folder
    ]
    if students:
        packed = io.BytesIO()
        with ZipFile(packed, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            for student in students:
                # Before 4.1 the folder's name had to end with "_"; later versions take both.
                name = f"{student.moodle_folder.rstrip('_')}_/logreg-feedback.html"
                archive.writestr(name, pages[student.id].read_bytes())
        write(path, packed.getvalue())
