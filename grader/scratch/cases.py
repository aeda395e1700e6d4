"""The inputs that each step is tried on, the smallest first."""

import numpy as np

import lessonlib as ll
from grader.judging.kinds.function import Case, Rng

SIZES = ((2, 1), (4, 2), (9, 3))


def tables(rng: Rng) -> list[Case]:
    return [{"X": rng.normal(size=size).round(1)} for size in SIZES]


def logits(rng: Rng) -> list[Case]:
    return [{"z": z} for z in (np.array([0.0, 2.0]), rng.normal(0, 3, 6), np.array([-1e3, 1e3]))]


def models(rng: Rng) -> list[Case]:
    # One row more than X has columns, so that a missing transpose cannot pass.
    tables = [rng.uniform(-2, 2, (rows + 1, columns)).round(1) for rows, columns in SIZES]
    return [
        {
            "X": ll.with_intercept(X),
            "y": np.arange(len(X)) % 2,
            "w": rng.uniform(-1, 1, X.shape[1] + 1).round(1),
        }
        for X in tables
    ]


def trainings(rng: Rng) -> list[Case]:
    return [
        {"X": case["X"], "y": case["y"], "rate": rate, "steps": steps}
        for case, rate, steps in zip(models(rng), (0.5, 0.1, 0.3), (3, 5, 20), strict=True)
    ]


def decisions(_rng: Rng) -> list[Case]:
    w = np.array([-1.0, 2.0])
    return [{"X": ll.with_intercept(x), "w": w} for x in ([-1, 0.6, 3], [0.4, 0.5, 2])]


def scalings(rng: Rng) -> list[Case]:
    samples = [np.array([[1.0, 10], [3, 50]]), rng.normal(50, 20, (7, 3))]
    return [{"X": rng.integers(1, 60, (3, len(s.T))) * 1.0, "like": s} for s in samples]
