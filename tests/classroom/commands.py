"""Running the installed commands as a user would, and reading what they write."""

import csv
import os
import shutil
import subprocess
import sysconfig
from pathlib import Path

from bs4 import BeautifulSoup

from grader.course.gradebook import database_url

SCRIPTS = Path(sysconfig.get_path("scripts"))


def environment(**changes):
    path = os.pathsep.join([str(SCRIPTS), os.environ["PATH"]])
    return os.environ | {"PATH": path, "LANGUAGE": "en"} | changes


def run(program, *arguments, cwd=None, check=True, **variables):
    done = subprocess.run(
        [SCRIPTS / program, *map(str, arguments)],
        cwd=cwd,
        env=environment(**variables),
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0 or not check, done.stdout + done.stderr
    return done


def read_csv(path, key="student_id"):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row[key]: row for row in csv.DictReader(file)}


def totals(course):
    rows = read_csv(course / "grades.csv")
    return {student: float(row["total"]) if row["total"] else None for student, row in rows.items()}


def notes_on(course, student):
    return read_csv(course / "grades.csv")[student]["notes"]


def feedback_of(course, student):
    """The text of their page."""
    page = (course / "feedback" / student / "logreg/index.html").read_text("utf-8")
    return " ".join(BeautifulSoup(page, "html.parser").main.get_text().split())


def mark_by_hand(course, student, lesson, cell, score, comment=None):
    """Through nbgrader's own interface, as formgrader does."""
    from nbgrader.api import Gradebook

    with Gradebook(database_url(course / "gradebook.db")) as book:
        book.find_grade(cell, lesson, "logreg", student).manual_score = score
        answer = cell.removesuffix("_check")
        book.find_comment(answer, lesson, "logreg", student).manual_comment = comment
        book.db.commit()


def make_plain(course):
    """Leave an nbgrader course that we do not know for ours, so that nbgrader grades it itself."""
    for name in ("nbgrader_config.py", "nbgrader_config.json", "course.json", "logreg.zip"):
        (course / name).unlink()
    shutil.rmtree(course / "backups")
    return course


def nbgraders_totals(course):
    """What nbgrader itself would export."""
    from nbgrader.api import Gradebook

    with Gradebook(database_url(course / "gradebook.db")) as book:
        submissions = book.assignment_submissions("logreg")
        return {s.student_id: round(s.score - s.late_submission_penalty, 2) for s in submissions}
