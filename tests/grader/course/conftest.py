import shutil

import pytest

from grader.cli import main


@pytest.fixture(scope="session")
def released(tmp_path_factory):
    course = tmp_path_factory.mktemp("released") / "course"
    assert main(["release", str(course), "--lang=en"]) == 0
    return course


@pytest.fixture
def course(released, tmp_path):
    """A course of one's own. That it is a copy also shows that a course can be moved."""
    return shutil.copytree(released, tmp_path / "course")


@pytest.fixture
def logreg(course, capsys):
    """Runs a command on the course, in this process, and returns what it printed."""

    def logreg(command, *arguments, status=0):
        where = [str(course)] if command == "release" else [f"--course={course}"]
        workers = ["--workers=1"] if command == "grade" else []
        ended = main([command, *map(str, arguments), *where, *workers, "--lang=en"])
        said = "".join(capsys.readouterr())
        assert ended == status, said
        return said

    return logreg
