"""Data sets that need no network. None has a column of ones; a single feature is a flat array."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
lazy from sklearn.datasets import load_breast_cancer

from lessonlib.i18n import N_, _, current_language
from lessonlib.maths.checks import Array

NUCLEUS = (
    N_("radius"),
    N_("texture"),
    N_("perimeter"),
    N_("area"),
    N_("smoothness"),
    N_("compactness"),
    N_("concavity"),
    N_("concave points"),
    N_("symmetry"),
    N_("fractal dimension"),
)


@dataclass(frozen=True, eq=False)
class Dataset:
    """Unpacks as `X, y`."""

    X: Array = field(repr=False)
    y: NDArray[Any] = field(repr=False)
    features: tuple[str, ...] = ("x1", "x2")
    classes: tuple[str, ...] = ("0", "1")  # what y = 0, 1, … stand for
    credit: str = ""

    def __iter__(self) -> Iterator[Array]:
        return iter((self.X, self.y))


def study_hours() -> Dataset:
    """Hours of study and the exam result of 20 students."""
    failed = [0.5, 0.75, 1, 1.25, 1.5, 1.75, 2, 2.5, 3, 3.5]
    passed = [1.75, 2.25, 2.75, 3.25, 4, 4.25, 4.5, 4.75, 5, 5.5]
    credit = _('The example in the English Wikipedia article "Logistic regression", CC BY-SA 4.0.')
    names = (_("hours of study"),), (_("did not pass"), _("passed the exam"))
    return Dataset(*_on_a_line(failed, passed), *names, credit)


def tumour_sizes(far_off: float | None = None) -> Dataset:
    """Ten invented tumours, in cm. One more at `far_off=20` tilts a least-squares line too far."""
    benign, malignant = [0.5, 1, 1.5, 2, 2.5], [3.2, 3.6, 4, 4.5, 5]
    if far_off is not None:
        malignant.append(far_off)
    return Dataset(*_on_a_line(benign, malignant), (_("tumour size, cm"),), _diagnoses())


def breast_cancer() -> Dataset:
    """569 tumours, 30 raw measurements of cell nuclei. Malignant is 1; scikit-learn codes it 0."""
    source = load_breast_cancer()
    credit = _(
        "Breast Cancer Wisconsin (Diagnostic), by W. Wolberg, O. Mangasarian, N. Street and "
        "W. Street, UCI Machine Learning Repository, CC BY 4.0."
    )
    summaries = (_("mean {measure}"), _("{measure} error"), _("worst {measure}"))
    features = tuple(summary.format(measure=_(name)) for summary in summaries for name in NUCLEUS)
    return Dataset(source.data, 1 - source.target, features, _diagnoses(), credit)


def blobs(
    n: int = 60,
    centres: Sequence[Sequence[float]] = ((-1, -1), (1, 1)),
    spread: float = 1.0,
    seed: int = 0,
) -> Dataset:
    """A round cloud for each class. Give three centres for three classes."""
    y = np.arange(n) % len(centres)
    X = np.asarray(centres)[y] + _noise(n, spread, seed)
    return Dataset(X, y, classes=tuple(map(str, range(len(centres)))))


def xor(n: int = 120, spread: float = 0.35, seed: int = 0) -> Dataset:
    """Four clouds at (±1, ±1); class 1 is where the signs differ."""
    X, corner = blobs(n, ((-1, -1), (-1, 1), (1, 1), (1, -1)), spread, seed)
    return Dataset(X, corner % 2)


def rings(n: int = 120, spread: float = 0.2, seed: int = 0) -> Dataset:
    """Class 1 on a circle of radius 0.7, inside class 0 on a circle of radius 1.7."""
    y, angle = np.arange(n) % 2, np.linspace(0, 2 * np.pi, n, endpoint=False)
    circle = np.column_stack([np.cos(angle), np.sin(angle)])
    return Dataset((1.7 - y)[:, None] * circle + _noise(n, spread, seed), y)


def imbalanced(n: int = 1000, share: float = 0.05, seed: int = 0) -> Dataset:
    """Two overlapping clouds, with only `share` of the examples in class 1."""
    y = (np.diff(np.round(np.arange(n + 1) * share)) > 0).astype(int)
    return Dataset(1.2 * y[:, None] + _noise(n, 1, seed), y)


def sample_table() -> Path:
    """A CSV file of generated exam results in the current language, as untidy as a real one."""
    return Path(__file__).parent / "samples" / f"exam_{current_language()}.csv"


def _noise(n: int, spread: float, seed: int) -> Array:
    # Unlike a Generator's, RandomState's stream is the same in every version of NumPy.
    return np.random.RandomState(seed).normal(0, spread, (n, 2))


def _on_a_line(zeros: list[float], ones: list[float]) -> tuple[Array, Array]:
    x, y = np.array(zeros + ones), np.repeat([0, 1], [len(zeros), len(ones)])
    order = np.argsort(x, kind="stable")
    return x[order], y[order]


def _diagnoses() -> tuple[str, str]:
    return _("benign"), _("malignant")
