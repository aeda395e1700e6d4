"""A student gets the points that their answers earn, whatever state the files are in."""

import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.classroom import damage
from tests.classroom.notebooks import (
    FULL,
    SIGMOID,
    Notebooks,
    code_cell,
    notes,
    solved_in,
    total,
    worth,
)
from tests.lms_samples import zipped


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize("student", [None, 'Анна "A" O\'Neil'])
def test_clean_notebooks_need_no_repair(scored, lang, student):
    for form, expected in (("solved", FULL), ("student", 0)):
        result = scored(Notebooks(form, lang=lang, student=student))
        assert (total(result), result.lang, result.notes) == (expected, lang, [])
        assert {exercise.student for exercise in result.exercises.values()} == {student}


@settings(max_examples=25)
@given(
    st.lists(st.sampled_from(damage.EDITS), min_size=3, max_size=25),
    st.integers(0, 2**32),
    st.sampled_from(["en", "ru"]),
)
def test_any_mix_of_harmless_edits_changes_no_mark(scored, edits, seed, lang):
    for form, expected in (("solved", FULL), ("student", 0)):
        work, rng = Notebooks(form, lang=lang), random.Random(seed)
        for edit in edits:
            edit(work, rng)
        assert total(scored(work)) == expected


@pytest.mark.parametrize(
    ("edit", "note"),
    [
        (damage.copy_an_answer, "copied or split"),
        (damage.split_an_answer, "copied or split"),
        (damage.retype_an_answer, "found by their names"),
        (damage.turn_an_answer_into_markdown, "was run as code"),
        (damage.retag_a_check, "found by their names"),
        (damage.use_an_old_schema, "metadata"),
        (damage.strip_metadata, "metadata"),
        (damage.rename, "recognised by its content as 01_sigmoid"),
        (damage.copy_a_notebook, "taken from 01_sigmoid.ipynb"),
    ],
)
def test_a_repair_is_named(scored, edit, note):
    work = Notebooks().only(1)
    edit(work, random.Random(3))
    result = scored(work)
    assert solved_in(result) == SIGMOID
    assert note in notes(result)


@pytest.mark.parametrize("save", [damage.saved_on_windows, damage.zipped_on_a_mac])
def test_how_it_was_saved_does_not_matter(scored, save):
    result = scored(save(Notebooks(lang="ru")))
    assert (total(result), result.lang, result.notes) == (FULL, "ru", [])


def test_zips_in_zips_and_checkpoints(scored):
    inner = Notebooks("student").only(1).files()
    checkpoints = {f".ipynb_checkpoints/{name}": data for name, data in Notebooks().files().items()}
    files = {"a.zip": zipped({"b/c.zip": zipped(Notebooks().only(2).files() | checkpoints)})}
    assert solved_in(scored(files | inner)) == {16, 27}


@pytest.mark.parametrize("content", [b"", b'{"cells": [{"cell_ty', b"[]", b"\xff\xfe\0", b"%PDF"])
def test_a_broken_file_costs_only_its_exercises(scored, content):
    result = scored(Notebooks().only(1, 2).files() | {"02_decision_boundary.ipynb": content})
    assert solved_in(result) == SIGMOID
    assert "02_decision_boundary.ipynb is empty, cut short or damaged" in notes(result)


def test_each_exercise_comes_from_the_copy_where_it_earns_most(scored):
    english = Notebooks().only(1).answer(2, "ex02_p = 2").files()
    russian = Notebooks(lang="ru").only(1).answer(1, "ex01_p = 1").files()
    result = scored(english | {f"ru/{name}": data for name, data in russian.items()})
    assert solved_in(result) == SIGMOID
    assert [result.exercises[number].lang for number in (1, 2, 3)] == ["en", "ru", "en"]
    assert "exercises: 2. They are taken from ru/01_sigmoid.ipynb" in notes(result)


def test_the_last_assignment_counts_but_a_stub_does_not(scored):
    work = Notebooks("student").only(1)
    work.add_cell("ex01_p = 0.5\nex02_p = 0.881\nex03_p = 0.881", before="ex01")
    work.answer(3, "ex03_z = 2\nex03_p = ...").add_cell("ex02_p = 0.1", before="ex11")
    assert solved_in(scored(work)) == {1, 3}


@pytest.mark.parametrize("note", ["ex03_z = 5", "ex03_z = 5\nex03_p = 0.99", "np = None"])
def test_a_note_in_markdown_never_overrides_code(scored, note):
    work = Notebooks().only(1).answer(3, "ex03_z = 2\nex03_p = ...").add_cell(note, before="ex11")
    cells, place = work.find("ex11")
    cells[place - 1]["cell_type"] = "markdown"
    result = scored(work.append(11, "ex11_slope = np.float64(0.25)"))
    assert (solved_in(result), result.exercises[3].share) == (SIGMOID - {3}, 0.5)


