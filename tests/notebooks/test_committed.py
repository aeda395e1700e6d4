"""notebooks/ is up to date, reads well on GitHub, and holds no solution."""

import json
import re
import sys

import nbformat
import pytest
from nbconvert import HTMLExporter

from grader.building import LESSONS, build
from grader.building.showcase import shows_output
from grader.edition import Edition
from lessonlib.i18n import LANGUAGES
from tests.notebooks.committed import FOLDER, STALE, committed

every_notebook = pytest.mark.parametrize(
    ("lang", "lesson"), [(lang, lesson) for lang in LANGUAGES for lesson in LESSONS]
)


def test_there_is_nothing_else():
    found = {path.relative_to(FOLDER).as_posix() for path in FOLDER.glob("*/*.ipynb")}
    assert found == {f"{lang}/{lesson}.ipynb" for lang in LANGUAGES for lesson in LESSONS}


@every_notebook
def test_it_is_the_student_form(lang, lesson):
    """test_nbval.py compares the outputs."""
    notebook = committed(lang, lesson)
    nbformat.validate(nbformat.from_dict(notebook))
    for cell in filter(shows_output, notebook["cells"]):
        cell["outputs"] = []
    assert notebook == build(lesson, Edition(lang)), STALE


@every_notebook
def test_it_holds_no_solution(lang, lesson):
    cells = committed(lang, lesson)["cells"]
    text = "\n".join(cell["source"] for cell in cells)
    assert "SOLUTION" not in text
    for cell, solved in zip(cells, build(lesson, Edition(lang), "solved")["cells"], strict=True):
        if cell["metadata"]["logreg"]["role"] == "answer":
            assert "..." in cell["source"]
            lines = re.findall(r"^ex\d\d_\w+ = .*|^ +return .*", solved["source"], re.MULTILINE)
            assert lines
            assert [line for line in lines if line in text] == []


@every_notebook
def test_it_is_small_and_clean(lang, lesson):
    text = json.dumps(committed(lang, lesson), ensure_ascii=False)
    assert len(text.encode()) < 600_000
    text = re.sub(r"[\w+/=]{200,}", "", text)
    for unwanted in "widget-view", "widget-state", '"stderr"', '"traceback"', "site-packages":
        assert unwanted not in text
    assert sys.prefix not in text
    assert not re.search(r"(?<![\w:/.<])/(home|tmp|Users|work|var)/", text)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_widget_exports_as_a_picture_with_alt_text(lang):
    notebooks = [committed(lang, lesson) for lesson in LESSONS]
    calls = [c for n in notebooks for c in n["cells"] if re.search(r"(?m)^widgets\.", c["source"])]
    exporter = HTMLExporter(template_name="basic")
    page, _resources = exporter.from_notebook_node(
        nbformat.from_dict(notebooks[0] | {"cells": calls})
    )
    pictures = re.findall(r'<img [^>]*src="data:image/[^>]*>', page)
    assert len(pictures) == len(calls) >= 12
    letters = {"en": "a-z", "ru": "а-я"}[lang]
    assert all(re.search(f'alt="[^"]*[{letters}]{{3}} [^"]{{20}}', picture) for picture in pictures)
