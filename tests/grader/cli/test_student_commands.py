import json
import subprocess
import sys
from zipfile import ZipFile

import nbformat
import pytest

from grader.cli import main
from grader.cli.arguments import parse
from tests.classroom.commands import run
from tests.classroom.notebooks import FULL, Notebooks, write_files


@pytest.fixture(autouse=True)
def in_english_in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LANGUAGE", "en")


def test_help_loads_no_library():
    code = "import sys, grader.cli\ntry: grader.cli.main(['--help'])\nfinally: print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "submit" in loaded
    assert not {"matplotlib", "nbgrader", "jinja2", "pydantic"} & set(loaded.split())


def test_notebooks_never_overwrite(tmp_path):
    write_files({"01_sigmoid.ipynb": b"mine"}, tmp_path / "work")
    assert main(["notebooks", "work", "--solved"]) == 0
    assert (tmp_path / "work/01_sigmoid.ipynb").read_bytes() == b"mine"
    assert len(list((tmp_path / "work").iterdir())) == 9


@pytest.mark.parametrize(
    ("variables", "options", "lang"),
    [
        ({"LANG": "ru_RU.UTF-8"}, [], "ru"),
        ({"LANG": "ru_RU.UTF-8"}, ["--lang=en"], "en"),
        ({"LANG": "ru_RU.UTF-8", "LC_ALL": "de_DE.UTF-8"}, [], "en"),
    ],
)
def test_the_language_follows_the_locale(tmp_path, variables, options, lang):
    unset = {"LANGUAGE": "", "LC_ALL": "", "LC_MESSAGES": ""}
    run("logreg", "notebooks", "work", *options, **unset | variables)
    notebook = json.loads((tmp_path / "work/00_start.ipynb").read_bytes())
    assert notebook["metadata"]["logreg"]["lang"] == lang


def test_an_id_is_entered_once(tmp_path, capsys):
    assert main(["notebooks", "work", "--student=ann"]) == 0
    lost = tmp_path / "work/01_sigmoid.ipynb"
    before = lost.read_bytes()
    lost.unlink()
    assert main(["notebooks", "work", "--student=bo"]) == 1
    assert "not made for bo" in capsys.readouterr().err
    assert main(["notebooks", "work"]) == 0
    assert lost.read_bytes() == before


def test_check_as_json_is_in_the_notebooks_language(tmp_path, capsys):
    work = Notebooks(lang="ru").answer(2, "ex02_p = 0.119").answer(3, "ex03_z = 2\nex03_p = ...")
    assert main(["check", str(work.write(tmp_path)), "--json"]) == 0
    said = json.loads(capsys.readouterr().out)
    assert (said["total"], said["max_total"]) == (FULL - 3, FULL)
    wrong, blank = said["answers"]["ex02_p"], said["answers"]["ex03_p"]
    assert (wrong["status"], wrong["mistake"]) == ("wrong", "sign_of_z")
    assert (blank["status"], blank["mistake"]) == ("unanswered", None)
    assert not wrong["message"].isascii()


def test_check_counts_only_the_exercises_that_are_set(tmp_path, capsys):
    main(["check", str(Notebooks(exercises=(1, 21)).write(tmp_path))])
    assert "score 7 of 7" in capsys.readouterr().out


def test_submit_packs_the_work_and_nothing_else(tmp_path, capsys):
    work = Notebooks().answer(2, "from mine import ex02_p")
    others = {"mine.py": b"ex02_p = 0.881", "diary.txt": b"private", "bad.ipynb": b"{"}
    write_files(work.files() | others, tmp_path)
    assert main(["submit", ".", "--student=Анна"]) == 0
    said = capsys.readouterr().out
    assert f"score {FULL} of {FULL}" in said
    assert "bad.ipynb" in said
    assert sorted(ZipFile("Анна.zip").namelist()) == [*work, "mine.py"]

    Notebooks("student").write(tmp_path)
    assert main(["submit", ".", "--student=Анна"]) == 0
    assert f"score 0 of {FULL}" in capsys.readouterr().out
    assert "mine.py" in ZipFile("Анна.earlier-1.zip").namelist()


def test_submit_packs_nothing_more_for_an_answer_that_fails_either_way(tmp_path):
    work = Notebooks().only(1).answer(2, "import os\nex02_p = open(os.getcwd() + '/gone').read()")
    write_files(work.files() | {"diary.docx": b"private"}, tmp_path)
    assert main(["submit", ".", "--student=a"]) == 0
    assert ZipFile("a.zip").namelist() == [*work]


def test_submit_packs_what_the_code_finds_without_naming_it(tmp_path, capsys):
    work = Notebooks().only(1).answer(2, "import glob\nex02_p = np.loadtxt(*glob.glob('*.csv'))")
    work.answer(3, "%run helpers.ipynb")
    helpers = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("z, p = 2, 0.881")])
    others = {"a.csv": b"0.881", "diary.txt": b"", "helpers.ipynb": json.dumps(helpers).encode()}
    write_files(work.append(3, "ex03_z, ex03_p = z, p").files() | others, tmp_path)
    assert main(["submit", ".", "--student=a"]) == 0
    assert sorted(ZipFile("a.zip").namelist()) == [*work, "a.csv", "helpers.ipynb"]
    assert main(["check", "a.zip"]) == 0
    assert capsys.readouterr().out.count(f"score 11 of {FULL}") == 2


@pytest.mark.parametrize(
    "command",
    ["check gone", "submit . --student=a", "review gone", "export a.csv --course=gone --out=b.csv"],
)
def test_what_is_missing_gets_one_clear_line(command, capsys, tmp_path):
    assert main(command.split()) == 1
    assert len(capsys.readouterr().err.splitlines()) == 1
    assert list(tmp_path.iterdir()) == []


def test_an_option_for_jupyter_is_never_taken_for_the_folder():
    options = parse(["lab", "--port", "9000", "--no-browser", "mine", "--ServerApp.x", "y"])
    assert options.dir.name == "mine"
    assert options.for_jupyter == ["--no-browser", "--ServerApp.x=y", "--port=9000"]
    with pytest.raises(SystemExit):
        parse(["lab", "--studnet", "s01"])
