"""What `check` shows as right after Restart and Run All earns its points."""

import os
import random
import re
from contextlib import closing
from tempfile import TemporaryDirectory

import pytest

from grader.exercises import EXERCISES
from grader.running.reach import can_confine
from grader.running.runner import Runner
from tests.classroom.habits import HARMLESS, RISKY, WRONG
from tests.classroom.kernel import run_all
from tests.classroom.notebooks import Notebooks, code_cell, exercises_of, notes, solved_in

HABITS = HARMLESS | WRONG | {name: habit for name, (habit, _word) in RISKY.items()}
LESSONS = ["01_sigmoid", "01_sigmoid", "05_softmax", "07_common_mistakes"]
# The source does not show that these are harmless.
NEEDLESSLY_WARNED_OF = {
    *("a plot in a helper", "a fallback", "a comparison in a loop", "a test for their type"),
    *("a second try that fails", "a failed assertion", "a reset that is never reached"),
}
SEEDS = int(os.environ.get("NOTEBOOKS", 8))

pytestmark = pytest.mark.skipif(not can_confine(), reason="grading needs Linux with Landlock")


@pytest.fixture(scope="module")
def patient():
    with closing(Runner(confined=True)) as runner:
        yield runner


@pytest.fixture
def outside():
    """Its path is short enough for a message to show it whole."""
    with TemporaryDirectory(dir="/tmp") as folder:
        yield folder


def take_up(work, habit, number, outside):
    def fill(code):
        return code.replace("OUTSIDE", outside)

    answer = work.cell(f"ex{number:02}")
    answer["source"] = fill(habit.cell).replace("ANSWER", answer["source"])
    if habit.above:
        work.add_cell(fill(habit.above), before=answer["id"])
    if habit.below:
        cells, place = work.find(f"ex{number:02}_check")
        cells.insert(place + 1, code_cell(habit.below) | {"id": f"added-{len(cells)}"})
    work.update({name: text.encode() for name, text in (habit.files or {}).items()})


def alone(habit, outside):
    number = habit.exercise or 2
    work = Notebooks().only(int(EXERCISES[number].notebook[:2]))
    take_up(work, habit, number, outside)
    return work, number


def flagged(result):
    return {note.details.get("name") for note in result.notes if note.needs_a_look}


@pytest.mark.parametrize("name", HARMLESS)
def test_a_harmless_habit_costs_nothing(scored, patient, name, outside):
    work, number = alone(HARMLESS[name], outside)
    result = scored(work, patient)
    assert solved_in(result) == exercises_of(EXERCISES[number].notebook), notes(result)
    assert not flagged(result)


@pytest.mark.parametrize("name", [*RISKY, *WRONG])
def test_a_lost_point_is_flagged_unless_the_answer_lost_it(scored, patient, name, outside):
    work, number = alone(HABITS[name], outside)
    result = scored(work, patient)
    verdicts = result.exercises[number].verdicts
    lost = {answer for answer, verdict in verdicts.items() if verdict.status != "right"}
    assert lost == {"ex02_p" if number == 2 else "ex25_softmax"}
    assert flagged(result) == (lost if name in RISKY else set())
    assert name in WRONG or RISKY[name][1] in notes(result)


def compose(seed, outside):
    """A notebook with a habit in each exercise, and more in cells of their own."""
    rng, lesson = random.Random(seed), LESSONS[seed % len(LESSONS)]
    work = Notebooks(lang=rng.choice(["en", "ru"])).only(int(lesson[:2]))
    general = [name for name, habit in HABITS.items() if habit.exercise is None]
    chosen = {}
    for number in sorted(exercises_of(lesson)):
        own = [name for name, habit in HABITS.items() if habit.exercise == number]
        chosen[number] = rng.choice(own or general)
        take_up(work, HABITS[chosen[number]], number, outside)
        for name in rng.sample(general, 4):
            code = HABITS[name].cell.replace("OUTSIDE", outside).replace("ANSWER", "pass")
            work.add_cell(code, before=rng.choice([f"ex{number:02}", f"ex{number:02}_check"]))
    return work, lesson, chosen


@pytest.mark.parametrize("seed", range(SEEDS))
def test_grading_agrees_with_a_real_kernel(scored, patient, seed, tmp_path, outside):
    work, lesson, chosen = compose(seed, outside)
    shown = run_all(work.write(tmp_path / "work") / f"{lesson}.ipynb", tmp_path / "home")
    result = scored(work, patient)  # without outputs, so that they cannot be what is flagged
    for number, habit in chosen.items():
        card = shown[f"ex{number:02}_check"]
        warnings = "\n".join(re.findall("⚠.*", card))
        assert "Restart Kernel" not in warnings or habit in {
            "an earlier output",
            *NEEDLESSLY_WARNED_OF,
        }
        assert not warnings or habit in RISKY or habit in NEEDLESSLY_WARNED_OF
        for name, verdict in result.exercises[number].verdicts.items():
            green, earned = f"✓ {name}" in card, verdict.status == "right"
            assert green or habit in WRONG, (habit, card)
            if green and not earned and habit in RISKY:
                assert name in flagged(result)
                assert name in warnings
                assert RISKY[habit][1] in warnings
            elif not (habit.startswith("a mistyped name") and "import *" in str(work)):
                # A star import of a package that grading lacks might have given any name.
                assert green == earned, (habit, card, notes(result))
                assert name not in flagged(result)
