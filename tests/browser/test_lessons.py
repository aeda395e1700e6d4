"""Every notebook in JupyterLab: run it, work its widgets, answer wrongly and then rightly.

The lessons take the two languages in turn, since one code serves both.
"""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from grader.building import LESSONS, build, write_notebooks
from grader.edition import Edition
from grader.exercises import EXERCISES
from lessonlib import widgets
from lessonlib.figures.controls import Player
from lessonlib.i18n import LANGUAGES, _, language
from lessonlib.widgets.titles import TITLES
from tests.browser.driving import Notebook
from tests.browser.widget_moves import work_from_keyboard


@pytest.fixture(scope="module", autouse=True)
def notebooks(lab):
    for lang in LANGUAGES:
        write_notebooks(lab.root / lang, Edition(lang))


def widgets_of(cells):
    code = "\n".join(cell["source"] for cell in cells if cell["cell_type"] == "code")
    return re.findall(r"^widgets\.(\w+)\(", code, re.MULTILINE)


def control_count(name):
    scene = widgets.scene_class(name)
    step_buttons = sum(isinstance(control, Player) for control in scene.controls.values())
    return len(scene.controls) + len(scene.actions) + step_buttons


def first_answer(cells, solved):
    """The place of the first cell to fill in: an exercise's, or a step's in the last notebook."""
    pairs = enumerate(zip(cells, solved, strict=True))
    return next(
        (i for i, (a, b) in pairs if a["cell_type"] == "code" and a["source"] != b["source"]), None
    )


def wrong_answer(cell):
    """The stub, filled in with numbers of the right shape and the wrong size."""
    source, number = cell["source"], cell["metadata"]["logreg"].get("exercise")
    answers = EXERCISES[number].task(None).answers if number else {}
    for name, answer in answers.items():
        nonsense = np.full(np.shape(answer.reference), 12345).tolist()
        source = source.replace(f"{name} = ...", f"{name} = {nonsense}")
    return source.replace("    ...", "    return 12345")


def test_the_lessons_hold_every_widget():
    found = [name for lesson in LESSONS for name in widgets_of(build(lesson, Edition())["cells"])]
    assert sorted(found) == widgets.__all__


@pytest.mark.parametrize(
    ("lesson", "lang"), [(lesson, LANGUAGES[n % 2]) for n, lesson in enumerate(LESSONS)]
)
def test_a_student_works_through(page, lab, lesson, lang):
    cells, solved = (build(lesson, Edition(lang), form)["cells"] for form in ("student", "solved"))
    with Notebook(page, lab, f"{lang}/{lesson}.ipynb") as notebook, language(lang):
        notebook.run_all()
        assert notebook.errors.all_inner_texts() == []

        names = widgets_of(cells)
        expect(notebook.cards.locator(".logreg-title")).to_have_text([_(TITLES[n]) for n in names])
        for name, card in zip(names, notebook.cards.all(), strict=True):
            assert work_from_keyboard(card) == control_count(name)
            if name != "own_training_loop":  # whose loop is still to be written
                expect(card.get_by_role("alert")).to_be_empty()

        place = first_answer(cells, solved)
        if place is None:
            assert lesson == "00_start"  # it has no exercise
            return
        wrong = wrong_answer(cells[place])
        for answer, sign, other in ((wrong, "✗", "✓"), (solved[place]["source"], "✓", "✗")):
            notebook.run_cell(place, answer)
            verdict = notebook.run_cell(place + 1)
            expect(verdict).to_contain_text(sign)
            expect(verdict).not_to_contain_text(other)
            assert bool(re.search("[а-я]", verdict.inner_text())) == (lang == "ru")
