"""How long each thing that an instructor opens or uploads takes to make."""

import pickle
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from grader.lms.downloads import open_download
from grader.lms.sheets import fill_sheet
from grader.reports import feedback_page, report_page, write_grades
from tests.grader.reports.samples import random_class
from tests.lms_samples import Student, moodle_worksheet, moodle_zip

SIZES = (10, 1000)
FIRST_REPORT = """
import pickle, sys, time
start = time.process_time()
from grader.reports import report_page
imported = time.process_time() - start
record = pickle.loads(sys.stdin.buffer.read())
start = time.process_time()
report_page(record)
print(imported + time.process_time() - start)
"""


def seconds(action):
    start = time.process_time()
    action()
    return time.process_time() - start


def first_report(record):
    command = [sys.executable, "-c", FIRST_REPORT]
    return float(subprocess.check_output(command, input=pickle.dumps(record)))


def a_page(record):
    return seconds(lambda: [feedback_page(s, record) for s in record.students]) / len(
        record.students
    )


def sort_download(path):
    with open_download(path) as download:
        return download.hand_ins


def measure(size, folder):
    record = random_class(size, seed=size)
    people = [Student(student.id, student.name) for student in record.students]
    files = {f"{number}.ipynb": b"{}" for number in range(9)}
    (folder / "in.zip").write_bytes(moodle_zip(dict.fromkeys(people, files)))
    (folder / "in.csv").write_bytes(moodle_worksheet(people))
    return {
        "Sorting a Moodle zip by student": seconds(lambda: sort_download(folder / "in.zip")),
        "grades.csv": seconds(lambda: write_grades(record, folder / "grades.csv")),
        "Filling in the worksheet": seconds(
            lambda: fill_sheet(folder / "in.csv", record, folder / "out.csv")
        ),
        "One feedback page": a_page(record),
        "One feedback page, personal numbers": a_page(random_class(size, personal=True)),
        "The class report": seconds(lambda: report_page(record)),
        "The class report in a new process, imports included": first_report(record),
    }


def main():
    with tempfile.TemporaryDirectory() as folder:
        measure(2, Path(folder))  # imports and templates
        columns = [measure(size, Path(folder)) for size in SIZES]
    print(f"| CPU time, ms | {' | '.join(f'{size:,} students' for size in SIZES)} |")
    print("|---" * (1 + len(SIZES)) + "|")
    for row in columns[0]:
        print(f"| {row} | {' | '.join(f'{1000 * column[row]:.1f}' for column in columns)} |")


if __name__ == "__main__":
    main()
