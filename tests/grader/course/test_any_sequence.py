"""Any sequence of commands gives the marks that a small model of the rules gives.

The model knows what really happened in the LMS. The course sees only downloads and worksheets,
which it is given in any order.
"""

import math
import os
import re
import shutil
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import cache
from itertools import count

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)

from grader.cli import grade, main
from grader.course import marking, release
from tests.classroom.commands import mark_by_hand, nbgraders_totals, read_csv
from tests.classroom.notebooks import Notebooks
from tests.grader.course.worksheets import unpack, worksheet
from tests.lms_samples import Student, moodle_zip

START = datetime(2020, 3, 1, 12)
STUDENTS = "1", "2"
CELLS = {  # the exercise and its notebook
    "ex02_check": (2, "01_sigmoid"),
    "ex04_check": (4, "03_cross_entropy"),
    "ex17_words": (17, "03_cross_entropy"),
}
RIGHT = {"ex02_check": "ex02_p = 0.881", "ex04_check": "ex04_loss = 0.357"}


@dataclass(frozen=True)
class Work:
    answers: dict  # by cell: "right", "wrong", "worse" or "" for none; None without the notebook
    time: datetime
    written: datetime  # earlier than the time if the same files were uploaded again


@dataclass
class Model:
    exercises: tuple = (2, 4, 17)
    words_points: int = 2
    due: datetime = START + timedelta(days=1)
    percent: int = 10
    held: dict = field(default_factory=dict)  # each student's newest work among the downloads
    listed: dict = field(default_factory=dict)  # their latest time among the worksheets
    confirmed: dict = field(default_factory=dict)  # the latest download that had that work
    extended: dict = field(default_factory=dict)
    by_hand: dict = field(default_factory=dict)  # by student, cell and answer
    waiting: set = field(default_factory=set)

    def mark_of(self, student, cell):
        return self.by_hand.get((student, cell, self.held[student].answers[cell]))

    def take(self, student, work, saved):
        if student not in self.held:
            self.held[student] = work
        elif work.written > self.held[student].written:
            marked = {(student, cell) for cell in CELLS if self.mark_of(student, cell) is not None}
            self.held[student] = work
            self.waiting = {key for key in self.waiting | marked if self.mark_of(*key) is None}
        if work.written == self.held[student].written:
            self.confirmed[student] = max(saved, self.confirmed.get(student, saved))

    def is_news(self, works):
        return any(
            student not in self.held or work.written > self.held[student].written
            for student, work in works.items()
        )

    def read(self, sheet):
        for student, (time, _status, due) in sheet.items():
            self.listed[student] = max(time, self.listed.get(student, time))
            self.extended[student] = max(due or START, self.extended.get(student, START))

    def most(self):
        return sum(3 + self.words_points if number == 17 else 2 for number in self.exercises)

    def total(self, student):
        points, work = 0, self.held[student]
        for cell, (number, _lesson) in CELLS.items():
            if number in self.exercises:
                mark = self.mark_of(student, cell)
                if cell in RIGHT:
                    points += 2 * (work.answers[cell] == "right") if mark is None else mark
                else:
                    points += min(mark or 0, self.words_points)
        late = work.time - max(self.due, self.extended[student])
        days = max(0, math.ceil(late / timedelta(days=1)))
        return round(points * max(0, 1 - days * self.percent / 100), 2)


@cache
def notebook(lesson, answers):
    work = Notebooks("student")
    for cell, answer in answers:
        if answer and cell in RIGHT:
            wrong = f"{RIGHT[cell].split()[0]} = {5 + (answer == 'worse')}"
            work.answer(CELLS[cell][0], RIGHT[cell] if answer == "right" else wrong)
        elif answer:
            work.cell(cell)["source"] = f"Words that are {answer}."
    return work.files()[f"{lesson}.ipynb"]