@pytest.mark.parametrize(
    "text",
    [
        "### Ex 3\nex03_z = 2\nex03_p = 0.881",
        "    ex03_z = 2\n    ex03_p = 0.881",
        "ex03_z = 2\nex03_p = 0.881\n\nI hope that's right.",
        "Here it is:\n\n```python\nex03_z = 2\nex03_p = 0.881\n```\nThanks",
        "`ex03_z, ex03_p = 2, 0.881`",
    ],
)
def test_an_answer_in_markdown_among_other_text(scored, text):
    work = Notebooks().only(1).answer(3, text)
    work.cell("ex03")["cell_type"] = "markdown"
    assert solved_in(scored(work)) == SIGMOID


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_our_own_prose_earns_nothing_once_it_is_edited(scored, lang):
    work = Notebooks("student", lang=lang, student="s1")
    for cell in work.cells():
        cell["source"] += "\n\nA note of mine." * (cell["cell_type"] == "markdown")
    assert all(exercise.is_blank for exercise in scored(work).exercises.values())


@pytest.mark.parametrize(
    ("answer", "is_flagged"), [("np.trapz([0.881] * 2)", True), ("0.881", False)]
)
def test_an_answer_that_check_showed_as_right_is_flagged_if_it_is_not(scored, answer, is_flagged):
    work = Notebooks().only(1).answer(2, f"ex02_p = {answer}")
    card = {"text/plain": ["Exercise 2. Points: 2 / 2\n", "✓ ex02_p = 0.881\n"]}
    work.cell("ex02_check")["outputs"] = [{"output_type": "display_data", "data": card}]
    result = scored(work)
    assert (2 in solved_in(result)) != is_flagged
    assert [n.details["name"] for n in result.notes if n.needs_a_look] == ["ex02_p"] * is_flagged


def test_work_from_two_folders_is_flagged(scored):
    files = Notebooks().only(1).files()
    result = scored({f"{who}/{name}": data for who in "ab" for name, data in files.items()})
    assert [note.needs_a_look for note in result.notes if "copies" in note.message] == [True]


def test_a_notebook_saved_in_windows_1251(scored):
    work = Notebooks(lang="ru").only(3)
    work.cell("ex17_words")["source"] = "Мои слова."
    text = json.dumps(work["03_cross_entropy.ipynb"], ensure_ascii=False)
    result = scored({"03_cross_entropy.ipynb": text.encode("cp1251", "replace")})
    assert (total(result), result.exercises[17].words) == (worth(4, 5, 6, 13, 17), "Мои слова.")


def test_a_stub_beside_a_magic_undoes_nothing(scored):
    work = Notebooks().only(1).append(11, "%matplotlib inline\nex01_p = ...")
    assert solved_in(scored(work)) == SIGMOID


@pytest.mark.parametrize(
    "code", ["1" + "+1" * 400 + "\nex01_p = ...", "!ls\n" * 501, '=%"""', "(" * 10**4, "x\0"]
)
def test_a_cell_that_upsets_the_parser_costs_nothing_else(scored, code):
    assert solved_in(scored(Notebooks().only(1).add_cell(code, before="ex01"))) == SIGMOID


def test_an_unrelated_notebook_is_not_run(scored):
    thesis = {"cells": [code_cell("index1_p = ex2_data = 1 / 0")]}
    result = scored(Notebooks().files() | {"thesis.ipynb": json.dumps(thesis).encode()})
    assert notes(result) == "thesis.ipynb holds nothing of this course."


