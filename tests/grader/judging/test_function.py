import sys
from textwrap import indent

import numpy as np
import pytest

from grader.judging import GRADING_SEED
from grader.judging.kinds.function import Function
from tests.grader.exercises.answering import answers_of, part, run, verdict, verdict_in

SEEDS = [GRADING_SEED, *range(25)]
ARGUMENTS = {
    "ex18_hessian": "X, w, lam",
    "ex19_metrics": "y, p, t",
    "ex20_fit": "X, y",
    "ex23_probs": "z",
    "ex25_softmax": "z",
    "ex25_logsumexp": "z",
    "ex26_weights": "X, y, solver",
}
IMPORTS = """
import logging, math, sys, warnings
import scipy.special
from sklearn.linear_model import LogisticRegression as LR
from sklearn.metrics import precision_score, recall_score
from sklearn.pipeline import make_pipeline
"""
S = "p = 1 / (1 + np.exp(-X @ w)); S = np.diag(p * (1 - p)); n, I = len(X), np.eye(len(w))\n"
COUNTS = "a = p >= t; tp = int((a & (y == 1)).sum()); said, real = int(a.sum()), int(y.sum())\n"
STABLE = "e = np.exp(z - z.max())\n"
FITTED = "m = LR(solver=solver, tol=1e-6, max_iter=10_000).fit(X, y)\n"


def defined(name, body, before=""):
    namespace, cells = run(
        f"{IMPORTS}{before}\ndef {name}({ARGUMENTS[name]}):\n{indent(body, ' ')}"
    )
    assert cells[0].error is None
    return namespace


def results(name, body, before="", seeds=SEEDS):
    namespace = defined(name, body, before)
    verdicts = [verdict_in(namespace, name, seed=seed) for seed in seeds]
    return {(result.status, result.mistake) for result in verdicts}


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("ex18_hessian", S + "return X.T @ S @ X / n + lam * I"),
        (
            "ex18_hessian",
            "X, w = X.astype('f4'), w.astype('f4')\n"
            + S
            + "return (X.T @ S @ X / n + lam * I).tolist()",
        ),
        (
            "ex18_hessian",
            "s = ll.sigmoid_derivative(X @ w)\n"
            "H = sum(a * np.outer(x, x) for a, x in zip(s, X)) / len(X)\n"
            "return np.asmatrix(H + lam * np.eye(len(w)))",
        ),
        ("ex18_hessian", "assert lam > 0\n" + S + "return X.T @ S @ X / n + lam * I"),
        ("ex19_metrics", COUNTS + "return [tp / said if said else 0, tp / real if real else 0]"),
        ("ex19_metrics", COUNTS + "return np.array([tp / (said + 1e-9), tp / (real + 1e-9)])"),
        (
            "ex19_metrics",
            "c = ll.confusion(y, p, t)\n"
            "return c.tp / max(c.tp + c.fp, 1), c.tp / max(c.tp + c.fn, 1)",
        ),
        ("ex20_fit", "return LR(C=0.1, max_iter=1000, random_state=1).fit(X, y)"),
        ("ex20_fit", "return LR(alpha=10).fit(X, y)"),
        ("ex20_fit", "return make_pipeline(LR(C=0.1, solver='newton-cg')).fit(X, y)"),
        (
            "ex23_probs",
            "s = sum(map(math.exp, z))\nreturn [1 / (1 + s)] + [math.exp(k) / (1 + s) for k in z]",
        ),
        ("ex23_probs", "return ll.softmax(np.append(0, z))"),
        ("ex25_softmax", "z = z.astype('f4')\n" + STABLE + "return (e / e.sum())[:, None]"),
        ("ex25_softmax", "return np.exp(z - ll.logsumexp(z))"),
        ("ex25_softmax", "return np.exp(z - scipy.special.logsumexp(z))"),
        ("ex25_softmax", "return 1 / np.exp(z - z[:, None]).sum(axis=1)"),
        (
            "ex25_softmax",
            "def softmax(z): return np.exp(z) / np.exp(z).sum()\nreturn softmax(z - max(z))",
        ),
        ("ex25_logsumexp", "return np.logaddexp.reduce(z, keepdims=True)"),
        ("ex25_logsumexp", "return z.max() - math.log(ll.softmax(z).max())"),
        ("ex25_logsumexp", "return z[0] - scipy.special.log_softmax(z)[0]"),
        ("ex26_weights", FITTED + "return m.intercept_, m.coef_"),
        ("ex26_weights", "m = LR(solver=solver).fit(X, y)\nreturn np.c_[m.intercept_, m.coef_]"),
    ],
)
def test_honest_implementations_pass_on_every_seed(name, body):
    assert results(name, body) == {("right", None)}


