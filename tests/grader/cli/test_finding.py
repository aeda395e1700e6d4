"""`logreg lab` opens the notebooks that a student has, from wherever near them it is run."""

from pathlib import Path

import pytest

from grader.cli.finding import find_workspace
from grader.edition import Edition
from grader.errors import UserError
from grader.storage import save
from grader.workspace import Assignment
from tests.classroom.notebooks import Notebooks, write_files

BLANK = Notebooks("student").only(1, 2).files()
ANSWERED = Notebooks("student").only(1, 2).answer(2, "ex02_p = 0.881").files()
RENAMED = {f"Петров {name}": data for name, data in ANSWERED.items()}
STRAY = {"01_sigmoid.ipynb": BLANK["01_sigmoid.ipynb"]}
OTHER = {"a.ipynb": b'{"cells": []}', "b.ipynb": b"{", "assignment.json": b"[]"}


@pytest.mark.parametrize(
    ("folders", "start", "named", "opened"),
    [
        ({}, ".", None, "work"),
        ({".": OTHER, "other": OTHER}, ".", None, "work"),
        ({"mine": ANSWERED}, "mine", None, "mine"),
        ({"mine": RENAMED}, "mine", None, "mine"),
        ({"mine": STRAY}, "mine", None, "mine"),
        ({"mine": ANSWERED}, "mine/figures/old", None, "mine"),
        ({"mine": ANSWERED, "mine/data": OTHER}, "mine/data", ".", "mine"),
        ({"mine": ANSWERED, "mine/.ipynb_checkpoints": RENAMED}, ".", None, "mine"),
        ({"ml[2027]": ANSWERED}, ".", ".", "ml[2027]"),
        ({"work": BLANK, "work-ru": ANSWERED}, ".", None, "work"),
        ({"work": ANSWERED}, "work", "work", "work"),
        ({"mine": ANSWERED, "mine/work": BLANK}, "mine", None, "mine"),
        ({"mine": BLANK, "mine/work": ANSWERED}, "mine", None, "mine/work"),
        ({"mine": BLANK, "mine/work": ANSWERED}, "mine", ".", "mine"),
        ({"Downloads": STRAY}, ".", None, "work"),
        ({"Downloads": STRAY}, "Downloads/clone", None, "Downloads/clone/work"),
        # A new or an empty folder, once named, is meant for a fresh set.
        ({"mine": ANSWERED}, "mine", "fresh", "mine/fresh"),
        ({"mine": ANSWERED}, "mine/fresh", ".", "mine/fresh"),
    ],
)
def test_the_folder_that_opens(tmp_path, monkeypatch, folders, start, named, opened):
    for folder, files in folders.items():
        write_files(files, tmp_path / folder)
    (tmp_path / start).mkdir(parents=True, exist_ok=True)
    monkeypatch.chdir(tmp_path / start)
    assert find_workspace(named and Path(named)).resolve() == tmp_path / opened


@pytest.mark.parametrize("start", [".", "logreg"])
def test_a_download_for_personal_numbers_has_no_notebooks_yet(tmp_path, monkeypatch, start):
    save(tmp_path / "logreg/assignment.json", Assignment(Edition(), personal=True))
    monkeypatch.chdir(tmp_path / start)
    assert find_workspace(None).resolve() == tmp_path / "logreg"


def test_two_sets_are_named_and_neither_is_guessed(tmp_path, monkeypatch):
    for folder in ("week", "logreg"):
        write_files(BLANK, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    with pytest.raises(UserError, match="logreg, week"):
        find_workspace(None)
