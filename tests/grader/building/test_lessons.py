"""The rules that the lessons keep, and the forms that they are built in."""

import ast
import errno
import json
import re
from collections import Counter
from pathlib import Path

import nbformat
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from nbgrader.preprocessors import CheckCellMetadata, ClearSolutions

from grader.building import (
    LESSONS,
    build,
    exercise_cells,
    lesson_title,
    section_title,
    write_notebooks,
)
from grader.building.outline import exercises_in
from grader.edition import Edition
from grader.exercises import EXERCISES
from lessonlib import widgets
from lessonlib.i18n import LANGUAGES

SUBSET = Edition(exercises=(2, 17), words_points=1.5)


def cells(edition, form="student", role=None, lessons=LESSONS):
    every = [cell for lesson in lessons for cell in build(lesson, edition, form)["cells"]]
    return [cell for cell in every if role in (None, cell["metadata"]["logreg"]["role"])]


def points(cells):
    graded = [cell for cell in cells if cell["metadata"].get("nbgrader", {}).get("points")]
    return {cell["id"]: cell["metadata"]["nbgrader"]["points"] for cell in graded}


def test_each_exercise_stands_once_in_its_own_notebook():
    places = [(number, lesson) for lesson in LESSONS for number in exercises_in(lesson)]
    assert len(LESSONS) == 9
    assert sorted(places) == [(number, exercise.notebook) for number, exercise in EXERCISES.items()]


def test_each_widget_is_shown_once():
    code = "\n".join(cell["source"] for cell in cells(Edition(), role="lesson"))
    assert sorted(re.findall(r"^widgets\.(\w+)\(", code, re.MULTILINE)) == sorted(widgets.__all__)


@pytest.mark.parametrize("form", ["student", "solved", "source"])
@pytest.mark.parametrize("lang", LANGUAGES)
def test_notebooks_are_valid_and_cell_ids_are_stable(lang, form):
    for lesson in LESSONS:
        notebook = nbformat.from_dict(build(lesson, Edition(lang, "sample"), form))
        nbformat.validate(notebook)
        assert [cell.metadata.logreg.role for cell in notebook.cells[:2]] == ["lesson", "setup"]
    ids = [cell["id"] for cell in cells(Edition(lang, "sample"), form)]
    assert ids == [cell["id"] for cell in cells(Edition())]
    assert len(set(ids)) == len(ids)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("lesson", LESSONS)
def test_nbgrader_makes_the_student_form_of_the_source(lesson, lang):
    released = nbformat.from_dict(build(lesson, Edition(lang), "source"))
    for step in ClearSolutions(code_stub={"python": ""}, text_stub=""), CheckCellMetadata():
        released, _resources = step.preprocess(released, {})
    assert released == build(lesson, Edition(lang))


def test_the_source_holds_each_solution():
    for source, solved in zip(
        cells(Edition(), "source", "answer"), cells(Edition(), "solved", "answer"), strict=True
    ):
        assert source["source"].endswith(f"BEGIN SOLUTION\n{solved['source']}\n### END SOLUTION")


def test_an_exercise_that_is_not_set_stays_only_in_the_source():
    worth = {"ex02_check": 2, "ex17_check": 3, "ex17_words": 1.5}
    for form in "student", "solved":
        assert [cell["id"] for cell in cells(SUBSET, form, "answer")] == ["ex02", "ex17"]
    assert len(cells(SUBSET, "source", "check")) == len(EXERCISES)
    assert points(cells(SUBSET, "source")) == points(cells(SUBSET)) == worth
    assert sum(points(cells(Edition())).values()) == sum(e.points for e in EXERCISES.values())


def test_exercise_cells_are_those_of_the_notebook():
    edition = Edition("ru", "sample", words_points=0.5)
    own = [cell for cell in cells(edition) if cell["metadata"]["logreg"].get("exercise") == 17]
    assert exercise_cells(17, edition) == own
    assert "(3 балла)" in own[0]["source"]
    assert "(0.5 балла)" in own[3]["source"]


def test_a_personal_edition_has_other_numbers_and_the_same_lesson_code():
    assert exercise_cells(3, Edition(student="sample"))[0] != exercise_cells(3, Edition())[0]
    lesson_code = [
        [cell for cell in cells(edition, role="lesson") if cell["cell_type"] == "code"]
        for edition in (Edition(), Edition(student="sample", exercises=(1,), solutions=False))
    ]
    assert lesson_code[0] == lesson_code[1]