def test_scikit_learns_metrics_agree_with_the_reference():
    body = "return precision_score(y, p >= t), recall_score(y, p >= t)"
    assert results("ex19_metrics", body, seeds=SEEDS[:4]) == {("right", None)}


BUGS = [
    ("ex18_hessian", S + "return X.T @ S @ X / n", "ridge_left_out"),
    ("ex18_hessian", S + "return X.T @ S @ X / n + lam", "ridge_everywhere"),
    ("ex18_hessian", S + "return X.T @ S @ X / n + lam / 2 * I", "ridge_halved"),
    ("ex18_hessian", S + "return X.T @ S @ X / n + 2 * lam * I", "ridge_doubled"),
    ("ex18_hessian", S + "return (X.T @ S @ X + lam * I) / n", "ridge_averaged"),
    ("ex18_hessian", S + "I[0, 0] = (X[:, 0] != 1).any()\nreturn X.T @ S @ X / n + lam * I", None),
    ("ex18_hessian", S + "I[0, 0] = 0\nreturn X.T @ S @ X / n + lam * I", "intercept_spared"),
    ("ex18_hessian", S + "return X.T @ S @ X + lam * I", "sum_not_mean"),
    ("ex18_hessian", S + "return X.T @ X / n + lam * I", "s_left_out"),
    ("ex18_hessian", S + "return X.T @ np.diag(p) @ X / n + lam * I", "s_is_p"),
    ("ex18_hessian", S + "return -X.T @ S @ X / n - lam * I", "sign_reversed"),
    ("ex19_metrics", COUNTS + "return tp / max(real, 1), tp / max(said, 1)", "swapped"),
    (
        "ex19_metrics",
        COUNTS.replace(">=", ">") + "return tp / max(said, 1), tp / max(real, 1)",
        "strict_threshold",
    ),
    (
        "ex19_metrics",
        "t = 0.5\n" + COUNTS + "return tp / max(said, 1), tp / max(real, 1)",
        "threshold_ignored",
    ),
    ("ex19_metrics", COUNTS + "return tp / said, tp / real", "division_by_zero"),
    ("ex19_metrics", COUNTS + "return np.divide(tp, [said, real])", "division_by_zero"),
    ("ex19_metrics", COUNTS + "return [tp / n if n else 1 for n in (said, real)]", "one_for_zero"),
    ("ex25_softmax", "if max(z) < 99:\n return np.exp(z) / np.exp(z).sum()", "returns_nothing"),
    ("ex20_fit", "return LR().fit(X, y)", "default_c"),
    ("ex20_fit", "return LR(alpha=0.1).fit(X, y)", "c_taken_as_lambda"),
    ("ex20_fit", "return LR(C=10).fit(X, y)", "c_taken_as_lambda"),
    ("ex20_fit", "return LR(C=0.1, solver='liblinear').fit(X, y)", "liblinear"),
    ("ex20_fit", "return LR(C=0.12).fit(X, y)", None),
    ("ex20_fit", "return LR(C=0.1)", None),
    ("ex23_probs", "return np.append(1, np.exp(z)) / np.exp(z).sum()", "reference_class_left_out"),
    ("ex23_probs", "return np.exp(z) / np.exp(z).sum()", "softmax_of_the_rest"),
    ("ex23_probs", "return np.exp(z) / (1 + np.exp(z).sum())", "first_class_missing"),
    ("ex23_probs", "return np.append(np.exp(z), 1) / (1 + np.exp(z).sum())", "first_class_last"),
    ("ex23_probs", "return 1 / (1 + np.exp(-np.append(0, z)))", "sigmoid_of_each"),
    ("ex23_probs", "return np.append(1, np.exp(z))", "not_normalised"),
    ("ex25_softmax", "return np.exp(z) / np.exp(z).sum()", "overflow"),
    ("ex25_softmax", "return [math.exp(a) / sum(map(math.exp, z)) for a in z]", "overflow"),
    ("ex25_softmax", "e = np.exp(z - z.mean())\nreturn e / e.sum()", "wrong_shift"),
    ("ex25_softmax", "e = np.exp(z - z.min())\nreturn e / e.sum()", "wrong_shift"),
    ("ex25_softmax", "e = np.exp(z - z[0])\nreturn e / e.sum()", "shifted_by_first"),
    ("ex25_softmax", "e = np.exp(z - z[-1])\nreturn e / e.sum()", "not_finite"),
    ("ex25_logsumexp", "return z[0] + np.log(np.exp(z - z[0]).sum())", "shifted_by_first"),
    ("ex25_softmax", STABLE + "return e", "not_normalised"),
    ("ex25_softmax", "return z / z.sum()", "logits_normalised"),
    ("ex25_softmax", "return 1 / (1 + np.exp(-z))", "sigmoid_of_each"),
    ("ex25_logsumexp", "return np.log(np.exp(z).sum())", "overflow"),
    ("ex25_logsumexp", "return z.mean() + np.log(np.exp(z - z.mean()).sum())", "wrong_shift"),
    ("ex25_logsumexp", STABLE + "return np.log(e.sum())", "shift_not_restored"),
    ("ex25_logsumexp", "return max(z)", "only_the_maximum"),
    (
        "ex26_weights",
        "solver = 'lbfgs'\n" + FITTED + "return m.intercept_, m.coef_",
        "solver_ignored",
    ),
    ("ex26_weights", FITTED + "return m.coef_", "intercept_left_out"),
    ("ex26_weights", FITTED + "return m.coef_, m.intercept_", "intercept_last"),
    ("ex25_softmax", STABLE + "print(e / e.sum())", "prints_instead_of_returning"),
    ("ex25_softmax", STABLE + "e / e.sum()", "returns_nothing"),
    ("ex25_softmax", "z -= z.max()\nreturn np.exp(z) / np.exp(z).sum()", "changes_its_input"),
    ("ex25_softmax", STABLE + "return (e / e.sum()).round(2)", "rounds_its_result"),
    ("ex25_softmax", "return z * np.nan", "not_finite"),
    ("ex25_softmax", "return z.max(axis=1)", "raises_an_error"),
    ("ex25_softmax", "sys.exit()", "raises_an_error"),
    ("ex25_softmax", "return ex25_softmax(z)", "raises_an_error"),
    ("ex25_softmax", "return z.max()", None),
    ("ex25_softmax", "class Any:\n def __eq__(self, other): return True\nreturn Any()", None),
]


