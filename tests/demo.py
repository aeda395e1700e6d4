"""`make demo`: from a generated Moodle download to a filled worksheet, feedback and a report."""

import random
import shutil
import sys
from pathlib import Path

from grader.cli import main as logreg
from tests.classroom import damage
from tests.classroom.commands import read_csv, totals
from tests.classroom.notebooks import FULL, KEY, Notebooks, worth
from tests.classroom.runaways import LEFTOVERS, RUNAWAYS
from tests.classroom.students import rounded_by_hand, share_of, typed_in, varied_student
from tests.lms_samples import Student, moodle_worksheet, moodle_zip

CLASS_SIZE = 30


def samples():
    """(a name that says what the sample is, its files, the total that it should get)"""
    rng = random.Random(1958)
    yield "Sample Solved", Notebooks().files(), FULL
    yield "Образец Решено", Notebooks(lang="ru").files(), FULL
    yield "Sample Untouched", Notebooks("student").files(), 0
    yield "Sample Rounded by hand", rounded_by_hand(Notebooks()).files(), FULL

    mistaken = Notebooks()
    for name, key in KEY.items():
        typed_in(mistaken, name, next(iter(key["mistakes"].values())))
    yield "Sample Known mistakes", mistaken.files(), FULL - sum(map(share_of, KEY))

    damaged = Notebooks(lang="ru")
    for edit in damage.EDITS:
        edit(damaged, rng)
    yield "Образец Повреждено", damaged.files(), FULL
    yield "Sample Saved on Windows", damage.saved_on_windows(Notebooks()), FULL
    yield "Sample Zipped on a Mac", damage.zipped_on_a_mac(Notebooks()), FULL

    cut = Notebooks().files()
    cut["02_decision_boundary.ipynb"] = cut["02_decision_boundary.ipynb"][:5000]
    yield "Sample Truncated", cut, FULL - worth(16, 27)

    yield "Sample Endless loop", Notebooks().answer(2, RUNAWAYS["endless loop"]).files(), FULL - 2
    crashing = Notebooks(lang="ru").append(1, LEFTOVERS["sleeping process"])
    for number, runaway in {2: "segfault", 4: "os._exit", 7: "input", 12: "one huge file"}.items():
        crashing.answer(number, RUNAWAYS[runaway])
    yield "Образец Сбои", crashing.files(), FULL - worth(2, 4, 7, 12)

    while True:
        work, total = varied_student(rng)
        is_russian = work["00_start.ipynb"]["metadata"]["logreg"]["lang"] == "ru"
        yield "Образец Обычный" if is_russian else "Sample Ordinary", work.files(), total


def main(folder=Path("demo")):
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    work, expected = {}, {}
    for number, (name, files, total) in zip(range(CLASS_SIZE), samples(), strict=False):
        student = Student(str(101 + number), name)
        work[student], expected[student] = files, total
    absent = Student("200", "Sample Absent", time=None)
    download, sheet, filled = (folder / name for name in ("moodle.zip", "sheet.csv", "filled.csv"))
    download.write_bytes(moodle_zip(work))
    sheet.write_bytes(moodle_worksheet([*work, absent]))

    course = folder / "course"
    for command in (
        f"grade {download} --course {course} --roster {sheet}",
        f"export {sheet} --course {course} --out {filled}",
    ):
        print(f"\n$ logreg {command}", flush=True)
        if logreg(command.split()) != 0:
            return 1

    got, uploaded = totals(course), read_csv(filled, "Identifier")
    print(f"\n{'id':<5}{'name':<26}{'expected':>9}{'graded':>9}{'in sheet':>9}")
    wrong = 0
    for student, total in expected.items():
        marks = got[student.id], float(uploaded[f"Participant {student.id}"]["Grade"])
        is_wrong = any(abs(mark - total) > 0.01 for mark in marks)
        wrong += is_wrong
        figures = "".join(f"{figure:9.2f}" for figure in (total, *marks))
        print(f"{student.id:<5}{student.name:<26}{figures}{'  WRONG' * is_wrong}")
    print(f"\n{len(expected) - wrong} of {len(expected)} marks are as expected.")
    return 1 if wrong or got[absent.id] is not None else 0


if __name__ == "__main__":
    sys.exit(main())