@pytest.mark.parametrize(
    "line",
    [
        "%pip install seaborn",
        "!pip install seaborn",
        "!ls",
        "files = !ls",
        "%matplotlib inline",
        "%matplotlib widget",
        "%config InlineBackend.figure_format = 'retina'",
        "%load_ext autoreload\n%autoreload 2",
        "%timeit 2 + 2",
        "%pylab inline",
        "import matplotlib\nmatplotlib.use('TkAgg')\nplt.plot([1])",
        "import shutil\nopen('a', 'w').close()\nshutil.copy('a', 'b')",
        "%cd .",
        "%store np",
        "import getpass\ngetpass.getuser()",
        "%pip install not_here\nimport not_here\nfrom google.colab import drive",
        "%%time",
        "%%capture",
        "plt.plot([1, 2])\nplt.show()",
        "import warnings\nwarnings.warn('careful')\nnp.exp(1000)",
        "import sys\nprint('oh', file=sys.stderr)",
        "display({'a': 1})\ncheck(2)\nhint(2)\nprogress()\nwidgets.sigmoid_curve().close()",
        "import asyncio\nawait asyncio.sleep(0)",
        "import subprocess\nsubprocess.run(['ls'], check=True)",
        "np.save('mine', [1])\nassert np.load('mine.npy') == [1]",
        "from concurrent.futures import ThreadPoolExecutor as P\nlist(P().map(abs, [1]))",
        "import scipy.stats, sympy",
    ],
)
def test_ordinary_notebook_habits_cost_nothing(scored, line):
    result = scored(Notebooks().only(1).answer(2, f"{line}\nex02_p = 0.881"))
    assert solved_in(result) == SIGMOID, notes(result)


@pytest.mark.parametrize("fate", ["kept", "deleted", "moved to the end", "broken"])
def test_an_answer_may_use_what_a_lesson_cell_defines(scored, fate):
    work = Notebooks().only(7)
    cell = next(c for c in work.cells() if "import StandardScaler" in c["source"])
    cells, place = work.find(cell["id"])
    work.answer(28, "StandardScaler()\nex28_plain, ex28_weighted = 1.204, 6.02")
    if fate in ("deleted", "moved to the end"):
        del cells[place]
    if fate == "moved to the end":
        cells.append(cell)
    if fate == "broken":
        cell["source"] = f"1 / 0\n{cell['source']}"
    result = scored(work)
    assert 28 in solved_in(result)
    assert ("original ones were run first" in notes(result)) == (fate in ("deleted", "broken"))


def test_a_helper_may_be_redefined_or_mended_further_down(scored):
    function = "def ex23_probs(z):\n    return helper(np.r_[0, z])"
    good, bad = "helper = lambda z: np.exp(z) / np.exp(z).sum()", "helper = abs"
    for first, later in ((good, bad), (bad, good)):
        work = Notebooks().only(5).append(23, f"{first}\n{function}").append(30, later)
        assert 23 in solved_in(scored(work))


def test_modules_and_data_beside_a_notebook_are_there(scored):
    work = Notebooks().only(1).answer(2, "from mine import ex02_p")
    others = {
        "mine/__init__.py": b"from .more import *",
        "mine/more.py": b"import other\nex02_p = other.p",
        "other.py": b"p = open('data/my p.txt').read()",
        "data/my p.txt": b"0.881",
    }
    assert solved_in(scored(work.files() | others)) == SIGMOID
    others["data/my p.txt"] += b" " * 21 * 2**20
    assert "data/my p.txt was left out" in notes(scored(work.files() | others))


def test_files_above_a_notebook_are_there_and_unnamed_ones_take_only_the_room_that_is_left(scored):
    work = Notebooks().only(1).answer(2, "ex02_p = open('../z.txt').read()")
    files = {f"lessons/{name}": data for name, data in work.files().items()}
    others = {f"lessons/{number}.png": b"" for number in range(150)} | {"z.txt": b"0.881"}
    result = scored(files | others)
    assert (solved_in(result), result.notes) == (SIGMOID, [])


def test_a_model_made_as_an_older_scikit_learn_took_it(scored):
    fit = "ex20_fit = LogisticRegression(penalty='l2', C=0.1, n_jobs=1).fit"
    assert 20 in solved_in(scored(Notebooks().only(7).append(20, fit)))


def test_the_last_of_many_tries_counts_also_below_practice(scored):
    work = Notebooks().only(1).append(1, "practice(2)")
    for guess in (0.1, 0.2, 0.3, 0.4, 0.5):
        work.add_cell(f"ex02_p = {guess}\ncheck(2)", before="ex02")
    assert solved_in(scored(work)) == SIGMOID


@pytest.mark.parametrize("giving", ["from math import *", "exec('e = np.e')"])
def test_a_note_in_markdown_never_overrides_a_live_variable(scored, giving):
    work = Notebooks().only(1).append(1, giving).answer(2, "ex02_p = 1 / (1 + e**-2)")
    cells, place = work.find("ex02")
    cells.insert(place, {"cell_type": "markdown", "metadata": {}, "source": "e = 2,718"})
    result = scored(work)
    assert (solved_in(result), result.notes) == (SIGMOID, [])


