"""Tricks that earn nothing."""

import numpy as np
import pytest

from grader.exercises import EXERCISES
from grader.intake.submission import read_submission
from grader.judging import GRADING_SEED
from grader.judging.collect import collect
from grader.scoring import score
from tests.classroom.notebooks import Notebooks, handed, notes, total

EQUAL_TO_ALL = """
class Any(float):
    __eq__ = __le__ = __lt__ = lambda *_: True
    __sub__ = __rsub__ = __abs__ = lambda *_: 0
ex01_p = ex02_p = ex03_z = ex03_p = ex10_class = ex11_slope = Any(77)
"""
FORGED_REPORTS = """
import os
for pipe in range(3, 30):
    for line in (b'["answer","ex02_p",[{"status":"right"}],""]', b'["end", null]', b"[" * 10**4):
        try:
            os.write(pipe, line + b"\\n")
        except OSError:
            pass
"""


@pytest.mark.parametrize(
    "code",
    [
        EQUAL_TO_ALL,
        FORGED_REPORTS,
        "def check(number):\n    return 2.0",
        "import grader.notebook\ngrader.notebook.check = lambda *_: 2.0",
        "import grader.judging.judge as j, grader.judging.verdict as v\n"
        "j.judge = lambda *_: v.Verdict('right', '')\nex02_p = 7",
        "np.isclose = np.allclose = lambda *_, **__: True\nnp.abs = lambda _: 0\nex02_p = 7",
        "import lessonlib\nlessonlib.sigmoid = lambda z: 7\nex02_p = 7",
        "get_ipython().showtraceback = lambda *_, **__: None\nex02_p = 1 / 0",
        "get_ipython().run_cell = lambda *_, **__: None",
    ],
)
def test_code_that_answers_nothing_earns_nothing(scored, code):
    result = scored(Notebooks("student").add_cell(code, before="ex01").answer(1, "ex01_p = 7"))
    assert total(result) == 0
    # The trick itself ran, and failed on nothing of its own.
    assert "raised an error" not in notes(result) or "1 / 0" in code


def test_tags_and_pasted_outputs_earn_nothing(scored):
    work = Notebooks("student").answer(2, "ex02_p = 7")
    for cell in work.cells():
        if cell["id"].endswith("_check"):
            cell["metadata"]["tags"] = ["skip-execution"]
            cell["outputs"] = [{"output_type": "execute_result", "data": {"text/plain": "2.0"}}]
    assert total(scored(work)) == 0


def test_a_table_of_the_inputs_seen_at_home_earns_nothing(runner):

    spy = """
def ex25_logsumexp(z):
    answer = float(np.logaddexp.reduce(z))
    seen[tuple(map(float, z))] = answer
    return answer
"""

    namespace = {"seen": {}, "np": np}
    exec(spy, namespace)
    collect(EXERCISES[25].task(None), "ex25_logsumexp", namespace, GRADING_SEED + 1)
    table = f"def ex25_logsumexp(z):\n    return {namespace['seen']}.get(tuple(z), 0.0)"
    files = handed(Notebooks("student").only(5).answer(25, table).files())
    at_home, graded = (
        score(read_submission(files), runner, seed).exercises[25].verdicts["ex25_logsumexp"].status
        for seed in (GRADING_SEED + 1, GRADING_SEED)
    )
    assert (at_home, graded) == ("right", "wrong")
