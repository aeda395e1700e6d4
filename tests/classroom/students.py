"""Generated students, no two alike, each with the total that they should get."""

import json
from functools import cache
from pathlib import Path

from grader.exercises import EXERCISES
from tests.classroom.notebooks import FULL, KEY, Notebooks, worth

COMMITTED = Path(__file__).parents[2] / "notebooks"


def typed_in(work, name, value):
    return work.append(int(name[2:4]), f"{name} = {value!r}")


def share_of(name):
    number = int(name[2:4])
    return worth(number) / len(EXERCISES[number].names)


def rounded_by_hand(work):
    for name, key in KEY.items():
        typed_in(work, name, key.get("by_hand", key["value"]))
    return work


def varied_student(rng):
    """(notebooks as saved after honest work, their total)"""
    lang, skill = rng.choice(["en", "ru"]), rng.betavariate(5, 2)
    work, untouched, total = Notebooks(lang=lang), Notebooks("student", lang=lang), FULL
    for number, exercise in EXERCISES.items():
        if rng.random() > 0.8 + 0.2 * skill:
            work.answer(number, untouched.cell(f"ex{number:02}")["source"])
            total -= worth(number)
            continue
        for name in exercise.names:
            if name in KEY and rng.random() > skill ** (1 + number / 30):
                mistakes = list(KEY[name]["mistakes"].values())
                typed_in(work, name, mistakes[int(rng.random() ** 2 * len(mistakes))])
                total -= share_of(name)
            elif name in KEY and rng.random() < 0.5:
                typed_in(work, name, KEY[name].get("by_hand", KEY[name]["value"]))
        work.append(number, f"# attempt {rng.getrandbits(32)}")
        if rng.random() < 0.15:
            work.append(number, f"print({exercise.names[0]})")
        if rng.random() < 0.15:
            scratch = f"guess = {rng.random():.4f}\nprint(np.round(np.exp(guess), 3))"
            work.add_cell(rng.choice([scratch, f"hint({number})"]), before=f"ex{number:02}")
    _experiment(work, rng)
    for cell in work.cells():
        if cell["id"] in _saved_outputs(lang):
            cell["outputs"] = _saved_outputs(lang)[cell["id"]]
    return work, total


def _experiment(work, rng):
    """Draw a plot of one's own, and tinker with two of the lesson's cells."""
    plot = f"t = np.linspace(-{rng.randint(3, 9)}, 5)\nplt.plot(t, ll.sigmoid(t))\nplt.show()"
    work.add_cell(plot, before=f"ex{rng.choice(list(EXERCISES)):02}")
    roles = [(cell["cell_type"], cell["metadata"].get("logreg"), cell) for cell in work.cells()]
    ours = [cell for kind, role, cell in roles if (kind, role) == ("code", {"role": "lesson"})]
    for cell in rng.sample(ours, 2):
        cell["source"] += f"\n# tried {rng.getrandbits(32)}"


@cache
def _saved_outputs(lang):
    """With the pictures in them, the files are as large as real ones."""
    notebooks = (json.loads(path.read_bytes()) for path in (COMMITTED / lang).glob("*.ipynb"))
    return {c["id"]: c["outputs"] for nb in notebooks for c in nb["cells"] if c.get("outputs")}