@pytest.mark.parametrize(("name", "body", "mistake"), BUGS)
def test_the_usual_bugs_are_named(name, body, mistake):
    assert results(name, body, seeds=SEEDS[:8]) == {("wrong", mistake)}


PROMISES = {
    "ex18_hessian": lambda X, w, lam: lam > 0 and X.shape[1:] == w.shape,
    "ex19_metrics": lambda y, p, threshold: (
        set(y) <= {0, 1} and y.shape == p.shape and 0 < min(*p, threshold) <= max(*p, threshold) < 1
    ),
    "ex20_fit": lambda X, y: set(y) == {0, 1} and X.shape[:-1] == y.shape,
    "ex23_probs": lambda z_rest: len(z_rest) > 0 and np.isfinite(np.exp(z_rest).sum()),
    "ex25_softmax": lambda z: z.ndim == 1 and len(z) > 0 and np.isfinite(z).all(),
    "ex25_logsumexp": lambda z: z.ndim == 1 and len(z) > 0 and np.isfinite(z).all(),
    "ex26_weights": lambda X, y, solver: (
        set(y) == {0, 1} and np.ptp(X, axis=0).all() and f'"{solver}"' in part(26, "statement")
    ),
}


@pytest.mark.parametrize("name", ARGUMENTS)
def test_inputs_stay_within_what_the_statement_promises(name):
    for seed in [GRADING_SEED, *range(60)]:
        assert all(PROMISES[name](**case) for case in answers_of(Function)[name].inputs(seed))


