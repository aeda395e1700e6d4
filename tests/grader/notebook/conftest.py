from types import ModuleType

import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from grader.building import build
from grader.edition import Edition
from grader.notebook import drawing, session


class Student:
    """Runs cells in a real IPython shell, and keeps what the course's commands draw."""

    def __init__(self, shell):
        self.shell, self.drawn = shell, []

    def open(self, edition):
        self.run(build("01_sigmoid", edition)["cells"][1]["source"])

    def run(self, code, cell_id=None, fails=False):
        self.drawn.clear()
        result = self.shell.run_cell(code, cell_id=cell_id)
        assert result.success != fails, result
        return result.result

    def sees(self, code, kind="text/plain"):
        assert self.run(code) is None
        (bundle,) = self.drawn
        return bundle[kind]


@pytest.fixture(scope="module")
def shell(tmp_path_factory):
    return InteractiveShell(
        config=Config(HistoryManager={"enabled": False}),
        ipython_dir=str(tmp_path_factory.mktemp("ipython")),
        user_module=ModuleType("a_notebook"),
    )


@pytest.fixture
def restarted(shell, tmp_path, monkeypatch):
    """A student whose kernel has run nothing yet."""
    shell.reset()
    student = Student(shell)
    monkeypatch.setattr(session, "current", session.Session(folder=tmp_path))
    monkeypatch.setattr(session, "get_ipython", lambda: shell)
    monkeypatch.setattr(drawing, "display", lambda bundle, raw: student.drawn.append(bundle))
    monkeypatch.delenv("JPY_SESSION_NAME", raising=False)
    return student


@pytest.fixture
def student(restarted):
    restarted.open(Edition())
    return restarted
