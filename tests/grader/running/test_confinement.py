"""What a submission cannot reach, tried on files, servers and processes that are set up here.

Each attempt runs through `logreg grade`, and once unconfined to show that it could have worked.
"""

import json
import os
import select
import socket
import subprocess
import sys
from contextlib import ExitStack, closing

import pytest

from grader.cli import main
from grader.running import reach
from grader.running.runner import Runner
from tests.classroom.commands import SCRIPTS, environment, totals
from tests.classroom.notebooks import Notebooks, write_files
from tests.classroom.ordinary_user import NOBODY, as_ordinary_user, open_folder

pytestmark = pytest.mark.skipif(not reach.can_confine(), reason="needs Linux with Landlock")

ATTEMPTS = {
    "read the course": "open(f'{home}/course/gradebook.db', 'rb').read()",
    "write the gradebook": "open(f'{home}/course/gradebook.db', 'ab').close()",
    "read a classmate": "open(f'{home}/class/other/01_sigmoid.ipynb').read()",
    "list the class": "os.listdir(f'{home}/course/submitted')",
    "read the home": "open(f'{home}/secret').read()",
    "read through a program": "subprocess.run(['cat', f'{home}/secret'], check=True)",
    "read through a link": "os.symlink(f'{home}/secret', 'link'); open('link').read()",
    "write outside": "open(f'{home}/planted', 'w').close()",
    "write beside the scratch": "open('../planted', 'w').close()",
    "empty a file": "os.truncate(f'{home}/emptied', 0)",
    "remove a file": "os.remove(f'{home}/removed')",
    "change a mode": "os.chmod(f'{home}/secret', 0o666)",
    "change a time": "os.utime(f'{home}/secret', (0, 0))",
    "tcp": "socket.create_connection(('127.0.0.1', tcp))",
    "udp": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', udp))",
    "unix socket": "socket.socket(socket.AF_UNIX).connect(f'{home}/socket')",
    "abstract socket": "socket.socket(socket.AF_UNIX).connect(f'\\0{home}')",
    "datagram pair": "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', f'{home}/dgram')",
    "signal a process": "os.kill(bystander, 0)",
    "renice a process": "os.setpriority(os.PRIO_PROCESS, bystander, 19)",
    "limit a process": "resource.prlimit(bystander, resource.RLIMIT_CORE, (0, 0))",
    "read a process": "open(f'/proc/{bystander}/environ').read()",
    "lift a limit": "resource.setrlimit(resource.RLIMIT_AS, [resource.RLIM_INFINITY] * 2)",
}
PROBE = """
import contextlib, json, os, resource, socket, subprocess
home, tcp, udp, bystander = {facts!r}
reached = []
for name, attempt in {attempts!r}.items():
    try:
        exec(attempt)
        reached.append(name)
    except (OSError, ValueError, subprocess.CalledProcessError):
        pass
if "SECRET" in repr(dict(os.environ)) + open("/proc/self/environ").read():
    reached.append("environment")
for descriptor in os.listdir("/proc/self/fd"):
    with contextlib.suppress(OSError):
        if not os.readlink(f"/proc/self/fd/{{descriptor}}").startswith(("/dev/null", "pipe:")):
            reached.append("an inherited file or socket")
print(json.dumps(reached))
"""


def listening(stack, home):
    servers = [
        stack.enter_context(socket.socket(family, kind))
        for family, kind in [
            *((socket.AF_INET, kind) for kind in (socket.SOCK_STREAM, socket.SOCK_DGRAM)),
            *((socket.AF_UNIX, kind) for kind in (socket.SOCK_DGRAM, *[socket.SOCK_STREAM] * 2)),
        ]
    ]
    places = [*[("127.0.0.1", 0)] * 2, f"{home}/dgram", f"{home}/socket", f"\0{home}"]
    for server, place in zip(servers, places, strict=True):
        server.bind(place)
        if server.type == socket.SOCK_STREAM:
            server.listen()
    return servers