def test_every_declared_bug_is_tried_above():
    declared = {
        (n, m.id) for n, a in answers_of(Function).items() if n in ARGUMENTS for m in a.mistakes
    }
    assert declared <= {(name, mistake) for name, _, mistake in BUGS}


@pytest.mark.parametrize(
    ("name", "before", "body"),
    [
        ("ex25_softmax", "", "return ll.softmax(z)"),
        ("ex25_softmax", "mine = ll.softmax", "return mine(z - 1) * 1"),
        ("ex25_softmax", "def helper(z): return scipy.special.softmax(z)", "return helper(z)"),
        ("ex25_softmax", "", "from scipy.special import softmax as s\nreturn s(z)"),
        ("ex25_softmax", "", "return np.apply_along_axis(ll.softmax, 0, z)"),
        ("ex25_logsumexp", "", "return scipy.special.logsumexp(z)"),
        (
            "ex25_logsumexp",
            "",
            "return np.log(np.exp(z).sum()) if abs(z).max() < 99 else ll.logsumexp(z)",
        ),
        ("ex18_hessian", "", "return ll.hessian(X, w) + lam * np.eye(len(w))"),
        ("ex19_metrics", "", "return ll.precision_recall(y, p, t)"),
        ("ex19_metrics", "", "c = ll.confusion(y, p, t)\nreturn c.precision, c.recall"),
    ],
)
def test_handing_the_work_to_a_library_earns_nothing(name, before, body):
    assert results(name, body, before, SEEDS[:1]) == {("wrong", "borrowed")}
    assert sys.getprofile() is None


@pytest.mark.parametrize("library", ["ll", "scipy.special"])
def test_nor_does_a_bare_alias(library):
    namespace, _ = run(f"{IMPORTS}ex25_softmax = {library}.softmax")
    assert verdict_in(namespace, "ex25_softmax").mistake == "borrowed"


def test_a_table_of_the_inputs_that_check_used_earns_nothing():
    name = "ex23_probs"
    table, reference = {}, answers_of(Function)[name].reference
    for seed in range(10):
        recorded = verdict(name, lambda *a: table.setdefault(repr(a), reference(*a)), seed=seed)
        assert recorded.status == "right"
    assert verdict(name, lambda *a: table[repr(a)], seed=3).status == "right"
    assert verdict(name, lambda *a: table[repr(a)], seed=GRADING_SEED).status == "wrong"


@pytest.mark.filterwarnings("error")
def test_noise_costs_nothing_and_goes_nowhere(capsys, caplog):
    noise = "print(z); print(z, file=sys.stderr); warnings.warn('!'); logging.warning('!')\n"
    body = f"{noise}np.exp(z)\n{STABLE}return e / e.sum()"
    with np.errstate(all="raise"):
        assert results("ex25_softmax", body, seeds=[0]) == {("right", None)}
    assert (*capsys.readouterr(), caplog.text) == ("", "", "")


def test_a_failure_shows_one_small_input_but_not_in_its_message():
    result = verdict_in(defined("ex25_softmax", "raise ValueError(z)"), "ex25_softmax")
    assert result.message == "The function stops with an error. (ValueError)"
    assert result.example.startswith("With z=np.array([")
    assert len(result.example) < 150


def test_a_function_that_changes_its_input_does_not_change_the_next_check():
    assert results("ex25_softmax", "z[:] = 0\nreturn z", seeds=[0]) == {("wrong", None)}
    assert results("ex25_softmax", STABLE + "return e / e.sum()", seeds=[0]) == {("right", None)}


def test_a_value_is_no_function():
    assert verdict("ex25_softmax", [0.665, 0.245, 0.09]).status == "unreadable"
