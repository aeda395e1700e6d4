"""How course.tar.xz was made. Run it in a checkout of d9e2e22, with that checkout's Python:

TZ=UTC PYTHONPATH=. .venv/bin/python make.py course.tar.xz
"""

import sys
import tarfile
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from nbgrader.api import Gradebook

from tests.classroom.commands import mark_by_hand, run
from tests.classroom.notebooks import Notebooks
from tests.lms_samples import Student, moodle_worksheet, moodle_zip


def make(folder):
    def hand_in(name, work, *absent):
        (folder / f"{name}.zip").write_bytes(moodle_zip({s: w.files() for s, w in work.items()}))
        (folder / f"{name}.csv").write_bytes(moodle_worksheet([*work, *absent]))
        run("logreg", "grade", f"{name}.zip", "--course=course", f"--roster={name}.csv", cwd=folder)

    terms = "--exercises=1-4,16,17,27", "--due=2027-03-01 18:00", "--late-penalty=10"
    run("logreg", "release", "course", *terms, "--words-points=2", cwd=folder)
    marked = Notebooks().answer(2, "ex02_p = 0").answer(4, "ex04_loss = 0").only(1, 2, 3)
    marked.cell("ex17_words")["source"] = "A confident mistake costs the most."
    on_time, late = datetime(2027, 3, 1, 12), datetime(2027, 3, 3, 12)
    hand_in("first", {Student("2", "Образец Поздно", on_time): Notebooks("student").only(2)})
    work = {
        Student("1", "Sample Marked", on_time): marked,
        Student("2", "Образец Поздно", late): Notebooks(lang="ru").answer(27, "").only(2),
        Student("3", "Sample Extended", late): Notebooks().only(2),
    }
    hand_in("second", work, Student("4", "Sample Absent", None))
    course = folder / "course"
    mark_by_hand(course, "1", "01_sigmoid", "ex02_check", 1.5, "Nearly there")
    mark_by_hand(course, "1", "03_cross_entropy", "ex17_words", 1, "Say why")
    mark_by_hand(course, "2", "02_decision_boundary", "ex27_check", 2, "Зачтено устно")
    with Gradebook(f"sqlite:///{course}/gradebook.db") as book:
        book.find_submission("logreg", "3").extension = timedelta(days=2)
        book.db.commit()
    run("logreg", "export", "second.csv", "--course=course", "--out=filled.csv", cwd=folder)


def anonymous(entry):
    return entry.replace(uid=0, gid=0, uname="", gname="", deep=False)


if __name__ == "__main__":
    with TemporaryDirectory() as name, tarfile.open(sys.argv[1], "w:xz", preset=9) as archive:
        make(Path(name))
        for kept in ("course", "second.csv", "filled.csv"):
            archive.add(Path(name, kept), kept, filter=anonymous)
