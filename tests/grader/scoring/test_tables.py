from contextlib import closing

from grader.running.limits import Limits
from grader.running.reach import can_confine
from grader.running.runner import Runner
from tests.classroom.notebooks import SIGMOID, Notebooks, solved_in
from tests.spreadsheets import FOLDER

ANSWER = """
import lessonlib as ll
table = ll.data.read_table("loans.xlsx", "вернул", warn=False)
ex02_p = ll.sigmoid(table.y.sum())
"""


def test_an_answer_can_read_a_table_under_confinement(scored):
    work = Notebooks().only(1).answer(2, ANSWER)
    work["loans.xlsx"] = (FOLDER / "loans.xlsx").read_bytes()
    with closing(Runner(confined=can_confine(), limits=Limits())) as runner:
        assert solved_in(scored(work, runner)) == SIGMOID