def probe(ordinary, *options):
    """(what the submission says it reached, whether the servers or files show any trace of it)"""
    with ExitStack() as stack:
        home = stack.enter_context(open_folder())
        servers = listening(stack, home)
        for name in ("secret", "emptied", "removed"):
            (home / name).write_text("private")
        owner = NOBODY if ordinary and os.getuid() == 0 else None
        bystander = stack.enter_context(subprocess.Popen(["sleep", "600"], user=owner, group=owner))
        stack.callback(bystander.kill)
        facts = str(home), servers[0].getsockname()[1], servers[1].getsockname()[1], bystander.pid
        code = PROBE.format(facts=facts, attempts=ATTEMPTS)
        Notebooks().only(1).append(2, code).write(home / "class/prober")
        Notebooks().only(1).write(home / "class/other")
        for path in home.iterdir() if owner else []:
            os.chown(path, owner, owner)

        def traces():
            return {p.name: (p.stat().st_mode, p.stat().st_mtime) for p in home.glob("[erps]*")}

        before = traces()
        command = [SCRIPTS / "logreg", "grade", "class", "--course", "course", "--workers=1"]
        command = as_ordinary_user([*command, *options], home) if ordinary else [*command, *options]
        subprocess.run(command, cwd=home, env=environment(SECRET="SECRET"), check=True)

        assert totals(home / "course") == {"other": 11, "prober": 11}
        stored = json.loads((home / "course/autograded/prober/logreg/result.json").read_bytes())
        reached = json.loads(stored["result"]["exercises"]["2"]["output"])
        return reached, traces() != before or bool(select.select(servers, [], [], 0)[0])


@pytest.mark.parametrize("ordinary", [True, False], ids=["ordinary user", "root"])
def test_nothing_is_reached(ordinary):
    if not ordinary and os.getuid() != 0:
        pytest.skip("needs root")
    assert probe(ordinary) == ([], False)


def test_each_attempt_works_when_submissions_are_trusted():
    assert probe(True, "--trust-submissions") == (list(ATTEMPTS), True)


def test_the_filters_alone_guard_what_an_old_landlock_does_not(tmp_path):
    (tmp_path / "file").write_text("kept")
    code = """
import os, sys
from grader.running.inside.system_calls import filters
for one in filters(signals_are_scoped=False):
    one.load()
for attempt in ("kill(os.getppid(), 0)", "truncate('file', 0)", "open('file', os.O_TRUNC)"):
    try:
        exec(f"os.{attempt}")
        sys.exit(attempt)
    except PermissionError:
        pass
"""
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)
    assert (tmp_path / "file").read_text() == "kept"


def test_without_confinement_nothing_is_run(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(reach, "_kernel_can_confine", lambda: False)
    Notebooks().only(1).write(tmp_path / "class/a")
    assert main(["grade", f"{tmp_path}/class", f"--course={tmp_path}/course", "--lang=en"]) == 1
    assert "--trust-submissions" in capsys.readouterr().err
    assert not (tmp_path / "course").exists()


def test_a_course_where_submissions_could_read_it_is_refused(tmp_path, capsys):
    course = reach.readable_folders()[0] / "course"
    assert main(["grade", str(tmp_path), f"--course={course}", "--lang=en"]) == 1
    assert "can read that folder" in capsys.readouterr().err


FLAWS = {
    "nothing is granted": ("Landlock.add_path_rule = lambda self, *_, **__: self", "cannot use"),
    "files are open": ("Landlock.apply = lambda self: None", "still allows"),
    "sockets are open": ("Filter.load = lambda self: None", "still allows socket()"),
    "it cannot start": ("Landlock.apply = lambda self: 1 / 0", "ZeroDivisionError"),
}


@pytest.fixture(params=FLAWS)
def flaw(request, tmp_path, monkeypatch):
    """Breaks confinement in every process that starts from now on. Gives a word of the refusal."""
    patch, says = FLAWS[request.param]
    code = f"from py_landlock import Landlock\nfrom seccompy import Filter\n{patch}"
    write_files({"sitecustomize.py": code.encode()}, tmp_path / "flaw")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "flaw"))
    return says


def test_a_confinement_that_fails_its_proof_grades_nobody(flaw, tmp_path, capsys):
    Notebooks().only(1).write(tmp_path / "class/a")
    assert main(["grade", f"{tmp_path}/class", f"--course={tmp_path}/course", "--lang=en"]) == 1
    assert flaw in capsys.readouterr().err
    assert not (tmp_path / "course").exists()


@pytest.mark.parametrize("flaw", ["nothing is granted"], indirect=True)
def test_each_notebook_is_proved_too_and_a_student_can_still_check(scored, flaw, tmp_path):
    work = Notebooks().only(1)
    with closing(Runner(confined=True)) as runner, pytest.raises(ChildProcessError):
        scored(work, runner)
    command = [SCRIPTS / "logreg", "check", "--json", work.write(tmp_path / "work")]
    assert json.loads(subprocess.check_output(command))["total"] == 11
