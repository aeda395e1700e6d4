"""Answers written for release 0.1, which taught `C` and liblinear, earn what they earned."""

import pytest
from sklearn.linear_model import LogisticRegression

from grader.exercises import EXERCISES
from grader.judging import GRADING_SEED
from tests.grader.exercises.answering import verdict, verdict_after

IMPORT = "from sklearn.linear_model import LogisticRegression\n"
EX20 = """
def ex20_fit(X, y):
    return LogisticRegression(C={C}).fit(X, y)
ex20_lambda_sum = 1 / {C}
ex20_lambda_mean = "1 / (C*n)"
"""
EX26 = """
def ex26_weights(X, y, solver):
    assert solver in ("liblinear", "lbfgs", "newton-cg", "saga")
    model = LogisticRegression(solver=solver, C=1, tol=1e-6, max_iter=10_000).fit(X, y)
    return np.concatenate([model.intercept_, model.coef_[0]])
ex26_proof = {proof}
ex26_claims = {claims}
"""
# Each student's C, proof and claims, as that release printed them.
RELEASED = [
    (None, 0.1, "GCBD", "ADF"),
    ("ivanov", 0.25, "CDBF", "BDE"),
    ("Иванова", 0.04, "BFGC", "ADF"),
    ("104", 0.05, "EGCA", "CDF"),
]


@pytest.mark.parametrize(("student", "C", "proof", "claims"), RELEASED)
def test_that_releases_solutions_are_right(student, C, proof, claims):
    cell = IMPORT + EX20.format(C=C) + EX26.format(proof=list(proof), claims=list(claims))
    for name in (*EXERCISES[20].names, *EXERCISES[26].names):
        assert verdict_after(name, cell, student=student, seed=GRADING_SEED).status == "right"


def test_either_spelling_is_right_on_every_draw():
    students = {EXERCISES[20].task(str(n)).drawn["C"]: str(n) for n in range(200)}
    assert len(students) == len(EXERCISES[20].given["C"].options)
    for C, student in students.items():
        for penalty in ({"C": C}, {"alpha": 1 / C}, {"alpha": float(f"{1 / C:.3g}")}):
            fit = LogisticRegression(**penalty).fit
            assert verdict("ex20_fit", fit, student, GRADING_SEED).status == "right"


@pytest.mark.parametrize("name", ["ex20_fit", "ex26_weights"])
@pytest.mark.parametrize(
    ("argument", "status"),
    [("penalty='l2'", "right"), ("n_jobs=1", "right"), ("penalty=None", "wrong")],
)
def test_arguments_that_scikit_learn_has_removed(name, argument, status):
    cell = IMPORT + EX20.format(C=0.1) + EX26.format(proof=[], claims=[])
    result = verdict_after(name, cell.replace("Regression(", f"Regression({argument}, "))
    assert result.status == status
    assert ("no longer takes" in result.message) == (status == "right")
    with pytest.raises(TypeError):
        LogisticRegression(penalty="l2")


def test_a_function_that_ignores_the_solver_is_still_wrong():
    fit = LogisticRegression.fit
    cell = IMPORT + EX26.format(proof=[], claims=[]).replace("solver=solver, ", "")
    assert verdict_after("ex26_weights", cell).mistake == "solver_ignored"
    assert LogisticRegression.fit is fit
