"""What the lessons print agrees with the answer key, which was computed without this project."""

import json
import math
import re
from pathlib import Path

import numpy as np
import pytest

from lessonlib.i18n import LANGUAGES
from tests.notebooks.committed import committed

KEY = json.loads((Path(__file__).parents[1] / "answers.json").read_bytes())
EXAMPLES = {
    "01_sigmoid": ("exam_", "credit_"),
    "03_cross_entropy": ("loss_at_", "mean_loss_", "gradient_by_z_"),
    "04_gradient_descent": ("descent_",),
    "05_softmax": ("softmax_",),
    "06_odds_ratio": ("odds_ratio_", "doubled_odds_"),
}
# Figures that the prose quotes from a cell's output.
QUOTED = {
    "03_cross_entropy": ["0.105", "2.303", "25.5"],
    "04_gradient_descent": ["-4.0777", "1.5046", "1.149", "0.611"],
    "06_odds_ratio": ["0.414"],
}


def printed(lang, lesson):
    cells = committed(lang, lesson)["cells"]
    return "".join(out.get("text", "") for cell in cells for out in cell.get("outputs", []))


def prose(lang, lesson):
    cells = committed(lang, lesson)["cells"]
    return "".join(cell["source"] for cell in cells if cell["cell_type"] == "markdown")


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(("name", "values"), KEY["worked_examples"].items())
def test_each_worked_example_is_computed_live(lang, name, values):
    (lesson,) = [lesson for lesson, starts in EXAMPLES.items() if name.startswith(starts)]
    shown = re.findall(r"-?\d+\.(?:\d{2,})", printed(lang, lesson))
    for value in np.ravel(values):
        assert any(text == f"{value:.{len(text.split('.')[1])}f}" for text in shown), value


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("lesson", QUOTED)
def test_the_prose_quotes_what_the_cells_print(lang, lesson):
    for figure in QUOTED[lesson]:
        assert figure in prose(lang, lesson)
        assert figure in printed(lang, lesson)


def test_the_weight_after_a_million_steps():
    """Too long a loop for a lesson cell, so the prose only states it."""
    w = 0
    for _step in range(10**6):
        w += 0.1 * (2 / (1 + math.exp(2 * w)) + 1 / (1 + math.exp(w))) / 2
    assert f"million steps the weight is {w:.2f}," in prose("en", "04_gradient_descent")
