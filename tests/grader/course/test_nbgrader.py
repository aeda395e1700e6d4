"""The course is an ordinary nbgrader course, and every door gives the same marks."""

import json
import random
import shutil
from zipfile import ZipFile

import nbformat

from tests.classroom import damage
from tests.classroom.commands import nbgraders_totals, read_csv, run, totals
from tests.classroom.notebooks import FULL, Notebooks, write_files
from tests.classroom.runaways import RUNAWAYS
from tests.classroom.students import varied_student


def sources(notebook):
    return ["".join(cell["source"]) for cell in json.loads(notebook)["cells"]]


def test_generate_assignment_gives_what_students_download(course):
    shutil.rmtree(course / "release")
    run("nbgrader", "generate_assignment", "logreg", cwd=course)
    released = sorted((course / "release/logreg").glob("*.ipynb"))
    assert len(released) == 9
    with ZipFile(course / "logreg.zip") as download:
        for path in released:
            assert sources(path.read_bytes()) == sources(download.read(f"logreg/{path.name}"))


def test_validate(course):
    said = run(
        "nbgrader", "validate", "source/logreg/02_decision_boundary.ipynb", cwd=course
    ).stdout
    assert "Success" in said
    said = run(
        "nbgrader", "validate", "release/logreg/02_decision_boundary.ipynb", cwd=course
    ).stdout
    assert "Success" not in said
    assert "check(16)" in said


def test_honest_work_earns_the_same_under_nbgraders_default_configuration(course, logreg, tmp_path):
    work, expected = varied_student(random.Random(5))
    work.append(25, "np.exp(1000)  # a warning on stderr").only(1, 2, 3, 4, 5, 6, 7)
    plain = shutil.copytree(course, tmp_path / "plain")
    (plain / "nbgrader_config.py").unlink()
    work.write(plain / "submitted/a/logreg")
    run("nbgrader", "autograde", "logreg", cwd=plain)
    assert not (plain / "autograded/a/logreg/result.json").exists()

    logreg("grade", plain / "submitted")
    assert 20 < expected < 90
    assert nbgraders_totals(plain) == nbgraders_totals(course) == {"a": round(expected, 2)}
    assert totals(course) == {"a": round(expected, 2)}


def test_autograde_feedback_and_export_use_our_runner(course):
    peek = f"open({str(course / 'gradebook.db')!r}, 'rb')\nex01_p = 0.5"
    work = Notebooks().answer(1, peek).answer(2, RUNAWAYS["segfault"])
    work.answer(3, "print('<b>mine</b>')\nex03_z, ex03_p = 2, 0.119")
    damage.copy_an_answer(work, random.Random(1))
    write_files(damage.zipped_on_a_mac(work), course / "submitted/zipped/logreg")
    write_files({"01_sigmoid.ipynb": b"{"}, course / "submitted/broken/logreg")

    run("nbgrader", "autograde", "logreg", cwd=course)
    run("nbgrader", "generate_feedback", "logreg", "--student=zipped", "--force", cwd=course)
    run("nbgrader", "export", "--to=exported.csv", cwd=course)

    exported = read_csv(course / "exported.csv")
    assert {who: float(row["score"]) for who, row in exported.items()} == {
        "zipped": FULL - 5,
        "broken": 0,
    }
    assert totals(course) == {"zipped": FULL - 5, "broken": 0}
    for path in (course / "autograded/zipped/logreg").glob("*.ipynb"):
        nbformat.validate(json.loads(path.read_bytes()))
    page = (course / "feedback/zipped/logreg/01_sigmoid.html").read_text("utf-8")
    assert "✗ ex03_p = 0.119" in page
    assert "&lt;b&gt;mine" in page
    assert "<b>mine" not in page
