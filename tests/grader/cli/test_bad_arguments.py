"""A command that is typed wrongly writes nothing."""

import shlex

import pytest

from grader.cli import main
from grader.cli.arguments import parse


@pytest.fixture(autouse=True)
def in_an_empty_folder_with_no_server(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LANGUAGE", "en")
    for command in ("lab", "review"):
        monkeypatch.setattr(
            f"grader.cli.{command}.jupyter_server", lambda *_: pytest.fail("served")
        )


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("lab . --student Петров Иван", '--student "Петров Иван"'),
        ("lab --student Петров Иван", '--student "Петров Иван"'),
        ("lab --student=petrov i. --no-browser", '--student "petrov i."'),
        ("lab --student Петров Иван Ильич", "in quotes"),
        ("lab . --student 21 104", '--student "21 104"'),
        ("lab . --lang ru --student Петров Иван", "в кавычках"),
        ("notebooks --student Anne-Marie O'Neil", "in quotes"),
        ("notebooks work --student Ada Lovelace", "in quotes"),
        ("submit . --student Ada Lovelace", "in quotes"),
        ("lab . --student ID", "your own id"),
        ("lab . --student=", "visible characters"),
        ("lab . --studnet=s01", "--studnet"),
        ("lab . --studnet s01", "--studnet"),
        ("lab . -student s01", "-student"),
        ("lab —student=s01", "—student"),
        ("lab . --solved", "--solved"),
        ("lab My notebooks", "notebooks"),
        ("lab . --no-browser s01", "s01"),
        ("lab --port=abc", "port"),
        ("lab --port 99999", "port"),
        ("lab --lang de", "--lang"),
        ("review My course", "course"),
        ("release course --due 2027-03-01 18:00", "18:00"),
        ("release --due 2027-03-01 18:00", "in quotes"),
        ("release --exercises 1-10, 15", "in quotes"),
        ("release course --due tomorrowish", "--due"),
        ("release course --exercises 1-99", "--exercises"),
        ("release course --late-penalty much", "--late-penalty"),
        ("release course –personal", "–personal"),
        ("grade . --course ../course --workers 0", "--workers"),
        ("grade --course My course", "course"),
        ("export a.csv --course course --out filled in.csv", "in.csv"),
    ],
)
def test_it_is_refused_with_the_cause(command, said, tmp_path, capsys):
    try:
        status = main(command.split())
    except SystemExit as stop:
        status = stop.code
    assert status in (1, 2)
    assert said in capsys.readouterr().err.splitlines()[-1]
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("command", "student", "folder"),
    [
        ('lab . --student "Петров Иван"', "Петров Иван", "."),
        ("lab --student s01 mine", "s01", "mine"),
        ("lab --student ann work-ru", "ann", "work-ru"),
        ("lab --student ann ./mine", "ann", "mine"),
        ("notebooks --student ann .", "ann", "."),
        ("notebooks ann --student ann", "ann", "ann"),
    ],
)
def test_what_is_clear_is_taken(command, student, folder):
    options = parse(shlex.split(command))
    assert (options.student, str(options.dir)) == (student, folder)


def test_a_file_is_not_a_folder(tmp_path, capsys):
    (tmp_path / "logreg.zip").touch()
    assert main(["lab", "logreg.zip"]) == 1
    assert "unpack" in capsys.readouterr().err
