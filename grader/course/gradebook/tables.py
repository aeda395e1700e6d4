"""Reading and writing nbgrader's Gradebook.

Its own methods commit once a mark and sum up the class for each row they load, so this works
with the columns of its tables.
"""

from collections import defaultdict
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from typing import Any

from nbgrader import api
from sqlalchemy import Column, MetaData, Table, Text, insert, inspect, select, update

from grader.course.gradebook.rows import HISTORY, ByHand, Grade, Row
from grader.course.layout import ASSIGNMENT

_HISTORIES = Table(
    HISTORY, MetaData(), Column("student_id", Text, primary_key=True), Column("history", Text)
)


class Gradebook:
    """What is written takes effect with `commit`, all of it or none."""

    def __init__(self, book: api.Gradebook) -> None:
        self._book, self._db = book, book.db
        assignment = self._book.find_assignment(ASSIGNMENT)
        self._assignment = assignment.id
        self._cells = {
            notebook.id: (
                {cell.name: cell.id for cell in notebook.grade_cells},
                {cell.name: cell.id for cell in notebook.solution_cells},
            )
            for notebook in assignment.notebooks
        }

    def commit(self) -> None:
        self._db.commit()

    @property
    def graded_cells(self) -> set[str]:
        return {name for graded, _ in self._cells.values() for name in graded}

    @property
    def due(self) -> datetime | None:
        query = select(api.Assignment.duedate).where(api.Assignment.id == self._assignment)
        due: datetime | None = self._db.scalar(query)
        return due and due.replace(tzinfo=UTC)

    def set_due(self, due: datetime | None) -> None:
        self._book.update_or_create_assignment(ASSIGNMENT, duedate=_naive(due))

    def names(self) -> dict[str, str]:
        query = select(api.Student.id, api.Student.first_name, api.Student.last_name)
        return {id: " ".join(filter(None, name)) for id, *name in self._db.execute(query)}

    def submitters(self) -> set[str]:
        submissions = api.SubmittedAssignment
        query = select(submissions.student_id).where(submissions.assignment_id == self._assignment)
        return set(self._db.scalars(query))

    def enrol(self, names: Mapping[str, str]) -> None:
        known = self.names()
        for student, name in names.items():
            # Formgrader writes names into its pages unescaped.
            name = name.replace("<", "‹").replace(">", "›")
            first, last = name.partition(" ")[::2]
            values = {"first_name": first, "last_name": last} if name else {}
            if student not in known:
                self._db.execute(insert(api.Student).values(id=student, **values))
            elif name and name != known[student]:
                self._update(api.Student, api.Student.id == student, **values)

    def enter(
        self, student: str, scores: Mapping[str, float | None], time: datetime | None
    ) -> None:
        """Set the automatic scores. Marks and comments made by hand stay."""
        submissions = api.SubmittedAssignment
        theirs = submissions.assignment_id == self._assignment, submissions.student_id == student
        if self._db.scalar(select(submissions.id).where(*theirs)) is None:
            self._add_submission(student, scores)
        else:
            self._set_scores(theirs, scores)
        self._update(submissions, *theirs, timestamp=_naive(time))

    def _add_submission(self, student: str, scores: Mapping[str, float | None]) -> None:
        submission = api.new_uuid()
        rows = defaultdict(list)
        rows[api.SubmittedAssignment].append(
            {"id": submission, "assignment_id": self._assignment, "student_id": student}
        )
        for notebook, (graded, commented) in self._cells.items():
            copy = api.new_uuid()
            rows[api.SubmittedNotebook].append(
                {"id": copy, "assignment_id": submission, "notebook_id": notebook}
            )
            rows[api.Grade] += [
                {"notebook_id": copy, "cell_id": cell, **_scored(scores.get(name, 0))}
                for name, cell in graded.items()
            ]
            rows[api.Comment] += [{"notebook_id": copy, "cell_id": id} for id in commented.values()]
        for table, values in rows.items():
            self._db.execute(insert(table.__table__), values)

    def _set_scores(self, theirs: tuple[Any, ...], scores: Mapping[str, float | None]) -> None:
        copies = api.SubmittedNotebook
        submission = select(api.SubmittedAssignment.id).where(*theirs).scalar_subquery()
        query = select(copies.notebook_id, copies.id).where(
            copies.notebook_id.in_(self._cells), copies.assignment_id == submission
        )
        for notebook, copy in self._db.execute(query).all():
            for name, cell in self._cells[notebook][0].items():
                score = scores.get(name, 0)
                unmarked = api.Grade.manual_score.is_(None) if score is None else False
                where = api.Grade.cell_id == cell, api.Grade.notebook_id == copy
                self._update(api.Grade, *where, auto_score=score, needs_manual_grade=unmarked)

    def set_by_hand(self, row: Row, cell: str, mark: ByHand) -> None:
        copy, answer = row.grades[cell].notebook, cell.removesuffix("_check")
        where = self._cell_of(api.Grade, copy, cell)
        self._update(api.Grade, *where, manual_score=mark.points, extra_credit=mark.extra)
        where = self._cell_of(api.Comment, copy, answer)
        self._update(api.Comment, *where, manual_comment=mark.comment or None)

    def set_waiting(self, row: Row, cell: str, waits: bool) -> None:
        """Formgrader points out the submissions in which a cell waits for a mark."""
        where = self._cell_of(api.Grade, row.grades[cell].notebook, cell)
        self._update(api.Grade, *where, needs_manual_grade=waits)

    def _cell_of(self, table: Any, copy: str, name: str) -> tuple[Any, ...]:
        cells = [graded if table is api.Grade else other for graded, other in self._cells.values()]
        cell = next(ids[name] for ids in cells if name in ids)
        return table.notebook_id == copy, table.cell_id == cell

    def histories(self) -> dict[str, str]:
        """As JSON. They lie in the gradebook so as to be saved and restored with its marks."""
        if not inspect(self._db.connection()).has_table(HISTORY):
            return {}
        return dict(self._db.execute(select(_HISTORIES)).all())

    def set_histories(self, histories: Mapping[str, str]) -> None:
        _HISTORIES.create(self._db.connection(), checkfirst=True)
        if rows := [{"student_id": id, "history": text} for id, text in histories.items()]:
            self._db.execute(insert(_HISTORIES).prefix_with("OR REPLACE"), rows)

    def set_penalties(self, penalties: Mapping[str, float]) -> None:
        for copy, penalty in penalties.items():
            where = api.SubmittedNotebook.id == copy
            self._update(api.SubmittedNotebook, where, late_submission_penalty=penalty or None)

    def rows(self) -> dict[str, Row]:
        submissions, copies = api.SubmittedAssignment, api.SubmittedNotebook
        by_copy = {}
        rows: dict[str, Row] = {}
        columns = submissions.student_id, submissions.timestamp, submissions.extension
        query = select(*columns, copies.id, copies.late_submission_penalty).join(copies)
        for student, time, extension, copy, penalty in self._db.execute(
            query.where(submissions.assignment_id == self._assignment)
        ):
            time = time and time.replace(tzinfo=UTC)
            row = rows.setdefault(student, Row(student, time, extension or timedelta()))
            row.penalties[copy], by_copy[copy] = penalty or 0, row
        grades = api.Grade.auto_score, api.Grade.manual_score, api.Grade.extra_credit
        for copy, name, *scores in self._by_cell(api.Grade, *grades, api.Grade.needs_manual_grade):
            if copy in by_copy:
                by_copy[copy].grades[name] = Grade(scores[0], scores[1], scores[2], scores[3], copy)
        for copy, name, text in self._by_cell(api.Comment, api.Comment.manual_comment):
            if copy in by_copy and text:
                by_copy[copy].comments[name] = text
        return rows

    def _by_cell(self, table: Any, *columns: Any) -> Any:
        query = select(table.notebook_id, api.BaseCell.name, *columns)
        return self._db.execute(query.join(api.BaseCell, table.cell_id == api.BaseCell.id))

    def _update(self, table: Any, *where: Any, **values: Any) -> None:
        self._db.execute(update(table.__table__).where(*where).values(**values))


def _scored(score: float | None) -> dict[str, object]:
    return {"auto_score": score, "needs_manual_grade": score is None}


def _naive(time: datetime | None) -> datetime | None:
    """nbgrader keeps times in UTC, without a zone."""
    return time and time.astimezone(UTC).replace(tzinfo=None)
