"""lessonlib's fit beside scikit-learn's, on the same problem and to the same loss."""

import timeit
import warnings

import numpy as np
from sklearn.linear_model import LogisticRegression

import lessonlib as ll

SAME_LOSS = 1e-6
CASES = [
    (rows, features, correlation)
    for rows in (1_000, 1_000_000)
    for features, correlation in ((2, 0.0), (10, 0.0), (10, 0.5), (30, 0.0), (30, 0.5))
]


def problem(rows, features, correlation):
    random = np.random.default_rng(rows + features)
    X = np.sqrt(1 - correlation) * random.normal(size=(rows, features))
    X += np.sqrt(correlation) * random.normal(size=(rows, 1))
    p = ll.sigmoid(X @ random.normal(size=features) * 2 / np.sqrt(features) - 0.5)
    return X, (random.random(rows) < p).astype(int)


def loosest_model(solver, X, y, target):
    """The solver with the loosest tolerance, from its default down, that reaches the loss."""
    for tolerance in 10.0 ** -np.arange(4, 10):
        model = LogisticRegression(alpha=1, solver=solver, tol=tolerance, max_iter=1000).fit(X, y)
        w = np.r_[model.intercept_, model.coef_[0]]
        if ll.loss(ll.with_intercept(X), y, w, lam=1 / len(y)) < target + SAME_LOSS:
            return model
    raise RuntimeError(f"{solver} did not reach the loss {target}")


def row(rows, features, correlation):
    X, y = problem(rows, features, correlation)

    def ours():
        return ll.fit(ll.with_intercept(X), y, lam=1 / rows)

    models = [loosest_model(solver, X, y, ours().loss) for solver in ("lbfgs", "newton-cholesky")]
    runs = [ours, *(lambda model=model: model.fit(X, y) for model in models)]
    # Taken in turns, so that a busy moment slows all three.
    turns = [[timeit.timeit(run, number=1) for run in runs] for _ in range(30 if rows < 1e5 else 3)]
    own, *others = np.min(turns, axis=0) * 1000
    theirs = " | ".join(f"{time:.1f} ({time / own:.1f}×)" for time in others)
    return f"| {rows:,} | {features} | {correlation} | {own:.1f} | {theirs} |"


def main():
    print("| Rows | Features | Correlation | lessonlib, ms | lbfgs, ms | newton-cholesky, ms |")
    print("|---:|---:|---:|---:|---:|---:|")
    with warnings.catch_warnings(action="error", category=ll.FitWarning):
        for case in CASES:
            print(row(*case), flush=True)


if __name__ == "__main__":
    main()