@settings(max_examples=15)
@given(st.text())
@example('"); import os  # \\')
@example("О'Нил << 1 >> {x}\n\u2028")
def test_a_student_id_stays_text(student):
    edition = Edition("ru", student, (2, 17), solutions=False)
    last_line = build("00_start", edition)["cells"][1]["source"].splitlines()[-1]
    call = ast.parse(last_line, mode="eval").body
    said = {keyword.arg: ast.literal_eval(keyword.value) for keyword in call.keywords}
    assert said == {"lang": "ru", "student": student, "exercises": [2, 17], "solutions": False}


def test_the_usual_edition_says_only_its_language():
    assert build("01_sigmoid", Edition())["cells"][1]["source"].endswith('\nstart(lang="en")')


@pytest.mark.parametrize("lang", LANGUAGES)
def test_notebooks_link_to_their_neighbours_and_no_link_is_broken(lang):
    for place, lesson in enumerate(LESSONS):
        text = [cell["source"] for cell in cells(Edition(lang), lessons=[lesson])]
        assert set(re.findall(r"\]\((\w+)\.ipynb\)", "\n".join(text))) <= set(LESSONS)
        for neighbour in set(LESSONS[max(place - 1, 0) : place + 2]) - {lesson}:
            assert f"[{lesson_title(neighbour, lang)}]({neighbour}.ipynb)" in text[-1]


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("student", [None, "sample"])
def test_a_link_to_a_section_leads_to_the_heading_that_it_names(lang, student):
    sources = {cell["id"]: cell["source"] for cell in cells(Edition(lang, student))}
    links = set(re.findall(r"\[([^][]+)\]\(\w+\.ipynb#cell-id=(.+?)\)", "".join(sources.values())))
    assert links
    for words, cell_id in links:
        assert sources[cell_id].lower().startswith(f"## {words.lower()}\n")


def test_titles():
    assert lesson_title("01_sigmoid", "ru") == "Сигмоида: от числа к вероятности"
    assert section_title(13, "en") == "Why not squared error?"
    assert section_title(25, "ru") == "Сломаем и починим"


def names_made_and_changed(code):
    """At the top level of a cell; imports and the variables of `for` and `with` aside."""
    made, changed, passing = set(), set(), set()
    pending = list(ast.parse(code).body)
    while pending:
        match node := pending.pop():
            case ast.FunctionDef() | ast.ClassDef():
                made.add(node.name)
                continue
            case ast.Lambda() | ast.comprehension():
                continue
            case ast.For(target=target) | ast.withitem(optional_vars=ast.AST() as target):
                passing |= set(ast.walk(target))
            case ast.Name(ctx=ast.Store()) if node not in passing:
                made.add(node.id)
            case ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
                changed.add(re.split(r"\W", ast.unparse(node))[0])
            case ast.Attribute(attr="fit" | "append" | "update" | "sort", value=ast.Name(id=name)):
                changed.add(name)
        pending += ast.iter_child_nodes(node)
    return made, changed - {"ll", "np"}


def test_the_name_rule_sees_what_it_should():
    code = "a, b = 1, 2\nfor i in x:\n    c += i\nd[0] = 1\nm.fit()\ndef f():\n    g = 1"
    assert names_made_and_changed(code) == ({"a", "b", "c", "f"}, {"d", "m"})


@pytest.mark.parametrize("form", ["student", "solved"])
@pytest.mark.parametrize("lesson", LESSONS)
def test_each_name_belongs_to_one_lesson_cell(lesson, form):
    """Grading runs only the lesson cells that an answer needs, and finds them by name."""
    makers = Counter(["np", "plt", "ll", "widgets", "check", "hint", "practice", "solution"])
    for cell in cells(Edition(), form, "lesson", [lesson]):
        if cell["cell_type"] == "code":
            made, changed = names_made_and_changed(cell["source"])
            assert changed <= made, cell["source"]
            makers.update(made)
    assert [name for name, count in makers.items() if count > 1] == []


def test_writing_never_replaces_a_file(tmp_path):
    mine = tmp_path / "01_sigmoid.ipynb"
    mine.write_text("my work", encoding="utf-8")
    written = write_notebooks(tmp_path, Edition("ru"))
    assert [path.stem for path in written] == [name for name in LESSONS if name != mine.stem]
    assert json.loads(written[0].read_bytes()) == build(LESSONS[0], Edition("ru"))
    assert mine.read_text(encoding="utf-8") == "my work"
    assert write_notebooks(tmp_path, Edition()) == []


def test_a_full_disk_leaves_no_half_notebook(tmp_path, monkeypatch):
    def full_disk(path, _mode):
        path.touch()
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "open", full_disk)
    with pytest.raises(OSError, match="No space"):
        write_notebooks(tmp_path, Edition())
    assert list(tmp_path.iterdir()) == []
