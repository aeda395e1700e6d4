"""Runaway code costs only the answers that depend on it."""

import os
import subprocess
import sys
import textwrap
from contextlib import closing

import psutil
import pytest

from grader.running import runner as runner_module
from grader.running.limits import Limits
from grader.running.reach import can_confine
from grader.running.runner import Runner
from tests.classroom.notebooks import SIGMOID, Notebooks, exercises_of, notes, solved_in
from tests.classroom.runaways import LEFTOVERS, RUNAWAYS

SOFTMAX = exercises_of("05_softmax")
confined_only = pytest.mark.skipif(not can_confine(), reason="needs Linux with Landlock")


@pytest.mark.parametrize("kind", RUNAWAYS)
def test_in_a_cell(scored, kind):
    work = Notebooks().only(1).answer(3, f"ex03_z = 2\n{RUNAWAYS[kind]}\nex03_p = 0.881")
    result = scored(work)
    assert solved_in(result) >= SIGMOID - {3}
    # These two end their cell in any kernel. The rest are our limits, and end one statement.
    assert result.exercises[3].share == (0.5 if kind in ("endless recursion", "sys.exit") else 1)
    assert "the cell that starts with “ex03_z = 2”" in notes(result)


@pytest.mark.parametrize("kind", ["endless loop", "os._exit"])
def test_an_answer_that_depends_on_a_stopped_statement_is_flagged(scored, kind):
    loop = f"for step in range(9):\n    p += 0.1\n{textwrap.indent(RUNAWAYS[kind], '    ')}"
    result = scored(Notebooks().only(1).answer(2, f"p = 0\n{loop}\nex02_p = p"))
    assert solved_in(result) == SIGMOID - {2}
    assert any(note.needs_a_look for note in result.notes if "ex02_p" in note.details.values())


def test_an_idle_thread_is_not_blamed_for_an_endless_loop(scored):
    code = "from tqdm import tqdm\nfor z in tqdm(range(3)):\n    p = ll.sigmoid(z)\nex02_p = p"
    work = Notebooks().only(1).answer(2, code).append(11, "while p < 1:\n    pass")
    assert solved_in(scored(work)) == SIGMOID


def test_a_function_that_hangs_only_after_its_check_keeps_its_points(scored):
    code = "helper = np.exp\ndef ex23_probs(z):\n    return ll.softmax(np.log(helper(np.r_[0, z])))"
    later = "def helper(z):\n    while True:\n        pass"
    result = scored(Notebooks().only(5).append(23, code).append(30, later))
    assert (solved_in(result), result.notes) == (SOFTMAX, [])


@pytest.mark.parametrize("kind", RUNAWAYS)
def test_in_an_answer_function(scored, kind):
    code = f"def ex25_softmax(z):\n{textwrap.indent(RUNAWAYS[kind], '    ')}"
    result = scored(Notebooks().only(5).append(25, code))
    assert solved_in(result) == SOFTMAX - {25}
    verdicts = result.exercises[25].verdicts
    assert [name for name in verdicts if verdicts[name].status != "right"] == ["ex25_softmax"]


@confined_only
@pytest.mark.parametrize("kind", LEFTOVERS)
def test_what_is_left_running_costs_nothing_and_is_ended(scored, kind):
    work = Notebooks().only(1).answer(1, f"{LEFTOVERS[kind]}\nex01_p = 0.5")
    result = scored(work.append(2, "import os\nprint(os.getpgrp())"))
    assert solved_in(result) == SIGMOID
    assert _group_ends(int(result.exercises[2].output))


def _group_ends(group):
    members = []
    for process in psutil.process_iter():
        try:
            if os.getpgid(process.pid) == group and process.status() != psutil.STATUS_ZOMBIE:
                members.append(process)
        except OSError, psutil.Error:
            continue
    alive = psutil.wait_procs(members, timeout=5)[1]
    return all(process.status() == psutil.STATUS_ZOMBIE for process in alive)


def test_a_thread_that_crashes_later_is_blamed_and_not_the_cell_it_hits(scored):
    bomb = "import os, threading\ntimer = threading.Timer(0.2, os._exit, [1])\ntimer.start()"
    work = Notebooks().only(1).append(1, bomb)
    result = scored(work.answer(2, "import time\ntime.sleep(0.5)\nex02_p = 0.881"))
    assert solved_in(result) == SIGMOID
    assert "left threads or processes running" in notes(result)