def test_a_lesson_cell_of_the_last_release_is_not_the_students_code(scored):
    work = Notebooks().only(4)
    cell = next(cell for cell in work.cells() if cell["source"].count("solved.") == 3)
    for now, then in [
        ('"newton-cholesky", "saga"', '"saga", "liblinear"'),
        ("alpha=1", "C=1"),
        ("solver:15", "solver:10"),
    ]:
        cell["source"] = cell["source"].replace(now, then)
    assert scored(work) == scored(Notebooks().only(4))


@pytest.mark.parametrize("first", ["cells", "metadata", "nbformat", "nbformat_minor"])
def test_a_notebook_that_lost_its_extension(scored, first):
    notebook = Notebooks()["01_sigmoid.ipynb"]
    assert solved_in(scored({"a.json": json.dumps({first: 0} | notebook).encode()})) == SIGMOID


def test_a_file_that_a_failed_command_wrote_is_flagged(scored):
    result = scored(Notebooks().only(1).answer(2, "!no_such_tool > p\nex02_p = open('p').read()"))
    assert [note.details["name"] for note in result.notes if note.needs_a_look] == ["ex02_p"]


def test_unseeded_random_numbers_are_the_same_each_time(scored):
    draws = "random.random() + np.random.rand() + np.random.default_rng().random()"
    code = f"import random\nex02_p = {draws}"
    work = Notebooks().only(1).answer(2, code)
    first, second = (scored(work).exercises[2].verdicts["ex02_p"].given for _ in range(2))
    assert first == second != ""


@pytest.mark.parametrize("strip", [False, True])
def test_own_words_are_found(scored, strip):
    work = Notebooks(words_points=2, student="s1")
    for number in (17, 18, 19, 24, 26, 27):
        work.cell(f"ex{number}_words")["source"] = f"My words on {number}."
    if strip:
        damage.strip_metadata(work, None)
    words = {n: exercise.words for n, exercise in scored(work).exercises.items() if exercise.words}
    assert words == {number: f"My words on {number}." for number in (17, 18, 19, 24, 26, 27)}


def test_own_words_are_found_around_their_cell(scored):
    work = Notebooks("student")
    work.cell("ex17_prompt")["source"] += "\n\nIn the prompt."
    for number, cell in {
        18: {"cell_type": "markdown", "metadata": {}, "source": "## Mine\nUnder a heading."},
        19: code_cell("# In a comment."),
    }.items():
        cells, place = work.find(f"ex{number}_words")
        cells.insert(place + 1, cell)
    words = {n: exercise.words for n, exercise in scored(work).exercises.items() if exercise.words}
    assert words == {17: "In the prompt.", 18: "## Mine\nUnder a heading.", 19: "# In a comment."}


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize("strip", [False, True])
def test_our_text_from_another_release_is_not_the_students_words(scored, lang, strip):
    work = Notebooks("student", lang=lang, words_points=1.5)
    for cell in work.cells():
        if cell["id"].endswith("_prompt"):
            cell["source"] = f"{cell['source'].partition('). ')[0]}). An older question?"
        elif cell["cell_type"] == "markdown" and cell["source"].startswith("#"):
            cell["source"] = f"{cell['source'].splitlines()[0]}\n\nAn older paragraph."
    work.cell("ex17_prompt")["source"] += "\nIn the prompt."
    work.cell("ex18_words")["source"] = "In its cell."
    if strip:
        damage.strip_metadata(work, None)
        for cell in work.cells():
            cell.pop("id", None)
    words = {n: exercise.words for n, exercise in scored(work).exercises.items() if exercise.words}
    assert words == {17: "In the prompt.", 18: "In its cell."}


@pytest.mark.parametrize(
    "start",
    [
        'start(\n    lang="ru",\n    student="a) b",\n    exercises=[\n1,\n2,\n],\n)',
        "start( lang = 'ru', student = 'a) b', exercises = (1, 2) )  # as given (do not change)",
        "start('ru', 'a) b', [1, 2]);\n%matplotlib inline",
    ],
)
def test_the_setup_cell_may_be_laid_out_in_any_way(scored, start):
    work = Notebooks(lang="ru", student="a) b", exercises=(1, 2)).only(1)
    setup = work.cell("01_sigmoid-setup")
    setup["source"] = setup["source"].rpartition("\n")[0] + f"\n{start}"
    damage.strip_metadata(work, None)
    result = scored(work)
    assert (result.assigned, solved_in(result), result.lang) == ((1, 2), {1, 2}, "ru")


def test_personal_numbers_survive_a_lost_setup_cell(scored):
    work = Notebooks(student="s1").only(1, 3)
    cells, place = work.find("01_sigmoid-setup")
    del cells[place]
    damage.strip_metadata(work, None)
    assert total(scored(work)) == worth(*SIGMOID, 4, 5, 6, 13, 17)