def files_of(work):
    files = {"when.txt": str(work.written).encode()}  # no two saves are alike
    for _number, lesson in CELLS.values():
        answers = tuple((c, a) for c, a in work.answers.items() if CELLS[c][1] == lesson)
        if answers[0][1] is not None:
            files[f"{lesson}.ipynb"] = notebook(lesson, answers)
    return files


students = st.sampled_from(STUDENTS)
answers = st.sampled_from(["right", "wrong", "worse"])
works = st.builds(
    lambda first, rest: dict(zip(CELLS, (first, *rest), strict=True)),
    answers,
    st.tuples(answers, answers | st.just("")) | st.tuples(answers, answers) | st.just((None, None)),
)
ages = st.sampled_from([0, 0, 0, 1, 2, 5])  # how many downloads ago


class Term(RuleBasedStateMachine):
    def __init__(self, released, folder, capsys):
        super().__init__()
        self.course = shutil.copytree(released, folder / "course")
        self.folder, self.capsys, self.model = folder, capsys, Model()
        self.now, self.lms, self.extensions = START, {}, {}
        self.downloads = []

    def download(self):
        """What the instructor would get from the LMS now."""
        self.now += timedelta(hours=1)
        path = self.folder / f"{len(self.downloads)}.zip"
        work = {Student(id, f"Sample {id}"): files_of(own) for id, own in self.lms.items()}
        path.write_bytes(moodle_zip(work))
        os.utime(path, (self.now.timestamp(),) * 2)
        rows = {
            id: (own.time, "Submitted", self.extensions.get(id)) for id, own in self.lms.items()
        }
        self.downloads.append(
            (path, dict(self.lms), worksheet(path.with_suffix(".csv"), rows), rows)
        )

    def aged(self, age):
        return self.downloads[max(0, len(self.downloads) - 1 - age)]

    def logreg(self, change, *arguments):
        """Change the model, run the command, and compare the two."""
        model, most = self.model, self.model.most()
        before = {student: model.total(student) for student in model.held}
        change()
        assert main([*map(str, arguments), "--lang=en"]) == 0
        said, rows = self.capsys.readouterr().out, read_csv(self.course / "grades.csv")
        totals = {student: model.total(student) for student in model.held}
        assert {id: float(row["total"]) for id, row in rows.items()} == pytest.approx(totals)

        def named(heading):
            lines = re.search(rf"{heading}.*((?:\n  .*)*)|$", said)[1] or ""
            return set(re.findall(r"\n  (\d)", lines))

        assert named("went down") == {
            student
            for student, old in before.items()
            if totals[student] < old or totals[student] * most < old * model.most()
        }
        waiting = {student for student, cell in model.waiting if CELLS[cell][0] in model.exercises}
        assert named("Mark it again") == waiting
        missing = {id for id, saved in model.confirmed.items() if model.listed[id] > saved}
        assert named("does not have") == missing
        if model.exercises == (2, 4, 17) and model.words_points == 2:
            assert nbgraders_totals(self.course) == pytest.approx(totals, abs=0.011)

    @initialize(first=works, second=works)
    def begin(self, first, second):
        self.lms = {"1": Work(first, START, START), "2": Work(second, START, START)}
        self.extensions["2"] = START + timedelta(days=2)
        self.download()
        self.grade(0, 0)
        self.mark("1", CELLS, 0.5)

    @rule(student=students, work=works, hours=st.sampled_from([1, 20, 50]), at_once=st.booleans())
    def resubmit(self, student, work, hours, at_once):
        self.now += timedelta(hours=hours)
        self.lms[student] = Work(work, self.now, self.now)
        self.download()
        if at_once:
            self.grade(0, 0)

    @rule(student=students)
    def upload_the_same_files_again(self, student):
        self.now += timedelta(hours=30)
        self.lms[student] = replace(self.lms[student], time=self.now)
        self.download()
        self.roster(0)

    @rule(student=students)
    def go_back_to_the_first_answers(self, student):
        self.resubmit(student, self.downloads[0][1][student].answers, 20, at_once=True)

    @rule(student=students, days=st.integers(1, 3))
    def extend(self, student, days):
        self.extensions[student] = self.extensions.get(student, START) + timedelta(days=days)
        self.download()
        self.roster(0)

    @rule(age=st.sampled_from([5, 2, 1, 0]), sheets_age=ages, unpacked=st.booleans())
    def grade(self, age, sheets_age, unpacked=False):
        path, works, *own = self.aged(age)
        # Only its own worksheet can tell when a download's files were handed in.
        sheet, rows = own if self.model.is_news(works) else self.aged(sheets_age)[2:]
        saved = datetime.fromtimestamp(path.stat().st_mtime)
        if unpacked:
            path = unpack(path, saved)

        def change():
            for student, work in works.items():
                self.model.take(student, work, saved)
            self.model.read(rows)

        options = "--course", self.course, "--roster", sheet, "--workers=1"
        self.logreg(change, "grade", path, *options)

    @rule(age=ages)
    def roster(self, age):
        *_, sheet, rows = self.aged(age)
        options = "--course", self.course, "--roster", sheet
        self.logreg(lambda: self.model.read(rows), "grade", *options)

    @rule(
        student=students,
        points=st.sampled_from([0, 0.5, 2]),
        cells=st.sets(st.sampled_from(sorted(CELLS)), min_size=1),
    )
    def mark(self, student, cells, points):
        for cell in sorted(cells):
            mark_by_hand(self.course, student, CELLS[cell][1], cell, points)
            self.model.by_hand[student, cell, self.model.held[student].answers[cell]] = points
            self.model.waiting.discard((student, cell))

    @rule(
        exercises=st.sampled_from([(2, 4, 17), (2, 17), (4,)]),
        words_points=st.sampled_from([2, 1, 0]),
        days=st.integers(0, 3),
        percent=st.sampled_from([10, 0, 50]),
    )
    def release(self, exercises, words_points, days, percent):
        due = START + timedelta(days=days)
        terms = {
            "exercises": exercises,
            "words_points": words_points,
            "due": due,
            "percent": percent,
        }
        options = f"--exercises={','.join(map(str, exercises))}", f"--words-points={words_points}"
        lateness = f"--due={due}", f"--late-penalty={percent}"
        self.logreg(
            lambda: vars(self.model).update(terms), "release", self.course, *options, *lateness
        )

    @precondition(lambda self: len(self.downloads) > 1)
    @rule(age=ages, lost=st.sampled_from([None, "gradebook.db", "course.json", "students.json"]))
    def export(self, age, lost):
        *_, sheet, rows = self.aged(age)
        out = self.folder / "out.csv"
        options = "export", sheet, "--course", self.course, "--out", out
        self.logreg(lambda: self.model.read(rows), *options)
        if lost:
            (self.course / lost).unlink()
            self.logreg(lambda: None, *options)
        grades = [float(row["Grade"]) for row in read_csv(out, "Identifier").values()]
        shares = [100 * self.model.total(student) / self.model.most() for student in STUDENTS]
        assert grades == pytest.approx(shares, abs=0.01)


@pytest.mark.usefixtures("one_runner")
def test_any_sequence_of_commands(course, logreg, tmp_path, capsys, monkeypatch):
    terms = "--exercises=2,4,17", "--words-points=2", f"--due={Model.due}", "--late-penalty=10"
    logreg("release", *terms)
    # These take most of the time, and bear on no mark.
    monkeypatch.setattr(marking, "write_autograded", lambda *arguments: None)
    monkeypatch.setattr(grade, "require_confinement", lambda *paths: None)
    for step in ("_clear_source", "write_notebooks", "_generate_assignment"):
        monkeypatch.setattr(release, step, lambda *arguments: None)
    folders = (tmp_path / str(number) for number in count())
    run_state_machine_as_test(
        lambda: Term(course, next(folders), capsys),
        settings=settings(
            max_examples=int(os.environ.get("SEQUENCES", 8)),
            stateful_step_count=20,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        ),
    )