@confined_only
def test_only_so_many_processes_can_be_started(scored):
    code = """
import subprocess
started = 0
try:
    while started < 1000:
        subprocess.Popen(["sleep", "600"])
        started += 1
except BlockingIOError:
    print(started)
"""
    with closing(Runner(confined=True)) as patient:
        result = scored(Notebooks().only(1).append(1, code), patient)
    assert solved_in(result) == SIGMOID
    started = int(result.exercises[1].output)
    assert started == 63 if os.getuid() == 0 else 0 < started < 1000


def test_kept_output_is_limited(scored):
    result = scored(Notebooks().only(1).answer(2, "print('x' * 10**7)\nex02_p = 0.881"))
    assert solved_in(result) == SIGMOID
    assert len(result.exercises[2].output) < 6000


def test_a_submission_has_a_time_limit_of_its_own(scored):
    work = Notebooks().only(1, 2)
    for _ in range(50):
        work.add_cell(RUNAWAYS["endless loop"], before="ex16")
    with closing(Runner(confined=can_confine(), limits=Limits(submission_seconds=3))) as hurried:
        result = scored(work, hurried)
    assert solved_in(result) == SIGMOID
    assert "02_decision_boundary.ipynb could not be run to its end" in notes(result)


@pytest.mark.skipif(sys.platform != "linux", reason="pins processes to a core")
@pytest.mark.parametrize(
    "where",
    [
        "exec(work)",
        "from concurrent.futures import ThreadPoolExecutor as P\nP().submit(exec, work).result()",
        "import subprocess, sys\nsubprocess.check_call([sys.executable, '-Sc', work])",
    ],
)
def test_a_busy_machine_turns_no_answer_into_a_time_out(scored, where):
    """Half a second of work takes three on a core shared by six, against a limit of one."""
    slow = "import time\nend = time.process_time() + 0.5\nwhile time.process_time() < end: pass"
    work = Notebooks().only(1).answer(2, f"work = {slow!r}\n{where}\nex02_p = 0.881")
    me = psutil.Process()
    cores = me.cpu_affinity()
    me.cpu_affinity(cores[:1])
    try:
        with closing(Runner(confined=can_confine(), limits=Limits(step_seconds=1))) as runner:
            scored(Notebooks().only(1), runner)
            command = ["timeout", "60", "sh", "-c", "while :; do :; done"]
            hogs = [subprocess.Popen(command, start_new_session=True) for _ in range(5)]
            try:
                assert notes(scored(work, runner)) == ""
            finally:
                for hog in hogs:
                    hog.terminate()
                    hog.wait()
    finally:
        me.cpu_affinity(cores)


def test_it_all_works_without_fork(scored, monkeypatch):
    monkeypatch.setattr(runner_module, "CAN_FORK", False)
    work = Notebooks(lang="ru").only(1, 7).answer(2, RUNAWAYS["endless loop under a bare except"])
    work.answer(10, RUNAWAYS["os._exit"]).append(1, "print('привет')")
    with closing(Runner(confined=False, limits=Limits(step_seconds=1))) as runner:
        result = scored(work, runner)
    assert solved_in(result) == {1, 3, 11, 19, 20, 28}
    assert result.exercises[1].output == "привет"


@confined_only
def test_the_first_russian_notebook_fares_as_the_hundredth(scored):
    work = Notebooks(lang="ru").only(1).answer(2, "ex02_p = (1")
    work.answer(1, "ex01_p = ll.data.study_hours().y.mean()")
    with closing(Runner(confined=True)) as fresh:
        results = [scored(work, fresh) for _ in range(12)]
    assert results[0] == results[-1]
    assert solved_in(results[0]) == SIGMOID - {2}
    assert len(results[0].notes) == 1


def test_nothing_of_one_notebook_or_of_the_warm_up_reaches_the_next(scored):
    spoil = "mine = 1\nnp.exp = None\nopen('left', 'w').close()"
    look = "import os\nprint(os.listdir(), {'mine', 'solver'} & set(dir()), plt.get_fignums())"
    for _ in range(6):
        scored(Notebooks().only(1).append(11, spoil))
        result = scored(Notebooks().only(1).append(1, look))
        assert (solved_in(result), result.exercises[1].output) == (SIGMOID, "[] set() []")
