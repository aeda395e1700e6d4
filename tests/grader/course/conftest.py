import shutil
from contextlib import closing

import pytest

from grader.cli import main
from grader.course import workers
from grader.running.runner import Runner


@pytest.fixture(scope="session")
def released(tmp_path_factory):
    course = tmp_path_factory.mktemp("released") / "course"
    assert main(["release", str(course), "--lang=en"]) == 0
    return course


@pytest.fixture
def course(released, tmp_path):
    """A course of one's own. That it is a copy also shows that a course can be moved."""
    return shutil.copytree(released, tmp_path / "course")


@pytest.fixture(scope="session")
def warm_runner():
    with closing(Runner(confined=True)) as runner:
        yield runner


@pytest.fixture
def one_runner(warm_runner, monkeypatch):
    """Starting a runner takes most of a small command's time, so the commands share one."""
    monkeypatch.setattr(workers, "Runner", lambda **options: warm_runner)
    monkeypatch.setattr(warm_runner, "close", lambda: None)


@pytest.fixture
def logreg(course, capsys, one_runner):
    """Runs a command on the course, in this process, and returns what it printed."""

    def logreg(command, *arguments, status=0):
        where = [str(course)] if command == "release" else [f"--course={course}"]
        workers = ["--workers=1"] if command == "grade" else []
        ended = main([command, *map(str, arguments), *where, *workers, "--lang=en"])
        said = "".join(capsys.readouterr())
        assert ended == status, said
        return said

    return logreg
